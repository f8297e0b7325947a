; ModuleID = 'scores.a1eaf09097af5faa-cgu.0'
source_filename = "scores.a1eaf09097af5faa-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@alloc_2b1e9859755617c9cea85872585aa16e = private unnamed_addr constant [10 x i8] c"scores.rs\00", align 1
@alloc_bdad768c8ec013ffe05d1adb7acd54b6 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_2b1e9859755617c9cea85872585aa16e, [16 x i8] c"\09\00\00\00\00\00\00\00\0F\00\00\00\12\00\00\00" }>, align 8

; <core::option::Option<T> as core::ops::try_trait::FromResidual<core::option::Option<core::convert::Infallible>>>::from_residual
; Function Attrs: inlinehint nonlazybind uwtable
define { i64, double } @"_ZN145_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..FromResidual$LT$core..option..Option$LT$core..convert..Infallible$GT$$GT$$GT$13from_residual17h6e90e4b91975aee0E"() unnamed_addr #0 {
start:
  ret { i64, double } { i64 0, double undef }
}

; <core::option::Option<T> as core::ops::try_trait::FromResidual<core::option::Option<core::convert::Infallible>>>::from_residual
; Function Attrs: inlinehint nonlazybind uwtable
define { i32, i32 } @"_ZN145_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..FromResidual$LT$core..option..Option$LT$core..convert..Infallible$GT$$GT$$GT$13from_residual17ha12b4863f6f4cedaE"() unnamed_addr #0 {
start:
  ret { i32, i32 } { i32 0, i32 undef }
}

; <core::option::Option<T> as core::ops::try_trait::FromResidual<core::option::Option<core::convert::Infallible>>>::from_residual
; Function Attrs: inlinehint nonlazybind uwtable
define { i1, i8 } @"_ZN145_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..FromResidual$LT$core..option..Option$LT$core..convert..Infallible$GT$$GT$$GT$13from_residual17hf8ab6ea9952f2a7bE"() unnamed_addr #0 {
start:
  ret { i1, i8 } { i1 false, i8 undef }
}

; core::slice::<impl [T]>::first
; Function Attrs: inlinehint nonlazybind uwtable
define align 4 ptr @"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$5first17h364002b77db0f288E"(ptr align 4 %self.0, i64 %self.1) unnamed_addr #0 {
start:
  %_0 = alloca [8 x i8], align 8
  %_3 = icmp uge i64 %self.1, 1
  br i1 %_3, label %bb1, label %bb2

bb2:                                              ; preds = %start
  store ptr null, ptr %_0, align 8
  br label %bb3

bb1:                                              ; preds = %start
  %first = getelementptr inbounds nuw i32, ptr %self.0, i64 0
  store ptr %first, ptr %_0, align 8
  br label %bb3

bb3:                                              ; preds = %bb1, %bb2
  %0 = load ptr, ptr %_0, align 8
  ret ptr %0
}

; core::slice::<impl [T]>::first
; Function Attrs: inlinehint nonlazybind uwtable
define align 8 ptr @"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$5first17hac69c05d8e9e9d37E"(ptr align 8 %self.0, i64 %self.1) unnamed_addr #0 {
start:
  %_0 = alloca [8 x i8], align 8
  %_3 = icmp uge i64 %self.1, 1
  br i1 %_3, label %bb1, label %bb2

bb2:                                              ; preds = %start
  store ptr null, ptr %_0, align 8
  br label %bb3

bb1:                                              ; preds = %start
  %first = getelementptr inbounds nuw double, ptr %self.0, i64 0
  store ptr %first, ptr %_0, align 8
  br label %bb3

bb3:                                              ; preds = %bb1, %bb2
  %0 = load ptr, ptr %_0, align 8
  ret ptr %0
}

; core::slice::<impl [T]>::first
; Function Attrs: inlinehint nonlazybind uwtable
define align 1 ptr @"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$5first17he8462e0d48c0c7a0E"(ptr align 1 %self.0, i64 %self.1) unnamed_addr #0 {
start:
  %_0 = alloca [8 x i8], align 8
  %_3 = icmp uge i64 %self.1, 1
  br i1 %_3, label %bb1, label %bb2

bb2:                                              ; preds = %start
  store ptr null, ptr %_0, align 8
  br label %bb3

bb1:                                              ; preds = %start
  %first = getelementptr inbounds nuw i8, ptr %self.0, i64 0
  store ptr %first, ptr %_0, align 8
  br label %bb3

bb3:                                              ; preds = %bb1, %bb2
  %0 = load ptr, ptr %_0, align 8
  ret ptr %0
}

; core::slice::iter::<impl core::iter::traits::collect::IntoIterator for &[T]>::into_iter
; Function Attrs: nonlazybind uwtable
define { ptr, ptr } @"_ZN4core5slice4iter87_$LT$impl$u20$core..iter..traits..collect..IntoIterator$u20$for$u20$$RF$$u5b$T$u5d$$GT$9into_iter17h1a6247e6b20d71f8E"(ptr align 8 %self.0, i64 %self.1) unnamed_addr #1 {
start:
  %end_or_len = alloca [8 x i8], align 8
  br label %bb2

bb2:                                              ; preds = %start
  %_6 = getelementptr inbounds nuw double, ptr %self.0, i64 %self.1
  store ptr %_6, ptr %end_or_len, align 8
  br label %bb3

bb3:                                              ; preds = %bb2
  %_0.1 = load ptr, ptr %end_or_len, align 8
  %0 = insertvalue { ptr, ptr } poison, ptr %self.0, 0
  %1 = insertvalue { ptr, ptr } %0, ptr %_0.1, 1
  ret { ptr, ptr } %1

bb1:                                              ; No predecessors!
  unreachable
}

; core::slice::iter::<impl core::iter::traits::collect::IntoIterator for &[T]>::into_iter
; Function Attrs: nonlazybind uwtable
define { ptr, ptr } @"_ZN4core5slice4iter87_$LT$impl$u20$core..iter..traits..collect..IntoIterator$u20$for$u20$$RF$$u5b$T$u5d$$GT$9into_iter17h65e517fb644ed675E"(ptr align 4 %self.0, i64 %self.1) unnamed_addr #1 {
start:
  %end_or_len = alloca [8 x i8], align 8
  br label %bb2

bb2:                                              ; preds = %start
  %_6 = getelementptr inbounds nuw i32, ptr %self.0, i64 %self.1
  store ptr %_6, ptr %end_or_len, align 8
  br label %bb3

bb3:                                              ; preds = %bb2
  %_0.1 = load ptr, ptr %end_or_len, align 8
  %0 = insertvalue { ptr, ptr } poison, ptr %self.0, 0
  %1 = insertvalue { ptr, ptr } %0, ptr %_0.1, 1
  ret { ptr, ptr } %1

bb1:                                              ; No predecessors!
  unreachable
}

; core::slice::iter::<impl core::iter::traits::collect::IntoIterator for &[T]>::into_iter
; Function Attrs: nonlazybind uwtable
define { ptr, ptr } @"_ZN4core5slice4iter87_$LT$impl$u20$core..iter..traits..collect..IntoIterator$u20$for$u20$$RF$$u5b$T$u5d$$GT$9into_iter17hda1107fb3c128e40E"(ptr align 1 %self.0, i64 %self.1) unnamed_addr #1 {
start:
  %end_or_len = alloca [8 x i8], align 8
  br label %bb2

bb2:                                              ; preds = %start
  %_6 = getelementptr inbounds nuw i8, ptr %self.0, i64 %self.1
  store ptr %_6, ptr %end_or_len, align 8
  br label %bb3

bb3:                                              ; preds = %bb2
  %_0.1 = load ptr, ptr %end_or_len, align 8
  %0 = insertvalue { ptr, ptr } poison, ptr %self.0, 0
  %1 = insertvalue { ptr, ptr } %0, ptr %_0.1, 1
  ret { ptr, ptr } %1

bb1:                                              ; No predecessors!
  unreachable
}

; scores::best_score
; Function Attrs: noinline nonlazybind uwtable
define { i64, double } @_ZN6scores10best_score17he579d88428ddd6a3E(ptr align 4 %points.0, i64 %points.1, ptr align 1 %bonuses.0, i64 %bonuses.1, ptr align 8 %weights.0, i64 %weights.1) unnamed_addr #2 {
start:
  %_17 = alloca [16 x i8], align 8
  %_10 = alloca [2 x i8], align 1
  %_5 = alloca [8 x i8], align 4
  %_0 = alloca [16 x i8], align 8
; call scores::largest
  %0 = call { i32, i32 } @_ZN6scores7largest17hc527b6a06f62ad9dE(ptr align 4 %points.0, i64 %points.1)
  %_6.0 = extractvalue { i32, i32 } %0, 0
  %_6.1 = extractvalue { i32, i32 } %0, 1
; call <core::option::Option<T> as core::ops::try_trait::Try>::branch
  %1 = call { i32, i32 } @"_ZN75_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..Try$GT$6branch17he30fe4a837f55498E"(i32 %_6.0, i32 %_6.1) #4
  %2 = extractvalue { i32, i32 } %1, 0
  %3 = extractvalue { i32, i32 } %1, 1
  store i32 %2, ptr %_5, align 4
  %4 = getelementptr inbounds i8, ptr %_5, i64 4
  store i32 %3, ptr %4, align 4
  %5 = load i32, ptr %_5, align 4
  %6 = getelementptr inbounds i8, ptr %_5, i64 4
  %7 = load i32, ptr %6, align 4
  %_7 = zext i32 %5 to i64
  %8 = trunc nuw i64 %_7 to i1
  br i1 %8, label %bb5, label %bb4

bb5:                                              ; preds = %start
; call <core::option::Option<T> as core::ops::try_trait::FromResidual<core::option::Option<core::convert::Infallible>>>::from_residual
  %9 = call { i64, double } @"_ZN145_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..FromResidual$LT$core..option..Option$LT$core..convert..Infallible$GT$$GT$$GT$13from_residual17h6e90e4b91975aee0E"() #4
  %10 = extractvalue { i64, double } %9, 0
  %11 = extractvalue { i64, double } %9, 1
  store i64 %10, ptr %_0, align 8
  %12 = getelementptr inbounds i8, ptr %_0, i64 8
  store double %11, ptr %12, align 8
  br label %bb17

bb4:                                              ; preds = %start
  %13 = getelementptr inbounds i8, ptr %_5, i64 4
  %val = load i32, ptr %13, align 4
; call scores::largest
  %14 = call { i1, i8 } @_ZN6scores7largest17h7ecaf10d37338b54E(ptr align 1 %bonuses.0, i64 %bonuses.1)
  %_11.0 = extractvalue { i1, i8 } %14, 0
  %_11.1 = extractvalue { i1, i8 } %14, 1
; call <core::option::Option<T> as core::ops::try_trait::Try>::branch
  %15 = call { i1, i8 } @"_ZN75_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..Try$GT$6branch17h223e92eac6cef4a6E"(i1 zeroext %_11.0, i8 %_11.1) #4
  %16 = extractvalue { i1, i8 } %15, 0
  %17 = extractvalue { i1, i8 } %15, 1
  %18 = zext i1 %16 to i8
  store i8 %18, ptr %_10, align 1
  %19 = getelementptr inbounds i8, ptr %_10, i64 1
  store i8 %17, ptr %19, align 1
  %20 = load i8, ptr %_10, align 1
  %21 = trunc nuw i8 %20 to i1
  %22 = getelementptr inbounds i8, ptr %_10, i64 1
  %23 = load i8, ptr %22, align 1
  %_12 = zext i1 %21 to i64
  %24 = trunc nuw i64 %_12 to i1
  br i1 %24, label %bb9, label %bb8

bb9:                                              ; preds = %bb4
; call <core::option::Option<T> as core::ops::try_trait::FromResidual<core::option::Option<core::convert::Infallible>>>::from_residual
  %25 = call { i64, double } @"_ZN145_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..FromResidual$LT$core..option..Option$LT$core..convert..Infallible$GT$$GT$$GT$13from_residual17h6e90e4b91975aee0E"() #4
  %26 = extractvalue { i64, double } %25, 0
  %27 = extractvalue { i64, double } %25, 1
  store i64 %26, ptr %_0, align 8
  %28 = getelementptr inbounds i8, ptr %_0, i64 8
  store double %27, ptr %28, align 8
  br label %bb17

bb8:                                              ; preds = %bb4
  %29 = getelementptr inbounds i8, ptr %_10, i64 1
  %val1 = load i8, ptr %29, align 1
  %_0.i = zext i8 %val1 to i32
  %_14.0 = add i32 %val, %_0.i
  %_14.1 = icmp ult i32 %_14.0, %val
  br i1 %_14.1, label %panic, label %bb11

bb11:                                             ; preds = %bb8
  %_0.i3 = uitofp i32 %_14.0 to double
; call scores::largest
  %30 = call { i64, double } @_ZN6scores7largest17hbda9cc588f79b151E(ptr align 8 %weights.0, i64 %weights.1)
  %_18.0 = extractvalue { i64, double } %30, 0
  %_18.1 = extractvalue { i64, double } %30, 1
; call <core::option::Option<T> as core::ops::try_trait::Try>::branch
  %31 = call { i64, double } @"_ZN75_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..Try$GT$6branch17h652adaec6ede508cE"(i64 %_18.0, double %_18.1) #4
  %32 = extractvalue { i64, double } %31, 0
  %33 = extractvalue { i64, double } %31, 1
  store i64 %32, ptr %_17, align 8
  %34 = getelementptr inbounds i8, ptr %_17, i64 8
  store double %33, ptr %34, align 8
  %_19 = load i64, ptr %_17, align 8
  %35 = getelementptr inbounds i8, ptr %_17, i64 8
  %36 = load double, ptr %35, align 8
  %37 = trunc nuw i64 %_19 to i1
  br i1 %37, label %bb16, label %bb15

panic:                                            ; preds = %bb8
; call core::panicking::panic_const::panic_const_add_overflow
  call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_add_overflow(ptr align 8 @alloc_bdad768c8ec013ffe05d1adb7acd54b6) #5
  unreachable

bb16:                                             ; preds = %bb11
; call <core::option::Option<T> as core::ops::try_trait::FromResidual<core::option::Option<core::convert::Infallible>>>::from_residual
  %38 = call { i64, double } @"_ZN145_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..FromResidual$LT$core..option..Option$LT$core..convert..Infallible$GT$$GT$$GT$13from_residual17h6e90e4b91975aee0E"() #4
  %39 = extractvalue { i64, double } %38, 0
  %40 = extractvalue { i64, double } %38, 1
  store i64 %39, ptr %_0, align 8
  %41 = getelementptr inbounds i8, ptr %_0, i64 8
  store double %40, ptr %41, align 8
  br label %bb17

bb15:                                             ; preds = %bb11
  %42 = getelementptr inbounds i8, ptr %_17, i64 8
  %val2 = load double, ptr %42, align 8
  %_15 = fmul double %_0.i3, %val2
  %43 = getelementptr inbounds i8, ptr %_0, i64 8
  store double %_15, ptr %43, align 8
  store i64 1, ptr %_0, align 8
  br label %bb17

bb17:                                             ; preds = %bb5, %bb9, %bb16, %bb15
  %44 = load i64, ptr %_0, align 8
  %45 = getelementptr inbounds i8, ptr %_0, i64 8
  %46 = load double, ptr %45, align 8
  %47 = insertvalue { i64, double } poison, i64 %44, 0
  %48 = insertvalue { i64, double } %47, double %46, 1
  ret { i64, double } %48

bb3:                                              ; No predecessors!
  unreachable
}

; scores::largest
; Function Attrs: nonlazybind uwtable
define internal { i1, i8 } @_ZN6scores7largest17h7ecaf10d37338b54E(ptr align 1 %items.0, i64 %items.1) unnamed_addr #1 {
start:
  %item = alloca [1 x i8], align 1
  %_9 = alloca [8 x i8], align 8
  %iter = alloca [16 x i8], align 8
  %_3 = alloca [8 x i8], align 8
  %best = alloca [1 x i8], align 1
  %_0 = alloca [2 x i8], align 1
; call core::slice::<impl [T]>::first
  %_4 = call align 1 ptr @"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$5first17he8462e0d48c0c7a0E"(ptr align 1 %items.0, i64 %items.1) #4
; call <core::option::Option<T> as core::ops::try_trait::Try>::branch
  %0 = call align 1 ptr @"_ZN75_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..Try$GT$6branch17h26358552504e312eE"(ptr align 1 %_4) #4
  store ptr %0, ptr %_3, align 8
  %1 = load ptr, ptr %_3, align 8
  %2 = ptrtoint ptr %1 to i64
  %3 = icmp eq i64 %2, 0
  %_5 = select i1 %3, i64 1, i64 0
  %4 = trunc nuw i64 %_5 to i1
  br i1 %4, label %bb5, label %bb4

bb5:                                              ; preds = %start
; call <core::option::Option<T> as core::ops::try_trait::FromResidual<core::option::Option<core::convert::Infallible>>>::from_residual
  %5 = call { i1, i8 } @"_ZN145_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..FromResidual$LT$core..option..Option$LT$core..convert..Infallible$GT$$GT$$GT$13from_residual17hf8ab6ea9952f2a7bE"() #4
  %6 = extractvalue { i1, i8 } %5, 0
  %7 = extractvalue { i1, i8 } %5, 1
  %8 = zext i1 %6 to i8
  store i8 %8, ptr %_0, align 1
  %9 = getelementptr inbounds i8, ptr %_0, i64 1
  store i8 %7, ptr %9, align 1
  br label %bb13

bb4:                                              ; preds = %start
  %val = load ptr, ptr %_3, align 8
  %10 = load i8, ptr %val, align 1
  store i8 %10, ptr %best, align 1
; call core::slice::iter::<impl core::iter::traits::collect::IntoIterator for &[T]>::into_iter
  %11 = call { ptr, ptr } @"_ZN4core5slice4iter87_$LT$impl$u20$core..iter..traits..collect..IntoIterator$u20$for$u20$$RF$$u5b$T$u5d$$GT$9into_iter17hda1107fb3c128e40E"(ptr align 1 %items.0, i64 %items.1)
  %_7.0 = extractvalue { ptr, ptr } %11, 0
  %_7.1 = extractvalue { ptr, ptr } %11, 1
  store ptr %_7.0, ptr %iter, align 8
  %12 = getelementptr inbounds i8, ptr %iter, i64 8
  store ptr %_7.1, ptr %12, align 8
  br label %bb7

bb7:                                              ; preds = %bb12, %bb9, %bb4
; call <core::slice::iter::Iter<T> as core::iter::traits::iterator::Iterator>::next
  %13 = call align 1 ptr @"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17ha2a14aa51a537052E"(ptr align 8 %iter) #4
  store ptr %13, ptr %_9, align 8
  %14 = load ptr, ptr %_9, align 8
  %15 = ptrtoint ptr %14 to i64
  %16 = icmp eq i64 %15, 0
  %_11 = select i1 %16, i64 0, i64 1
  %17 = trunc nuw i64 %_11 to i1
  br i1 %17, label %bb9, label %bb10

bb9:                                              ; preds = %bb7
  %_18 = load ptr, ptr %_9, align 8
  %18 = load i8, ptr %_18, align 1
  store i8 %18, ptr %item, align 1
  %_3.i = load i8, ptr %item, align 1
  %_4.i = load i8, ptr %best, align 1
  %_0.i = icmp ugt i8 %_3.i, %_4.i
  br i1 %_0.i, label %bb12, label %bb7

bb10:                                             ; preds = %bb7
  %_17 = load i8, ptr %best, align 1
  %19 = getelementptr inbounds i8, ptr %_0, i64 1
  store i8 %_17, ptr %19, align 1
  store i8 1, ptr %_0, align 1
  br label %bb13

bb13:                                             ; preds = %bb5, %bb10
  %20 = load i8, ptr %_0, align 1
  %21 = trunc nuw i8 %20 to i1
  %22 = getelementptr inbounds i8, ptr %_0, i64 1
  %23 = load i8, ptr %22, align 1
  %24 = insertvalue { i1, i8 } poison, i1 %21, 0
  %25 = insertvalue { i1, i8 } %24, i8 %23, 1
  ret { i1, i8 } %25

bb12:                                             ; preds = %bb9
  %_16 = load i8, ptr %item, align 1
  store i8 %_16, ptr %best, align 1
  br label %bb7

bb3:                                              ; No predecessors!
  unreachable
}

; scores::largest
; Function Attrs: nonlazybind uwtable
define internal { i64, double } @_ZN6scores7largest17hbda9cc588f79b151E(ptr align 8 %items.0, i64 %items.1) unnamed_addr #1 {
start:
  %item = alloca [8 x i8], align 8
  %_9 = alloca [8 x i8], align 8
  %iter = alloca [16 x i8], align 8
  %_3 = alloca [8 x i8], align 8
  %best = alloca [8 x i8], align 8
  %_0 = alloca [16 x i8], align 8
; call core::slice::<impl [T]>::first
  %_4 = call align 8 ptr @"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$5first17hac69c05d8e9e9d37E"(ptr align 8 %items.0, i64 %items.1) #4
; call <core::option::Option<T> as core::ops::try_trait::Try>::branch
  %0 = call align 8 ptr @"_ZN75_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..Try$GT$6branch17h0b267b6b1b49a395E"(ptr align 8 %_4) #4
  store ptr %0, ptr %_3, align 8
  %1 = load ptr, ptr %_3, align 8
  %2 = ptrtoint ptr %1 to i64
  %3 = icmp eq i64 %2, 0
  %_5 = select i1 %3, i64 1, i64 0
  %4 = trunc nuw i64 %_5 to i1
  br i1 %4, label %bb5, label %bb4

bb5:                                              ; preds = %start
; call <core::option::Option<T> as core::ops::try_trait::FromResidual<core::option::Option<core::convert::Infallible>>>::from_residual
  %5 = call { i64, double } @"_ZN145_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..FromResidual$LT$core..option..Option$LT$core..convert..Infallible$GT$$GT$$GT$13from_residual17h6e90e4b91975aee0E"() #4
  %6 = extractvalue { i64, double } %5, 0
  %7 = extractvalue { i64, double } %5, 1
  store i64 %6, ptr %_0, align 8
  %8 = getelementptr inbounds i8, ptr %_0, i64 8
  store double %7, ptr %8, align 8
  br label %bb13

bb4:                                              ; preds = %start
  %val = load ptr, ptr %_3, align 8
  %9 = load double, ptr %val, align 8
  store double %9, ptr %best, align 8
; call core::slice::iter::<impl core::iter::traits::collect::IntoIterator for &[T]>::into_iter
  %10 = call { ptr, ptr } @"_ZN4core5slice4iter87_$LT$impl$u20$core..iter..traits..collect..IntoIterator$u20$for$u20$$RF$$u5b$T$u5d$$GT$9into_iter17h1a6247e6b20d71f8E"(ptr align 8 %items.0, i64 %items.1)
  %_7.0 = extractvalue { ptr, ptr } %10, 0
  %_7.1 = extractvalue { ptr, ptr } %10, 1
  store ptr %_7.0, ptr %iter, align 8
  %11 = getelementptr inbounds i8, ptr %iter, i64 8
  store ptr %_7.1, ptr %11, align 8
  br label %bb7

bb7:                                              ; preds = %bb12, %bb9, %bb4
; call <core::slice::iter::Iter<T> as core::iter::traits::iterator::Iterator>::next
  %12 = call align 8 ptr @"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17h114cb2d6d795913cE"(ptr align 8 %iter) #4
  store ptr %12, ptr %_9, align 8
  %13 = load ptr, ptr %_9, align 8
  %14 = ptrtoint ptr %13 to i64
  %15 = icmp eq i64 %14, 0
  %_11 = select i1 %15, i64 0, i64 1
  %16 = trunc nuw i64 %_11 to i1
  br i1 %16, label %bb9, label %bb10

bb9:                                              ; preds = %bb7
  %_18 = load ptr, ptr %_9, align 8
  %17 = load double, ptr %_18, align 8
  store double %17, ptr %item, align 8
  %_3.i = load double, ptr %item, align 8
  %_4.i = load double, ptr %best, align 8
  %_0.i = fcmp ogt double %_3.i, %_4.i
  br i1 %_0.i, label %bb12, label %bb7

bb10:                                             ; preds = %bb7
  %_17 = load double, ptr %best, align 8
  %18 = getelementptr inbounds i8, ptr %_0, i64 8
  store double %_17, ptr %18, align 8
  store i64 1, ptr %_0, align 8
  br label %bb13

bb13:                                             ; preds = %bb5, %bb10
  %19 = load i64, ptr %_0, align 8
  %20 = getelementptr inbounds i8, ptr %_0, i64 8
  %21 = load double, ptr %20, align 8
  %22 = insertvalue { i64, double } poison, i64 %19, 0
  %23 = insertvalue { i64, double } %22, double %21, 1
  ret { i64, double } %23

bb12:                                             ; preds = %bb9
  %_16 = load double, ptr %item, align 8
  store double %_16, ptr %best, align 8
  br label %bb7

bb3:                                              ; No predecessors!
  unreachable
}

; scores::largest
; Function Attrs: nonlazybind uwtable
define internal { i32, i32 } @_ZN6scores7largest17hc527b6a06f62ad9dE(ptr align 4 %items.0, i64 %items.1) unnamed_addr #1 {
start:
  %item = alloca [4 x i8], align 4
  %_9 = alloca [8 x i8], align 8
  %iter = alloca [16 x i8], align 8
  %_3 = alloca [8 x i8], align 8
  %best = alloca [4 x i8], align 4
  %_0 = alloca [8 x i8], align 4
; call core::slice::<impl [T]>::first
  %_4 = call align 4 ptr @"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$5first17h364002b77db0f288E"(ptr align 4 %items.0, i64 %items.1) #4
; call <core::option::Option<T> as core::ops::try_trait::Try>::branch
  %0 = call align 4 ptr @"_ZN75_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..Try$GT$6branch17hdd2d05d40d701dc3E"(ptr align 4 %_4) #4
  store ptr %0, ptr %_3, align 8
  %1 = load ptr, ptr %_3, align 8
  %2 = ptrtoint ptr %1 to i64
  %3 = icmp eq i64 %2, 0
  %_5 = select i1 %3, i64 1, i64 0
  %4 = trunc nuw i64 %_5 to i1
  br i1 %4, label %bb5, label %bb4

bb5:                                              ; preds = %start
; call <core::option::Option<T> as core::ops::try_trait::FromResidual<core::option::Option<core::convert::Infallible>>>::from_residual
  %5 = call { i32, i32 } @"_ZN145_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..FromResidual$LT$core..option..Option$LT$core..convert..Infallible$GT$$GT$$GT$13from_residual17ha12b4863f6f4cedaE"() #4
  %6 = extractvalue { i32, i32 } %5, 0
  %7 = extractvalue { i32, i32 } %5, 1
  store i32 %6, ptr %_0, align 4
  %8 = getelementptr inbounds i8, ptr %_0, i64 4
  store i32 %7, ptr %8, align 4
  br label %bb13

bb4:                                              ; preds = %start
  %val = load ptr, ptr %_3, align 8
  %9 = load i32, ptr %val, align 4
  store i32 %9, ptr %best, align 4
; call core::slice::iter::<impl core::iter::traits::collect::IntoIterator for &[T]>::into_iter
  %10 = call { ptr, ptr } @"_ZN4core5slice4iter87_$LT$impl$u20$core..iter..traits..collect..IntoIterator$u20$for$u20$$RF$$u5b$T$u5d$$GT$9into_iter17h65e517fb644ed675E"(ptr align 4 %items.0, i64 %items.1)
  %_7.0 = extractvalue { ptr, ptr } %10, 0
  %_7.1 = extractvalue { ptr, ptr } %10, 1
  store ptr %_7.0, ptr %iter, align 8
  %11 = getelementptr inbounds i8, ptr %iter, i64 8
  store ptr %_7.1, ptr %11, align 8
  br label %bb7

bb7:                                              ; preds = %bb12, %bb9, %bb4
; call <core::slice::iter::Iter<T> as core::iter::traits::iterator::Iterator>::next
  %12 = call align 4 ptr @"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17h2dbbee240920ae10E"(ptr align 8 %iter) #4
  store ptr %12, ptr %_9, align 8
  %13 = load ptr, ptr %_9, align 8
  %14 = ptrtoint ptr %13 to i64
  %15 = icmp eq i64 %14, 0
  %_11 = select i1 %15, i64 0, i64 1
  %16 = trunc nuw i64 %_11 to i1
  br i1 %16, label %bb9, label %bb10

bb9:                                              ; preds = %bb7
  %_18 = load ptr, ptr %_9, align 8
  %17 = load i32, ptr %_18, align 4
  store i32 %17, ptr %item, align 4
  %_3.i = load i32, ptr %item, align 4
  %_4.i = load i32, ptr %best, align 4
  %_0.i = icmp ugt i32 %_3.i, %_4.i
  br i1 %_0.i, label %bb12, label %bb7

bb10:                                             ; preds = %bb7
  %_17 = load i32, ptr %best, align 4
  %18 = getelementptr inbounds i8, ptr %_0, i64 4
  store i32 %_17, ptr %18, align 4
  store i32 1, ptr %_0, align 4
  br label %bb13

bb13:                                             ; preds = %bb5, %bb10
  %19 = load i32, ptr %_0, align 4
  %20 = getelementptr inbounds i8, ptr %_0, i64 4
  %21 = load i32, ptr %20, align 4
  %22 = insertvalue { i32, i32 } poison, i32 %19, 0
  %23 = insertvalue { i32, i32 } %22, i32 %21, 1
  ret { i32, i32 } %23

bb12:                                             ; preds = %bb9
  %_16 = load i32, ptr %item, align 4
  store i32 %_16, ptr %best, align 4
  br label %bb7

bb3:                                              ; No predecessors!
  unreachable
}

; <core::option::Option<T> as core::ops::try_trait::Try>::branch
; Function Attrs: inlinehint nonlazybind uwtable
define align 8 ptr @"_ZN75_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..Try$GT$6branch17h0b267b6b1b49a395E"(ptr align 8 %0) unnamed_addr #0 {
start:
  %_0 = alloca [8 x i8], align 8
  %self = alloca [8 x i8], align 8
  store ptr %0, ptr %self, align 8
  %1 = load ptr, ptr %self, align 8
  %2 = ptrtoint ptr %1 to i64
  %3 = icmp eq i64 %2, 0
  %_2 = select i1 %3, i64 0, i64 1
  %4 = trunc nuw i64 %_2 to i1
  br i1 %4, label %bb3, label %bb2

bb3:                                              ; preds = %start
  %v = load ptr, ptr %self, align 8
  store ptr %v, ptr %_0, align 8
  br label %bb4

bb2:                                              ; preds = %start
  store ptr null, ptr %_0, align 8
  br label %bb4

bb4:                                              ; preds = %bb3, %bb2
  %5 = load ptr, ptr %_0, align 8
  ret ptr %5

bb1:                                              ; No predecessors!
  unreachable
}

; <core::option::Option<T> as core::ops::try_trait::Try>::branch
; Function Attrs: inlinehint nonlazybind uwtable
define { i1, i8 } @"_ZN75_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..Try$GT$6branch17h223e92eac6cef4a6E"(i1 zeroext %0, i8 %1) unnamed_addr #0 {
start:
  %_0 = alloca [2 x i8], align 1
  %self = alloca [2 x i8], align 1
  %2 = zext i1 %0 to i8
  store i8 %2, ptr %self, align 1
  %3 = getelementptr inbounds i8, ptr %self, i64 1
  store i8 %1, ptr %3, align 1
  %4 = load i8, ptr %self, align 1
  %5 = trunc nuw i8 %4 to i1
  %6 = getelementptr inbounds i8, ptr %self, i64 1
  %7 = load i8, ptr %6, align 1
  %_2 = zext i1 %5 to i64
  %8 = trunc nuw i64 %_2 to i1
  br i1 %8, label %bb3, label %bb2

bb3:                                              ; preds = %start
  %9 = getelementptr inbounds i8, ptr %self, i64 1
  %v = load i8, ptr %9, align 1
  %10 = getelementptr inbounds i8, ptr %_0, i64 1
  store i8 %v, ptr %10, align 1
  store i8 0, ptr %_0, align 1
  br label %bb4

bb2:                                              ; preds = %start
  store i8 1, ptr %_0, align 1
  br label %bb4

bb4:                                              ; preds = %bb3, %bb2
  %11 = load i8, ptr %_0, align 1
  %12 = trunc nuw i8 %11 to i1
  %13 = getelementptr inbounds i8, ptr %_0, i64 1
  %14 = load i8, ptr %13, align 1
  %15 = insertvalue { i1, i8 } poison, i1 %12, 0
  %16 = insertvalue { i1, i8 } %15, i8 %14, 1
  ret { i1, i8 } %16

bb1:                                              ; No predecessors!
  unreachable
}

; <core::option::Option<T> as core::ops::try_trait::Try>::branch
; Function Attrs: inlinehint nonlazybind uwtable
define align 1 ptr @"_ZN75_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..Try$GT$6branch17h26358552504e312eE"(ptr align 1 %0) unnamed_addr #0 {
start:
  %_0 = alloca [8 x i8], align 8
  %self = alloca [8 x i8], align 8
  store ptr %0, ptr %self, align 8
  %1 = load ptr, ptr %self, align 8
  %2 = ptrtoint ptr %1 to i64
  %3 = icmp eq i64 %2, 0
  %_2 = select i1 %3, i64 0, i64 1
  %4 = trunc nuw i64 %_2 to i1
  br i1 %4, label %bb3, label %bb2

bb3:                                              ; preds = %start
  %v = load ptr, ptr %self, align 8
  store ptr %v, ptr %_0, align 8
  br label %bb4

bb2:                                              ; preds = %start
  store ptr null, ptr %_0, align 8
  br label %bb4

bb4:                                              ; preds = %bb3, %bb2
  %5 = load ptr, ptr %_0, align 8
  ret ptr %5

bb1:                                              ; No predecessors!
  unreachable
}

; <core::option::Option<T> as core::ops::try_trait::Try>::branch
; Function Attrs: inlinehint nonlazybind uwtable
define { i64, double } @"_ZN75_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..Try$GT$6branch17h652adaec6ede508cE"(i64 %0, double %1) unnamed_addr #0 {
start:
  %_0 = alloca [16 x i8], align 8
  %self = alloca [16 x i8], align 8
  store i64 %0, ptr %self, align 8
  %2 = getelementptr inbounds i8, ptr %self, i64 8
  store double %1, ptr %2, align 8
  %_2 = load i64, ptr %self, align 8
  %3 = getelementptr inbounds i8, ptr %self, i64 8
  %4 = load double, ptr %3, align 8
  %5 = trunc nuw i64 %_2 to i1
  br i1 %5, label %bb3, label %bb2

bb3:                                              ; preds = %start
  %6 = getelementptr inbounds i8, ptr %self, i64 8
  %v = load double, ptr %6, align 8
  %7 = getelementptr inbounds i8, ptr %_0, i64 8
  store double %v, ptr %7, align 8
  store i64 0, ptr %_0, align 8
  br label %bb4

bb2:                                              ; preds = %start
  store i64 1, ptr %_0, align 8
  br label %bb4

bb4:                                              ; preds = %bb3, %bb2
  %8 = load i64, ptr %_0, align 8
  %9 = getelementptr inbounds i8, ptr %_0, i64 8
  %10 = load double, ptr %9, align 8
  %11 = insertvalue { i64, double } poison, i64 %8, 0
  %12 = insertvalue { i64, double } %11, double %10, 1
  ret { i64, double } %12

bb1:                                              ; No predecessors!
  unreachable
}

; <core::option::Option<T> as core::ops::try_trait::Try>::branch
; Function Attrs: inlinehint nonlazybind uwtable
define align 4 ptr @"_ZN75_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..Try$GT$6branch17hdd2d05d40d701dc3E"(ptr align 4 %0) unnamed_addr #0 {
start:
  %_0 = alloca [8 x i8], align 8
  %self = alloca [8 x i8], align 8
  store ptr %0, ptr %self, align 8
  %1 = load ptr, ptr %self, align 8
  %2 = ptrtoint ptr %1 to i64
  %3 = icmp eq i64 %2, 0
  %_2 = select i1 %3, i64 0, i64 1
  %4 = trunc nuw i64 %_2 to i1
  br i1 %4, label %bb3, label %bb2

bb3:                                              ; preds = %start
  %v = load ptr, ptr %self, align 8
  store ptr %v, ptr %_0, align 8
  br label %bb4

bb2:                                              ; preds = %start
  store ptr null, ptr %_0, align 8
  br label %bb4

bb4:                                              ; preds = %bb3, %bb2
  %5 = load ptr, ptr %_0, align 8
  ret ptr %5

bb1:                                              ; No predecessors!
  unreachable
}

; <core::option::Option<T> as core::ops::try_trait::Try>::branch
; Function Attrs: inlinehint nonlazybind uwtable
define { i32, i32 } @"_ZN75_$LT$core..option..Option$LT$T$GT$$u20$as$u20$core..ops..try_trait..Try$GT$6branch17he30fe4a837f55498E"(i32 %0, i32 %1) unnamed_addr #0 {
start:
  %_0 = alloca [8 x i8], align 4
  %self = alloca [8 x i8], align 4
  store i32 %0, ptr %self, align 4
  %2 = getelementptr inbounds i8, ptr %self, i64 4
  store i32 %1, ptr %2, align 4
  %3 = load i32, ptr %self, align 4
  %4 = getelementptr inbounds i8, ptr %self, i64 4
  %5 = load i32, ptr %4, align 4
  %_2 = zext i32 %3 to i64
  %6 = trunc nuw i64 %_2 to i1
  br i1 %6, label %bb3, label %bb2

bb3:                                              ; preds = %start
  %7 = getelementptr inbounds i8, ptr %self, i64 4
  %v = load i32, ptr %7, align 4
  %8 = getelementptr inbounds i8, ptr %_0, i64 4
  store i32 %v, ptr %8, align 4
  store i32 0, ptr %_0, align 4
  br label %bb4

bb2:                                              ; preds = %start
  store i32 1, ptr %_0, align 4
  br label %bb4

bb4:                                              ; preds = %bb3, %bb2
  %9 = load i32, ptr %_0, align 4
  %10 = getelementptr inbounds i8, ptr %_0, i64 4
  %11 = load i32, ptr %10, align 4
  %12 = insertvalue { i32, i32 } poison, i32 %9, 0
  %13 = insertvalue { i32, i32 } %12, i32 %11, 1
  ret { i32, i32 } %13

bb1:                                              ; No predecessors!
  unreachable
}

; <core::slice::iter::Iter<T> as core::iter::traits::iterator::Iterator>::next
; Function Attrs: inlinehint nonlazybind uwtable
define align 8 ptr @"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17h114cb2d6d795913cE"(ptr align 8 %self) unnamed_addr #0 {
start:
  %_0 = alloca [8 x i8], align 8
  %ptr = load ptr, ptr %self, align 8
  %0 = getelementptr inbounds i8, ptr %self, i64 8
  %end_or_len = load ptr, ptr %0, align 8
  br label %bb4

bb4:                                              ; preds = %start
  %_6 = icmp eq ptr %ptr, %end_or_len
  br i1 %_6, label %bb5, label %bb6

bb6:                                              ; preds = %bb4
  %_16 = getelementptr inbounds nuw double, ptr %ptr, i64 1
  store ptr %_16, ptr %self, align 8
  br label %bb7

bb5:                                              ; preds = %bb4
  store ptr null, ptr %_0, align 8
  br label %bb8

bb7:                                              ; preds = %bb6
  store ptr %ptr, ptr %_0, align 8
  br label %bb8

bb8:                                              ; preds = %bb5, %bb7
  %1 = load ptr, ptr %_0, align 8
  ret ptr %1

bb1:                                              ; No predecessors!
  unreachable

bb2:                                              ; No predecessors!
  unreachable

bb3:                                              ; No predecessors!
  unreachable

bb9:                                              ; No predecessors!
  unreachable

bb10:                                             ; No predecessors!
  unreachable
}

; <core::slice::iter::Iter<T> as core::iter::traits::iterator::Iterator>::next
; Function Attrs: inlinehint nonlazybind uwtable
define align 4 ptr @"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17h2dbbee240920ae10E"(ptr align 8 %self) unnamed_addr #0 {
start:
  %_0 = alloca [8 x i8], align 8
  %ptr = load ptr, ptr %self, align 8
  %0 = getelementptr inbounds i8, ptr %self, i64 8
  %end_or_len = load ptr, ptr %0, align 8
  br label %bb4

bb4:                                              ; preds = %start
  %_6 = icmp eq ptr %ptr, %end_or_len
  br i1 %_6, label %bb5, label %bb6

bb6:                                              ; preds = %bb4
  %_16 = getelementptr inbounds nuw i32, ptr %ptr, i64 1
  store ptr %_16, ptr %self, align 8
  br label %bb7

bb5:                                              ; preds = %bb4
  store ptr null, ptr %_0, align 8
  br label %bb8

bb7:                                              ; preds = %bb6
  store ptr %ptr, ptr %_0, align 8
  br label %bb8

bb8:                                              ; preds = %bb5, %bb7
  %1 = load ptr, ptr %_0, align 8
  ret ptr %1

bb1:                                              ; No predecessors!
  unreachable

bb2:                                              ; No predecessors!
  unreachable

bb3:                                              ; No predecessors!
  unreachable

bb9:                                              ; No predecessors!
  unreachable

bb10:                                             ; No predecessors!
  unreachable
}

; <core::slice::iter::Iter<T> as core::iter::traits::iterator::Iterator>::next
; Function Attrs: inlinehint nonlazybind uwtable
define align 1 ptr @"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17ha2a14aa51a537052E"(ptr align 8 %self) unnamed_addr #0 {
start:
  %_0 = alloca [8 x i8], align 8
  %ptr = load ptr, ptr %self, align 8
  %0 = getelementptr inbounds i8, ptr %self, i64 8
  %end_or_len = load ptr, ptr %0, align 8
  br label %bb4

bb4:                                              ; preds = %start
  %_6 = icmp eq ptr %ptr, %end_or_len
  br i1 %_6, label %bb5, label %bb6

bb6:                                              ; preds = %bb4
  %_16 = getelementptr inbounds nuw i8, ptr %ptr, i64 1
  store ptr %_16, ptr %self, align 8
  br label %bb7

bb5:                                              ; preds = %bb4
  store ptr null, ptr %_0, align 8
  br label %bb8

bb7:                                              ; preds = %bb6
  store ptr %ptr, ptr %_0, align 8
  br label %bb8

bb8:                                              ; preds = %bb5, %bb7
  %1 = load ptr, ptr %_0, align 8
  ret ptr %1

bb1:                                              ; No predecessors!
  unreachable

bb2:                                              ; No predecessors!
  unreachable

bb3:                                              ; No predecessors!
  unreachable

bb9:                                              ; No predecessors!
  unreachable

bb10:                                             ; No predecessors!
  unreachable
}

; core::panicking::panic_const::panic_const_add_overflow
; Function Attrs: cold noinline noreturn nonlazybind uwtable
declare void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_add_overflow(ptr align 8) unnamed_addr #3

attributes #0 = { inlinehint nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { noinline nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #3 = { cold noinline noreturn nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #4 = { inlinehint }
attributes #5 = { noinline noreturn }

!llvm.module.flags = !{!0, !1}
!llvm.ident = !{!2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
