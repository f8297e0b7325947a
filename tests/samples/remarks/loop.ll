; ModuleID = 'loop.cpp'
source_filename = "loop.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: mustprogress nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @_ZN4grid4fillEPiPKii(ptr noalias noundef writeonly captures(none) %0, ptr noundef readonly captures(none) %1, i32 noundef %2) local_unnamed_addr #0 !dbg !12 {
  %4 = icmp sgt i32 %2, 0, !dbg !15
  br i1 %4, label %5, label %7, !dbg !16

5:                                                ; preds = %3
  %6 = zext nneg i32 %2 to i64, !dbg !17
  br label %8, !dbg !18

7:                                                ; preds = %8, %3
  ret void, !dbg !19

8:                                                ; preds = %5, %8
  %9 = phi i64 [ 0, %5 ], [ %14, %8 ]
  %10 = getelementptr inbounds nuw i32, ptr %1, i64 %9, !dbg !20
  %11 = load i32, ptr %10, align 4, !dbg !20, !tbaa !8
  %12 = mul nsw i32 %11, 3, !dbg !21
  %13 = getelementptr inbounds nuw i32, ptr %0, i64 %9, !dbg !24
  store i32 %12, ptr %13, align 4, !dbg !25, !tbaa !8
  %14 = add nuw nsw i64 %9, 1, !dbg !26
  %15 = icmp eq i64 %14, %6, !dbg !17
  br i1 %15, label %7, label %8, !dbg !27, !llvm.loop !28
}

; Function Attrs: mustprogress uwtable
define dso_local noundef i32 @_ZN4grid3sumEPKiS1_i(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1, i32 noundef %2) local_unnamed_addr #1 !dbg !32 {
  %4 = icmp sgt i32 %2, 0, !dbg !33
  br i1 %4, label %5, label %23, !dbg !34

5:                                                ; preds = %3
  %6 = zext nneg i32 %2 to i64, !dbg !35
  %7 = and i64 %6, 1, !dbg !36
  %8 = icmp eq i32 %2, 1, !dbg !36
  br i1 %8, label %13, label %9, !dbg !36

9:                                                ; preds = %5
  %10 = and i64 %6, 2147483646, !dbg !36
  br label %25, !dbg !36

11:                                               ; preds = %25
  %12 = icmp eq i64 %7, 0, !dbg !36
  br i1 %12, label %23, label %13, !dbg !36

13:                                               ; preds = %11, %5
  %14 = phi i64 [ 0, %5 ], [ %42, %11 ]
  %15 = phi i32 [ 0, %5 ], [ %41, %11 ]
  %16 = icmp ne i64 %7, 0, !dbg !37
  tail call void @llvm.assume(i1 %16), !dbg !37
  %17 = getelementptr inbounds nuw i32, ptr %0, i64 %14, !dbg !38
  %18 = load i32, ptr %17, align 4, !dbg !38, !tbaa !8
  %19 = tail call noundef i32 @_ZN4grid6weightEi(i32 noundef %18), !dbg !39
  %20 = load i32, ptr %1, align 4, !dbg !40, !tbaa !8
  %21 = add i32 %19, %15, !dbg !41
  %22 = add i32 %21, %20, !dbg !42
  br label %23, !dbg !43

23:                                               ; preds = %13, %11, %3
  %24 = phi i32 [ 0, %3 ], [ %41, %11 ], [ %22, %13 ], !dbg !44
  ret i32 %24, !dbg !43

25:                                               ; preds = %25, %9
  %26 = phi i64 [ 0, %9 ], [ %42, %25 ]
  %27 = phi i32 [ 0, %9 ], [ %41, %25 ]
  %28 = phi i64 [ 0, %9 ], [ %43, %25 ]
  %29 = getelementptr inbounds nuw i32, ptr %0, i64 %26, !dbg !38
  %30 = load i32, ptr %29, align 4, !dbg !38, !tbaa !8
  %31 = tail call noundef i32 @_ZN4grid6weightEi(i32 noundef %30), !dbg !39
  %32 = load i32, ptr %1, align 4, !dbg !40, !tbaa !8
  %33 = add i32 %31, %27, !dbg !41
  %34 = add i32 %33, %32, !dbg !45
  %35 = getelementptr inbounds nuw i32, ptr %0, i64 %26, !dbg !38
  %36 = getelementptr inbounds nuw i8, ptr %35, i64 4, !dbg !38
  %37 = load i32, ptr %36, align 4, !dbg !38, !tbaa !8
  %38 = tail call noundef i32 @_ZN4grid6weightEi(i32 noundef %37), !dbg !39
  %39 = load i32, ptr %1, align 4, !dbg !40, !tbaa !8
  %40 = add i32 %38, %34, !dbg !41
  %41 = add i32 %40, %39, !dbg !46
  %42 = add nuw nsw i64 %26, 2, !dbg !47
  %43 = add i64 %28, 2, !dbg !48
  %44 = icmp eq i64 %43, %10, !dbg !48
  br i1 %44, label %11, label %25, !dbg !48, !llvm.loop !49
}

declare !dbg !51 noundef i32 @_ZN4grid6weightEi(i32 noundef) local_unnamed_addr #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #3

attributes #0 = { mustprogress nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "loop.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "9d193b4f56dea141985af59d25c782bf")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C++ TBAA"}
!12 = distinct !DISubprogram(name: "fill", scope: !1, file: !1, line: 5, type: !13, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 6, column: 21, scope: !12, atomGroup: 10, atomRank: 1)
!16 = !DILocation(line: 6, column: 3, scope: !12, atomGroup: 11, atomRank: 1)
!17 = !DILocation(line: 6, column: 21, scope: !12, atomGroup: 2, atomRank: 1)
!18 = !DILocation(line: 6, column: 3, scope: !12)
!19 = !DILocation(line: 7, column: 1, scope: !12, atomGroup: 7, atomRank: 1)
!20 = !DILocation(line: 6, column: 45, scope: !12)
!21 = !DILocation(line: 3, column: 36, scope: !22, inlinedAt: !23, atomGroup: 1, atomRank: 2)
!22 = distinct !DISubprogram(name: "scale", scope: !1, file: !1, line: 3, type: !13, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!23 = distinct !DILocation(line: 6, column: 40, scope: !12)
!24 = !DILocation(line: 6, column: 31, scope: !12)
!25 = !DILocation(line: 6, column: 38, scope: !12, atomGroup: 4, atomRank: 1)
!26 = !DILocation(line: 6, column: 27, scope: !12, atomGroup: 5, atomRank: 2)
!27 = !DILocation(line: 6, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!28 = distinct !{!28, !18, !29, !30, !31}
!29 = !DILocation(line: 6, column: 50, scope: !12)
!30 = !{!"llvm.loop.mustprogress"}
!31 = !{!"llvm.loop.unroll.disable"}
!32 = distinct !DISubprogram(name: "sum", scope: !1, file: !1, line: 9, type: !13, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!33 = !DILocation(line: 12, column: 21, scope: !32, atomGroup: 12, atomRank: 1)
!34 = !DILocation(line: 12, column: 3, scope: !32, atomGroup: 13, atomRank: 1)
!35 = !DILocation(line: 12, column: 21, scope: !32, atomGroup: 3, atomRank: 1)
!36 = !DILocation(line: 12, column: 3, scope: !32)
!37 = !DILocation(line: 12, column: 3, scope: !32, atomGroup: 4, atomRank: 1)
!38 = !DILocation(line: 12, column: 47, scope: !32)
!39 = !DILocation(line: 12, column: 40, scope: !32)
!40 = !DILocation(line: 12, column: 59, scope: !32)
!41 = !DILocation(line: 12, column: 57, scope: !32)
!42 = !DILocation(line: 12, column: 37, scope: !32, atomGroup: 14, atomRank: 2)
!43 = !DILocation(line: 13, column: 3, scope: !32, atomGroup: 9, atomRank: 1)
!44 = !DILocation(line: 0, scope: !32)
!45 = !DILocation(line: 12, column: 37, scope: !32, atomGroup: 5, atomRank: 2)
!46 = !DILocation(line: 12, column: 37, scope: !32, atomGroup: 18, atomRank: 2)
!47 = !DILocation(line: 12, column: 27, scope: !32, atomGroup: 19, atomRank: 2)
!48 = !DILocation(line: 12, column: 3, scope: !32, atomGroup: 21, atomRank: 1)
!49 = distinct !{!49, !36, !50, !30, !31}
!50 = !DILocation(line: 12, column: 60, scope: !32)
!51 = !DISubprogram(name: "weight", scope: !1, file: !1, line: 2, type: !13, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
