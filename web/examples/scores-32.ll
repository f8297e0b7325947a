; ModuleID = 'scores.a1eaf09097af5faa-cgu.0'
source_filename = "scores.a1eaf09097af5faa-cgu.0"
target datalayout = "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64-f80:32-n8:16:32-S128"
target triple = "i686-unknown-linux-gnu"

; scores::best_score
; Function Attrs: nofree noinline norecurse nosync nounwind memory(argmem: readwrite) uwtable
define void @_ZN6scores10best_score17h79fa79d08ae2d937E(ptr dead_on_unwind noalias noundef writable writeonly sret([12 x i8]) align 4 captures(none) dereferenceable(12) %_0, ptr noalias noundef nonnull readonly align 4 captures(address) %points.0, i32 noundef range(i32 0, 536870912) %points.1, ptr noalias noundef nonnull readonly align 1 captures(address) %bonuses.0, i32 noundef range(i32 0, -2147483648) %bonuses.1, ptr noalias noundef nonnull readonly align 4 captures(address) %weights.0, i32 noundef range(i32 0, 268435456) %weights.1) unnamed_addr #0 {
start:
  %_16.not.i = icmp eq i32 %points.1, 0
  br i1 %_16.not.i, label %bb6, label %bb16.preheader.i

bb16.preheader.i:                                 ; preds = %start
  %_21.idx.i = shl nuw nsw i32 %points.1, 2
  %_21.i = getelementptr inbounds nuw i8, ptr %points.0, i32 %_21.idx.i
  %0 = load i32, ptr %points.0, align 4, !alias.scope !2, !noundef !5
  br label %bb16.i

bb16.i:                                           ; preds = %bb16.i, %bb16.preheader.i
  %1 = phi i32 [ %spec.select2.i, %bb16.i ], [ %0, %bb16.preheader.i ]
  %iter1.sroa.0.05.i = phi ptr [ %_38.i, %bb16.i ], [ %points.0, %bb16.preheader.i ]
  %best.sroa.0.04.i = phi i32 [ %spec.select.i, %bb16.i ], [ %0, %bb16.preheader.i ]
  %_38.i = getelementptr inbounds nuw i8, ptr %iter1.sroa.0.05.i, i32 4
  %2 = load i32, ptr %iter1.sroa.0.05.i, align 4, !alias.scope !2, !noundef !5
  %_0.i.i = icmp ugt i32 %2, %best.sroa.0.04.i
  %spec.select.i = tail call i32 @llvm.umax.i32(i32 %2, i32 %best.sroa.0.04.i)
  %spec.select2.i = select i1 %_0.i.i, i32 %2, i32 %1
  %_32.i = icmp eq ptr %_38.i, %_21.i
  br i1 %_32.i, label %bb8, label %bb16.i

bb8:                                              ; preds = %bb16.i
  %_16.not.i5.not = icmp eq i32 %bonuses.1, 0
  br i1 %_16.not.i5.not, label %bb6, label %bb16.preheader.i7

bb16.preheader.i7:                                ; preds = %bb8
  %_21.i8 = getelementptr inbounds nuw i8, ptr %bonuses.0, i32 %bonuses.1
  %3 = load i8, ptr %bonuses.0, align 1, !alias.scope !6, !noundef !5
  br label %bb16.i9

bb16.i9:                                          ; preds = %bb16.i9, %bb16.preheader.i7
  %4 = phi i8 [ %spec.select2.i15, %bb16.i9 ], [ %3, %bb16.preheader.i7 ]
  %iter1.sroa.0.05.i10 = phi ptr [ %_38.i12, %bb16.i9 ], [ %bonuses.0, %bb16.preheader.i7 ]
  %best.sroa.0.04.i11 = phi i8 [ %spec.select.i14, %bb16.i9 ], [ %3, %bb16.preheader.i7 ]
  %_38.i12 = getelementptr inbounds nuw i8, ptr %iter1.sroa.0.05.i10, i32 1
  %5 = load i8, ptr %iter1.sroa.0.05.i10, align 1, !alias.scope !6, !noundef !5
  %_0.i.i13 = icmp ugt i8 %5, %best.sroa.0.04.i11
  %spec.select.i14 = tail call i8 @llvm.umax.i8(i8 %5, i8 %best.sroa.0.04.i11)
  %spec.select2.i15 = select i1 %_0.i.i13, i8 %5, i8 %4
  %_32.i16 = icmp eq ptr %_38.i12, %_21.i8
  br i1 %_32.i16, label %bb10, label %bb16.i9

bb10:                                             ; preds = %bb16.i9
  %_16.not.i17 = icmp eq i32 %weights.1, 0
  br i1 %_16.not.i17, label %bb6, label %bb16.preheader.i18

bb16.preheader.i18:                               ; preds = %bb10
  %_21.idx.i19 = shl nuw nsw i32 %weights.1, 3
  %_21.i20 = getelementptr inbounds nuw i8, ptr %weights.0, i32 %_21.idx.i19
  %6 = load double, ptr %weights.0, align 4, !alias.scope !9, !noalias !12, !noundef !5
  br label %bb16.i21

bb16.i21:                                         ; preds = %bb16.i21, %bb16.preheader.i18
  %7 = phi double [ %9, %bb16.i21 ], [ %6, %bb16.preheader.i18 ]
  %iter1.sroa.0.04.i = phi ptr [ %_38.i22, %bb16.i21 ], [ %weights.0, %bb16.preheader.i18 ]
  %best.sroa.0.03.i = phi double [ %best.sroa.0.1.i, %bb16.i21 ], [ %6, %bb16.preheader.i18 ]
  %_38.i22 = getelementptr inbounds nuw i8, ptr %iter1.sroa.0.04.i, i32 8
  %8 = load double, ptr %iter1.sroa.0.04.i, align 4, !alias.scope !9, !noalias !12, !noundef !5
  %_0.i.i23 = fcmp ogt double %8, %best.sroa.0.03.i
  %best.sroa.0.1.i = select i1 %_0.i.i23, double %8, double %best.sroa.0.03.i
  %9 = select i1 %_0.i.i23, double %8, double %7
  %_32.i24 = icmp eq ptr %_38.i22, %_21.i20
  br i1 %_32.i24, label %bb12, label %bb16.i21

bb6:                                              ; preds = %start, %bb8, %bb10, %bb12
  %.sink = phi i32 [ 1, %bb12 ], [ 0, %bb10 ], [ 0, %bb8 ], [ 0, %start ]
  store i32 %.sink, ptr %_0, align 4
  ret void

bb12:                                             ; preds = %bb16.i21
  %_9 = zext i8 %spec.select2.i15 to i32
  %points = add i32 %spec.select2.i, %_9
  %_15 = uitofp i32 %points to double
  %_14 = fmul double %9, %_15
  %10 = getelementptr inbounds nuw i8, ptr %_0, i32 4
  store double %_14, ptr %10, align 4
  br label %bb6
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umax.i32(i32, i32) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i8 @llvm.umax.i8(i8, i8) #1

attributes #0 = { nofree noinline norecurse nosync nounwind memory(argmem: readwrite) uwtable "probe-stack"="inline-asm" "target-cpu"="pentium4" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}
!llvm.ident = !{!1}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!2 = !{!3}
!3 = distinct !{!3, !4, !"_ZN6scores7largest17h1829363bc35bf326E: %items.0"}
!4 = distinct !{!4, !"_ZN6scores7largest17h1829363bc35bf326E"}
!5 = !{}
!6 = !{!7}
!7 = distinct !{!7, !8, !"_ZN6scores7largest17hae86a25e26034e62E: %items.0"}
!8 = distinct !{!8, !"_ZN6scores7largest17hae86a25e26034e62E"}
!9 = !{!10}
!10 = distinct !{!10, !11, !"_ZN6scores7largest17ha5ae988e1443fe14E: %items.0"}
!11 = distinct !{!11, !"_ZN6scores7largest17ha5ae988e1443fe14E"}
!12 = !{!13}
!13 = distinct !{!13, !11, !"_ZN6scores7largest17ha5ae988e1443fe14E: %_0"}
