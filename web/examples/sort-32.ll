; ModuleID = 'sort.c'
source_filename = "sort.c"
target datalayout = "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64-f80:32-n8:16:32-S128"
target triple = "i686-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @insertion_sort(ptr noundef captures(none) %items, i32 noundef %count) local_unnamed_addr #0 !dbg !17 {
entry:
    #dbg_value(ptr %items, !23, !DIExpression(), !30)
    #dbg_value(i32 %count, !24, !DIExpression(), !30)
    #dbg_value(i32 1, !25, !DIExpression(), !31)
  %cmp23 = icmp sgt i32 %count, 1, !dbg !32
  br i1 %cmp23, label %for.cond1.preheader, label %for.cond.cleanup, !dbg !33

for.cond1.preheader:                              ; preds = %entry, %for.cond.cleanup5
  %next.024 = phi i32 [ %inc, %for.cond.cleanup5 ], [ 1, %entry ]
    #dbg_value(i32 %next.024, !25, !DIExpression(), !31)
    #dbg_value(i32 %next.024, !27, !DIExpression(), !34)
  br label %land.rhs, !dbg !35

for.cond.cleanup:                                 ; preds = %for.cond.cleanup5, %entry
  ret void, !dbg !37

land.rhs:                                         ; preds = %for.cond1.preheader, %for.body6
  %at.022 = phi i32 [ %next.024, %for.cond1.preheader ], [ %dec, %for.body6 ]
    #dbg_value(i32 %at.022, !27, !DIExpression(), !34)
  %arrayidx = getelementptr inbounds nuw i32, ptr %items, i32 %at.022, !dbg !38
  %0 = load i32, ptr %arrayidx, align 4, !dbg !38, !tbaa !13
  %arrayidx3 = getelementptr i8, ptr %arrayidx, i32 -4, !dbg !39
  %1 = load i32, ptr %arrayidx3, align 4, !dbg !39, !tbaa !13
  %cmp4 = icmp slt i32 %0, %1, !dbg !40
  br i1 %cmp4, label %for.body6, label %for.cond.cleanup5, !dbg !41

for.cond.cleanup5:                                ; preds = %for.body6, %land.rhs
  %inc = add nuw nsw i32 %next.024, 1, !dbg !42
    #dbg_value(i32 %inc, !25, !DIExpression(), !31)
  %exitcond.not = icmp eq i32 %inc, %count, !dbg !43
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.cond1.preheader, !dbg !44, !llvm.loop !45

for.body6:                                        ; preds = %land.rhs
    #dbg_value(ptr %arrayidx, !50, !DIExpression(), !57)
    #dbg_value(ptr %arrayidx3, !55, !DIExpression(), !57)
    #dbg_value(i32 %0, !56, !DIExpression(), !57)
  store i32 %1, ptr %arrayidx, align 4, !dbg !59, !tbaa !13
  store i32 %0, ptr %arrayidx3, align 4, !dbg !60, !tbaa !13
  %dec = add nsw i32 %at.022, -1, !dbg !61
    #dbg_value(i32 %dec, !27, !DIExpression(), !34)
  %cmp2 = icmp sgt i32 %at.022, 1, !dbg !62
  br i1 %cmp2, label %land.rhs, label %for.cond.cleanup5, !dbg !63, !llvm.loop !64
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local range(i32 -1, -2147483648) i32 @binary_search(ptr noundef readonly captures(none) %items, i32 noundef %count, i32 noundef %wanted) local_unnamed_addr #1 !dbg !67 {
entry:
    #dbg_value(ptr %items, !73, !DIExpression(), !80)
    #dbg_value(i32 %count, !74, !DIExpression(), !80)
    #dbg_value(i32 %wanted, !75, !DIExpression(), !80)
    #dbg_value(i32 0, !76, !DIExpression(), !80)
    #dbg_value(i32 %count, !77, !DIExpression(), !80)
  %cmp18 = icmp sgt i32 %count, 0, !dbg !81
  br i1 %cmp18, label %while.body, label %while.end, !dbg !82

while.body:                                       ; preds = %entry, %while.body
  %low.020 = phi i32 [ %low.1, %while.body ], [ 0, %entry ]
  %high.019 = phi i32 [ %high.1, %while.body ], [ %count, %entry ]
    #dbg_value(i32 %low.020, !76, !DIExpression(), !80)
    #dbg_value(i32 %high.019, !77, !DIExpression(), !80)
  %sub = sub nsw i32 %high.019, %low.020, !dbg !83
  %div17 = lshr i32 %sub, 1, !dbg !84
  %add = add nuw nsw i32 %div17, %low.020, !dbg !85
    #dbg_value(i32 %add, !78, !DIExpression(), !86)
  %arrayidx = getelementptr inbounds nuw i32, ptr %items, i32 %add, !dbg !87
  %0 = load i32, ptr %arrayidx, align 4, !dbg !87, !tbaa !13
  %cmp1 = icmp slt i32 %0, %wanted, !dbg !89
  %add2 = add nuw nsw i32 %add, 1, !dbg !90
  %high.1 = select i1 %cmp1, i32 %high.019, i32 %add, !dbg !90
  %low.1 = select i1 %cmp1, i32 %add2, i32 %low.020, !dbg !90
    #dbg_value(i32 %low.1, !76, !DIExpression(), !80)
    #dbg_value(i32 %high.1, !77, !DIExpression(), !80)
  %cmp = icmp slt i32 %low.1, %high.1, !dbg !91
  br i1 %cmp, label %while.body, label %while.end, !dbg !92, !llvm.loop !93

while.end:                                        ; preds = %while.body, %entry
  %low.0.lcssa = phi i32 [ 0, %entry ], [ %low.1, %while.body ], !dbg !80
  %cmp3 = icmp slt i32 %low.0.lcssa, %count, !dbg !96
  br i1 %cmp3, label %land.lhs.true, label %cond.end, !dbg !97

land.lhs.true:                                    ; preds = %while.end
  %arrayidx4 = getelementptr inbounds nuw i32, ptr %items, i32 %low.0.lcssa, !dbg !98
  %1 = load i32, ptr %arrayidx4, align 4, !dbg !98, !tbaa !13
  %cmp5 = icmp eq i32 %1, %wanted, !dbg !99
  %spec.select = select i1 %cmp5, i32 %low.0.lcssa, i32 -1, !dbg !100
  br label %cond.end, !dbg !100

cond.end:                                         ; preds = %land.lhs.true, %while.end
  %cond = phi i32 [ -1, %while.end ], [ %spec.select, %land.lhs.true ], !dbg !101
  ret i32 %cond, !dbg !102
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local double @mean(ptr noundef readonly captures(none) %items, i32 noundef %count) local_unnamed_addr #1 !dbg !103 {
entry:
    #dbg_value(ptr %items, !107, !DIExpression(), !113)
    #dbg_value(i32 %count, !108, !DIExpression(), !113)
    #dbg_value(i64 0, !109, !DIExpression(), !113)
    #dbg_value(i32 0, !111, !DIExpression(), !114)
  %cmp8 = icmp sgt i32 %count, 0, !dbg !115
  br i1 %cmp8, label %for.body, label %for.cond.cleanup, !dbg !117

for.cond.cleanup.loopexit:                        ; preds = %for.body
  %0 = sitofp i64 %add to double, !dbg !118
  br label %for.cond.cleanup, !dbg !119

for.cond.cleanup:                                 ; preds = %for.cond.cleanup.loopexit, %entry
  %sum.0.lcssa = phi double [ 0.000000e+00, %entry ], [ %0, %for.cond.cleanup.loopexit ], !dbg !113
  %tobool.not = icmp eq i32 %count, 0, !dbg !119
  %conv2 = sitofp i32 %count to double, !dbg !118
  %div = fdiv double %sum.0.lcssa, %conv2, !dbg !118
  %cond = select i1 %tobool.not, double 0.000000e+00, double %div, !dbg !118
  ret double %cond, !dbg !120

for.body:                                         ; preds = %entry, %for.body
  %at.010 = phi i32 [ %inc, %for.body ], [ 0, %entry ]
  %sum.09 = phi i64 [ %add, %for.body ], [ 0, %entry ]
    #dbg_value(i32 %at.010, !111, !DIExpression(), !114)
    #dbg_value(i64 %sum.09, !109, !DIExpression(), !113)
  %arrayidx = getelementptr inbounds nuw i32, ptr %items, i32 %at.010, !dbg !121
  %1 = load i32, ptr %arrayidx, align 4, !dbg !121, !tbaa !13
  %conv = sext i32 %1 to i64, !dbg !121
  %add = add nsw i64 %sum.09, %conv, !dbg !122
    #dbg_value(i64 %add, !109, !DIExpression(), !113)
  %inc = add nuw nsw i32 %at.010, 1, !dbg !123
    #dbg_value(i32 %inc, !111, !DIExpression(), !114)
  %exitcond.not = icmp eq i32 %inc, %count, !dbg !124
  br i1 %exitcond.not, label %for.cond.cleanup.loopexit, label %for.body, !dbg !125, !llvm.loop !126
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree norecurse nosync nounwind memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4, !5, !6, !7, !8, !9, !10, !11}
!llvm.ident = !{!12}
!llvm.errno.tbaa = !{!13}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "sort.c", directory: ".", checksumkind: CSK_MD5, checksum: "a32339ccbd6c4a3de4ca79ad5975cb99")
!2 = !{!3}
!3 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!4 = !{i32 1, !"NumRegisterParameters", i32 0}
!5 = !{i32 7, !"Dwarf Version", i32 5}
!6 = !{i32 2, !"Debug Info Version", i32 3}
!7 = !{i32 1, !"wchar_size", i32 4}
!8 = !{i32 8, !"PIC Level", i32 2}
!9 = !{i32 7, !"PIE Level", i32 2}
!10 = !{i32 7, !"uwtable", i32 2}
!11 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!12 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!13 = !{!14, !14, i64 0}
!14 = !{!"int", !15, i64 0}
!15 = !{!"omnipotent char", !16, i64 0}
!16 = !{!"Simple C/C++ TBAA"}
!17 = distinct !DISubprogram(name: "insertion_sort", scope: !1, file: !1, line: 7, type: !18, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !22, keyInstructions: true)
!18 = !DISubroutineType(types: !19)
!19 = !{null, !20, !21}
!20 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !21, size: 32)
!21 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!22 = !{!23, !24, !25, !27}
!23 = !DILocalVariable(name: "items", arg: 1, scope: !17, file: !1, line: 7, type: !20)
!24 = !DILocalVariable(name: "count", arg: 2, scope: !17, file: !1, line: 7, type: !21)
!25 = !DILocalVariable(name: "next", scope: !26, file: !1, line: 8, type: !21)
!26 = distinct !DILexicalBlock(scope: !17, file: !1, line: 8, column: 3)
!27 = !DILocalVariable(name: "at", scope: !28, file: !1, line: 9, type: !21)
!28 = distinct !DILexicalBlock(scope: !29, file: !1, line: 9, column: 5)
!29 = distinct !DILexicalBlock(scope: !26, file: !1, line: 8, column: 3)
!30 = !DILocation(line: 0, scope: !17)
!31 = !DILocation(line: 0, scope: !26)
!32 = !DILocation(line: 8, column: 27, scope: !29, atomGroup: 14, atomRank: 1)
!33 = !DILocation(line: 8, column: 3, scope: !26, atomGroup: 15, atomRank: 1)
!34 = !DILocation(line: 0, scope: !28)
!35 = !DILocation(line: 9, column: 32, scope: !36, atomGroup: 13, atomRank: 1)
!36 = distinct !DILexicalBlock(scope: !28, file: !1, line: 9, column: 5)
!37 = !DILocation(line: 11, column: 1, scope: !17, atomGroup: 11, atomRank: 1)
!38 = !DILocation(line: 9, column: 35, scope: !36)
!39 = !DILocation(line: 9, column: 47, scope: !36)
!40 = !DILocation(line: 9, column: 45, scope: !36)
!41 = !DILocation(line: 9, column: 5, scope: !28, atomGroup: 6, atomRank: 1)
!42 = !DILocation(line: 8, column: 40, scope: !29, atomGroup: 9, atomRank: 2)
!43 = !DILocation(line: 8, column: 27, scope: !29, atomGroup: 2, atomRank: 1)
!44 = !DILocation(line: 8, column: 3, scope: !26, atomGroup: 3, atomRank: 1)
!45 = distinct !{!45, !46, !47, !48, !49}
!46 = !DILocation(line: 8, column: 3, scope: !26)
!47 = !DILocation(line: 10, column: 38, scope: !26)
!48 = !{!"llvm.loop.mustprogress"}
!49 = !{!"llvm.loop.unroll.disable"}
!50 = !DILocalVariable(name: "a", arg: 1, scope: !51, file: !1, line: 1, type: !20)
!51 = distinct !DISubprogram(name: "swap", scope: !1, file: !1, line: 1, type: !52, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !54, keyInstructions: true)
!52 = !DISubroutineType(types: !53)
!53 = !{null, !20, !20}
!54 = !{!50, !55, !56}
!55 = !DILocalVariable(name: "b", arg: 2, scope: !51, file: !1, line: 1, type: !20)
!56 = !DILocalVariable(name: "kept", scope: !51, file: !1, line: 2, type: !21)
!57 = !DILocation(line: 0, scope: !51, inlinedAt: !58)
!58 = distinct !DILocation(line: 10, column: 7, scope: !36)
!59 = !DILocation(line: 3, column: 6, scope: !51, inlinedAt: !58, atomGroup: 2, atomRank: 1)
!60 = !DILocation(line: 4, column: 6, scope: !51, inlinedAt: !58, atomGroup: 3, atomRank: 1)
!61 = !DILocation(line: 9, column: 64, scope: !36, atomGroup: 7, atomRank: 2)
!62 = !DILocation(line: 9, column: 28, scope: !36, atomGroup: 5, atomRank: 2)
!63 = !DILocation(line: 9, column: 32, scope: !36, atomGroup: 5, atomRank: 1)
!64 = distinct !{!64, !65, !66, !48, !49}
!65 = !DILocation(line: 9, column: 5, scope: !28)
!66 = !DILocation(line: 10, column: 38, scope: !28)
!67 = distinct !DISubprogram(name: "binary_search", scope: !1, file: !1, line: 13, type: !68, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !72, keyInstructions: true)
!68 = !DISubroutineType(types: !69)
!69 = !{!21, !70, !21, !21}
!70 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !71, size: 32)
!71 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !21)
!72 = !{!73, !74, !75, !76, !77, !78}
!73 = !DILocalVariable(name: "items", arg: 1, scope: !67, file: !1, line: 13, type: !70)
!74 = !DILocalVariable(name: "count", arg: 2, scope: !67, file: !1, line: 13, type: !21)
!75 = !DILocalVariable(name: "wanted", arg: 3, scope: !67, file: !1, line: 13, type: !21)
!76 = !DILocalVariable(name: "low", scope: !67, file: !1, line: 14, type: !21)
!77 = !DILocalVariable(name: "high", scope: !67, file: !1, line: 14, type: !21)
!78 = !DILocalVariable(name: "middle", scope: !79, file: !1, line: 16, type: !21)
!79 = distinct !DILexicalBlock(scope: !67, file: !1, line: 15, column: 22)
!80 = !DILocation(line: 0, scope: !67)
!81 = !DILocation(line: 15, column: 14, scope: !67, atomGroup: 16, atomRank: 1)
!82 = !DILocation(line: 15, column: 3, scope: !67, atomGroup: 17, atomRank: 1)
!83 = !DILocation(line: 16, column: 30, scope: !79)
!84 = !DILocation(line: 16, column: 37, scope: !79)
!85 = !DILocation(line: 16, column: 22, scope: !79, atomGroup: 5, atomRank: 2)
!86 = !DILocation(line: 0, scope: !79)
!87 = !DILocation(line: 17, column: 9, scope: !88)
!88 = distinct !DILexicalBlock(scope: !79, file: !1, line: 17, column: 9)
!89 = !DILocation(line: 17, column: 23, scope: !88, atomGroup: 6, atomRank: 2)
!90 = !DILocation(line: 17, column: 23, scope: !88, atomGroup: 6, atomRank: 1)
!91 = !DILocation(line: 15, column: 14, scope: !67, atomGroup: 3, atomRank: 1)
!92 = !DILocation(line: 15, column: 3, scope: !67, atomGroup: 4, atomRank: 1)
!93 = distinct !{!93, !94, !95, !48, !49}
!94 = !DILocation(line: 15, column: 3, scope: !67)
!95 = !DILocation(line: 21, column: 3, scope: !67)
!96 = !DILocation(line: 22, column: 14, scope: !67, atomGroup: 10, atomRank: 2)
!97 = !DILocation(line: 22, column: 22, scope: !67, atomGroup: 10, atomRank: 1)
!98 = !DILocation(line: 22, column: 25, scope: !67)
!99 = !DILocation(line: 22, column: 36, scope: !67, atomGroup: 11, atomRank: 2)
!100 = !DILocation(line: 22, column: 10, scope: !67, atomGroup: 11, atomRank: 1)
!101 = !DILocation(line: 22, column: 10, scope: !67, atomGroup: 12, atomRank: 2)
!102 = !DILocation(line: 22, column: 3, scope: !67, atomGroup: 12, atomRank: 1)
!103 = distinct !DISubprogram(name: "mean", scope: !1, file: !1, line: 25, type: !104, scopeLine: 25, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !106, keyInstructions: true)
!104 = !DISubroutineType(types: !105)
!105 = !{!3, !70, !21}
!106 = !{!107, !108, !109, !111}
!107 = !DILocalVariable(name: "items", arg: 1, scope: !103, file: !1, line: 25, type: !70)
!108 = !DILocalVariable(name: "count", arg: 2, scope: !103, file: !1, line: 25, type: !21)
!109 = !DILocalVariable(name: "sum", scope: !103, file: !1, line: 26, type: !110)
!110 = !DIBasicType(name: "long long", size: 64, encoding: DW_ATE_signed)
!111 = !DILocalVariable(name: "at", scope: !112, file: !1, line: 27, type: !21)
!112 = distinct !DILexicalBlock(scope: !103, file: !1, line: 27, column: 3)
!113 = !DILocation(line: 0, scope: !103)
!114 = !DILocation(line: 0, scope: !112)
!115 = !DILocation(line: 27, column: 23, scope: !116, atomGroup: 18, atomRank: 1)
!116 = distinct !DILexicalBlock(scope: !112, file: !1, line: 27, column: 3)
!117 = !DILocation(line: 27, column: 3, scope: !112, atomGroup: 19, atomRank: 1)
!118 = !DILocation(line: 29, column: 10, scope: !103, atomGroup: 9, atomRank: 1)
!119 = !DILocation(line: 29, column: 10, scope: !103, atomGroup: 9, atomRank: 2)
!120 = !DILocation(line: 29, column: 3, scope: !103, atomGroup: 10, atomRank: 1)
!121 = !DILocation(line: 28, column: 12, scope: !116)
!122 = !DILocation(line: 28, column: 9, scope: !116, atomGroup: 5, atomRank: 2)
!123 = !DILocation(line: 27, column: 34, scope: !116, atomGroup: 6, atomRank: 2)
!124 = !DILocation(line: 27, column: 23, scope: !116, atomGroup: 3, atomRank: 1)
!125 = !DILocation(line: 27, column: 3, scope: !112, atomGroup: 4, atomRank: 1)
!126 = distinct !{!126, !127, !128, !48, !49}
!127 = !DILocation(line: 27, column: 3, scope: !112)
!128 = !DILocation(line: 28, column: 20, scope: !112)
