; ModuleID = 'sort.c'
source_filename = "sort.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @insertion_sort(ptr noundef captures(none) %items, i32 noundef %count) local_unnamed_addr #0 {
entry:
  %cmp26 = icmp sgt i32 %count, 1
  br i1 %cmp26, label %for.cond1.preheader.preheader, label %for.cond.cleanup

for.cond1.preheader.preheader:                    ; preds = %entry
  %0 = add nsw i32 %count, -1
  %xtraiter = and i32 %0, 1
  %1 = icmp eq i32 %count, 2
  br i1 %1, label %for.cond1.preheader.epil.preheader, label %for.cond1.preheader.preheader.new

for.cond1.preheader.preheader.new:                ; preds = %for.cond1.preheader.preheader
  %unroll_iter = and i32 %0, -2
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond.cleanup6.1, %for.cond1.preheader.preheader.new
  %next.027 = phi i32 [ 1, %for.cond1.preheader.preheader.new ], [ %inc.1, %for.cond.cleanup6.1 ]
  %niter = phi i32 [ 0, %for.cond1.preheader.preheader.new ], [ %niter.next.1, %for.cond.cleanup6.1 ]
  br label %land.rhs

for.cond.cleanup.loopexit.unr-lcssa:              ; preds = %for.cond.cleanup6.1
  %lcmp.mod.not = icmp eq i32 %xtraiter, 0
  br i1 %lcmp.mod.not, label %for.cond.cleanup, label %for.cond1.preheader.epil.preheader

for.cond1.preheader.epil.preheader:               ; preds = %for.cond.cleanup.loopexit.unr-lcssa, %for.cond1.preheader.preheader
  %next.027.epil.init = phi i32 [ 1, %for.cond1.preheader.preheader ], [ %inc.1, %for.cond.cleanup.loopexit.unr-lcssa ]
  %lcmp.mod29 = icmp ne i32 %xtraiter, 0
  tail call void @llvm.assume(i1 %lcmp.mod29)
  br label %land.rhs.epil

land.rhs.epil:                                    ; preds = %for.body7.epil, %for.cond1.preheader.epil.preheader
  %at.025.epil = phi i32 [ %next.027.epil.init, %for.cond1.preheader.epil.preheader ], [ %dec.epil, %for.body7.epil ]
  %idxprom.epil = zext nneg i32 %at.025.epil to i64
  %arrayidx.epil = getelementptr inbounds nuw i32, ptr %items, i64 %idxprom.epil
  %2 = load i32, ptr %arrayidx.epil, align 4, !tbaa !5
  %arrayidx4.epil = getelementptr i8, ptr %arrayidx.epil, i64 -4
  %3 = load i32, ptr %arrayidx4.epil, align 4, !tbaa !5
  %cmp5.epil = icmp slt i32 %2, %3
  br i1 %cmp5.epil, label %for.body7.epil, label %for.cond.cleanup

for.body7.epil:                                   ; preds = %land.rhs.epil
  store i32 %3, ptr %arrayidx.epil, align 4, !tbaa !5
  store i32 %2, ptr %arrayidx4.epil, align 4, !tbaa !5
  %dec.epil = add nsw i32 %at.025.epil, -1
  %cmp2.epil = icmp sgt i32 %at.025.epil, 1
  br i1 %cmp2.epil, label %land.rhs.epil, label %for.cond.cleanup, !llvm.loop !9

for.cond.cleanup:                                 ; preds = %for.cond.cleanup.loopexit.unr-lcssa, %for.body7.epil, %land.rhs.epil, %entry
  ret void

land.rhs:                                         ; preds = %for.cond1.preheader, %for.body7
  %at.025 = phi i32 [ %next.027, %for.cond1.preheader ], [ %dec, %for.body7 ]
  %idxprom = zext nneg i32 %at.025 to i64
  %arrayidx = getelementptr inbounds nuw i32, ptr %items, i64 %idxprom
  %4 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %arrayidx4 = getelementptr i8, ptr %arrayidx, i64 -4
  %5 = load i32, ptr %arrayidx4, align 4, !tbaa !5
  %cmp5 = icmp slt i32 %4, %5
  br i1 %cmp5, label %for.body7, label %for.cond.cleanup6

for.cond.cleanup6:                                ; preds = %for.body7, %land.rhs
  %inc = add nuw nsw i32 %next.027, 1
  br label %land.rhs.1

land.rhs.1:                                       ; preds = %for.body7.1, %for.cond.cleanup6
  %at.025.1 = phi i32 [ %inc, %for.cond.cleanup6 ], [ %dec.1, %for.body7.1 ]
  %idxprom.1 = zext nneg i32 %at.025.1 to i64
  %arrayidx.1 = getelementptr inbounds nuw i32, ptr %items, i64 %idxprom.1
  %6 = load i32, ptr %arrayidx.1, align 4, !tbaa !5
  %arrayidx4.1 = getelementptr i8, ptr %arrayidx.1, i64 -4
  %7 = load i32, ptr %arrayidx4.1, align 4, !tbaa !5
  %cmp5.1 = icmp slt i32 %6, %7
  br i1 %cmp5.1, label %for.body7.1, label %for.cond.cleanup6.1

for.body7.1:                                      ; preds = %land.rhs.1
  store i32 %7, ptr %arrayidx.1, align 4, !tbaa !5
  store i32 %6, ptr %arrayidx4.1, align 4, !tbaa !5
  %dec.1 = add nsw i32 %at.025.1, -1
  %cmp2.1 = icmp sgt i32 %at.025.1, 1
  br i1 %cmp2.1, label %land.rhs.1, label %for.cond.cleanup6.1, !llvm.loop !9

for.cond.cleanup6.1:                              ; preds = %for.body7.1, %land.rhs.1
  %inc.1 = add nuw nsw i32 %next.027, 2
  %niter.next.1 = add i32 %niter, 2
  %niter.ncmp.1 = icmp eq i32 %niter.next.1, %unroll_iter
  br i1 %niter.ncmp.1, label %for.cond.cleanup.loopexit.unr-lcssa, label %for.cond1.preheader, !llvm.loop !11

for.body7:                                        ; preds = %land.rhs
  store i32 %5, ptr %arrayidx, align 4, !tbaa !5
  store i32 %4, ptr %arrayidx4, align 4, !tbaa !5
  %dec = add nsw i32 %at.025, -1
  %cmp2 = icmp sgt i32 %at.025, 1
  br i1 %cmp2, label %land.rhs, label %for.cond.cleanup6, !llvm.loop !9
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local range(i32 -1, 2147483647) i32 @binary_search(ptr noundef readonly captures(none) %items, i32 noundef %count, i32 noundef %wanted) local_unnamed_addr #1 {
entry:
  %cmp19 = icmp sgt i32 %count, 0
  br i1 %cmp19, label %while.body, label %while.end

while.body:                                       ; preds = %entry, %while.body
  %low.021 = phi i32 [ %low.1, %while.body ], [ 0, %entry ]
  %high.020 = phi i32 [ %high.1, %while.body ], [ %count, %entry ]
  %sub = sub nsw i32 %high.020, %low.021
  %div18 = lshr i32 %sub, 1
  %add = add nuw nsw i32 %div18, %low.021
  %idxprom = zext nneg i32 %add to i64
  %arrayidx = getelementptr inbounds nuw i32, ptr %items, i64 %idxprom
  %0 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %cmp1 = icmp slt i32 %0, %wanted
  %add2 = add nuw nsw i32 %add, 1
  %high.1 = select i1 %cmp1, i32 %high.020, i32 %add
  %low.1 = select i1 %cmp1, i32 %add2, i32 %low.021
  %cmp = icmp slt i32 %low.1, %high.1
  br i1 %cmp, label %while.body, label %while.end, !llvm.loop !12

while.end:                                        ; preds = %while.body, %entry
  %low.0.lcssa = phi i32 [ 0, %entry ], [ %low.1, %while.body ]
  %cmp3 = icmp slt i32 %low.0.lcssa, %count
  br i1 %cmp3, label %land.lhs.true, label %cond.end

land.lhs.true:                                    ; preds = %while.end
  %idxprom4 = zext nneg i32 %low.0.lcssa to i64
  %arrayidx5 = getelementptr inbounds nuw i32, ptr %items, i64 %idxprom4
  %1 = load i32, ptr %arrayidx5, align 4, !tbaa !5
  %cmp6 = icmp eq i32 %1, %wanted
  %spec.select = select i1 %cmp6, i32 %low.0.lcssa, i32 -1
  br label %cond.end

cond.end:                                         ; preds = %land.lhs.true, %while.end
  %cond = phi i32 [ -1, %while.end ], [ %spec.select, %land.lhs.true ]
  ret i32 %cond
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local double @mean(ptr noundef readonly captures(none) %items, i32 noundef %count) local_unnamed_addr #1 {
entry:
  %cmp8 = icmp sgt i32 %count, 0
  br i1 %cmp8, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %count to i64
  %min.iters.check = icmp ult i32 %count, 4
  br i1 %min.iters.check, label %for.body.preheader14, label %vector.ph

vector.ph:                                        ; preds = %for.body.preheader
  %n.vec = and i64 %wide.trip.count, 2147483644
  br label %vector.body

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.phi = phi <2 x i64> [ zeroinitializer, %vector.ph ], [ %4, %vector.body ]
  %vec.phi12 = phi <2 x i64> [ zeroinitializer, %vector.ph ], [ %5, %vector.body ]
  %0 = getelementptr inbounds nuw i32, ptr %items, i64 %index
  %1 = getelementptr inbounds nuw i8, ptr %0, i64 8
  %wide.load = load <2 x i32>, ptr %0, align 4, !tbaa !5
  %wide.load13 = load <2 x i32>, ptr %1, align 4, !tbaa !5
  %2 = sext <2 x i32> %wide.load to <2 x i64>
  %3 = sext <2 x i32> %wide.load13 to <2 x i64>
  %4 = add <2 x i64> %vec.phi, %2
  %5 = add <2 x i64> %vec.phi12, %3
  %index.next = add nuw i64 %index, 4
  %6 = icmp eq i64 %index.next, %n.vec
  br i1 %6, label %middle.block, label %vector.body, !llvm.loop !13

middle.block:                                     ; preds = %vector.body
  %bin.rdx = add <2 x i64> %5, %4
  %7 = tail call i64 @llvm.vector.reduce.add.v2i64(<2 x i64> %bin.rdx)
  %cmp.n = icmp eq i64 %n.vec, %wide.trip.count
  br i1 %cmp.n, label %for.cond.cleanup.loopexit, label %for.body.preheader14

for.body.preheader14:                             ; preds = %for.body.preheader, %middle.block
  %indvars.iv.ph = phi i64 [ 0, %for.body.preheader ], [ %n.vec, %middle.block ]
  %sum.09.ph = phi i64 [ 0, %for.body.preheader ], [ %7, %middle.block ]
  br label %for.body

for.cond.cleanup.loopexit:                        ; preds = %for.body, %middle.block
  %add.lcssa = phi i64 [ %7, %middle.block ], [ %add, %for.body ]
  %8 = sitofp i64 %add.lcssa to double
  br label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond.cleanup.loopexit, %entry
  %sum.0.lcssa = phi double [ 0.000000e+00, %entry ], [ %8, %for.cond.cleanup.loopexit ]
  %tobool.not = icmp eq i32 %count, 0
  %conv2 = sitofp i32 %count to double
  %div = fdiv double %sum.0.lcssa, %conv2
  %cond = select i1 %tobool.not, double 0.000000e+00, double %div
  ret double %cond

for.body:                                         ; preds = %for.body.preheader14, %for.body
  %indvars.iv = phi i64 [ %indvars.iv.next, %for.body ], [ %indvars.iv.ph, %for.body.preheader14 ]
  %sum.09 = phi i64 [ %add, %for.body ], [ %sum.09.ph, %for.body.preheader14 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %items, i64 %indvars.iv
  %9 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %conv = sext i32 %9 to i64
  %add = add nsw i64 %sum.09, %conv
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup.loopexit, label %for.body, !llvm.loop !16
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.vector.reduce.add.v2i64(<2 x i64>) #3

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree norecurse nosync nounwind memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.errno.tbaa = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!5 = !{!6, !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C/C++ TBAA"}
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.mustprogress"}
!11 = distinct !{!11, !10}
!12 = distinct !{!12, !10}
!13 = distinct !{!13, !10, !14, !15}
!14 = !{!"llvm.loop.isvectorized", i32 1}
!15 = !{!"llvm.loop.unroll.runtime.disable"}
!16 = distinct !{!16, !10, !15, !14}
