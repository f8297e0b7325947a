; ModuleID = 'shapes.cpp'
source_filename = "shapes.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%"struct.util::Stack" = type <{ [16 x double], i32, [4 x i8] }>
%"struct.util::Stack.0" = type { [16 x i32], i32 }
%"struct.util::Full" = type { i8 }

$_ZN4util5StackIdLi16EEC2Ev = comdat any

$_ZN4util5StackIiLi16EEC2Ev = comdat any

$_ZN4util5StackIdLi16EE4pushEd = comdat any

$_ZN4util5StackIiLi16EE4pushEi = comdat any

$_ZNK4util5StackIdLi16EE3sumEv = comdat any

$_ZNK4util5StackIiLi16EE3sumEv = comdat any

$_ZTIN4util4FullE = comdat any

$_ZTSN4util4FullE = comdat any

@_ZTIN4util4FullE = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTSN4util4FullE }, comdat, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = external global [0 x ptr]
@_ZTSN4util4FullE = linkonce_odr dso_local constant [13 x i8] c"N4util4FullE\00", comdat, align 1

; Function Attrs: mustprogress noinline optnone uwtable
define dso_local noundef double @_ZN6shapes15area_per_cornerEPKPKNS_5ShapeEi(ptr noundef %shapes, i32 noundef %count) #0 personality ptr @__gxx_personality_v0 {
entry:
  %retval = alloca double, align 8
  %shapes.addr = alloca ptr, align 8
  %count.addr = alloca i32, align 4
  %areas = alloca %"struct.util::Stack", align 8
  %corners = alloca %"struct.util::Stack.0", align 4
  %at = alloca i32, align 4
  %exn.slot = alloca ptr, align 8
  %ehselector.slot = alloca i32, align 4
  %0 = alloca %"struct.util::Full", align 1
  store ptr %shapes, ptr %shapes.addr, align 8
  store i32 %count, ptr %count.addr, align 4
  call void @_ZN4util5StackIdLi16EEC2Ev(ptr noundef nonnull align 8 dereferenceable(132) %areas) #3
  call void @_ZN4util5StackIiLi16EEC2Ev(ptr noundef nonnull align 4 dereferenceable(68) %corners) #3
  store i32 0, ptr %at, align 4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i32, ptr %at, align 4
  %2 = load i32, ptr %count.addr, align 4
  %cmp = icmp slt i32 %1, %2
  br i1 %cmp, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %3 = load ptr, ptr %shapes.addr, align 8
  %4 = load i32, ptr %at, align 4
  %idxprom = sext i32 %4 to i64
  %arrayidx = getelementptr inbounds ptr, ptr %3, i64 %idxprom
  %5 = load ptr, ptr %arrayidx, align 8
  %vtable = load ptr, ptr %5, align 8
  %vfn = getelementptr inbounds ptr, ptr %vtable, i64 0
  %6 = load ptr, ptr %vfn, align 8
  %call = invoke noundef double %6(ptr noundef nonnull align 8 dereferenceable(8) %5)
          to label %invoke.cont unwind label %lpad

invoke.cont:                                      ; preds = %for.body
  invoke void @_ZN4util5StackIdLi16EE4pushEd(ptr noundef nonnull align 8 dereferenceable(132) %areas, double noundef %call)
          to label %invoke.cont1 unwind label %lpad

invoke.cont1:                                     ; preds = %invoke.cont
  %7 = load ptr, ptr %shapes.addr, align 8
  %8 = load i32, ptr %at, align 4
  %idxprom2 = sext i32 %8 to i64
  %arrayidx3 = getelementptr inbounds ptr, ptr %7, i64 %idxprom2
  %9 = load ptr, ptr %arrayidx3, align 8
  %vtable4 = load ptr, ptr %9, align 8
  %vfn5 = getelementptr inbounds ptr, ptr %vtable4, i64 1
  %10 = load ptr, ptr %vfn5, align 8
  %call7 = invoke noundef i32 %10(ptr noundef nonnull align 8 dereferenceable(8) %9)
          to label %invoke.cont6 unwind label %lpad

invoke.cont6:                                     ; preds = %invoke.cont1
  invoke void @_ZN4util5StackIiLi16EE4pushEi(ptr noundef nonnull align 4 dereferenceable(68) %corners, i32 noundef %call7)
          to label %invoke.cont8 unwind label %lpad

invoke.cont8:                                     ; preds = %invoke.cont6
  br label %for.inc

for.inc:                                          ; preds = %invoke.cont8
  %11 = load i32, ptr %at, align 4
  %inc = add nsw i32 %11, 1
  store i32 %inc, ptr %at, align 4
  br label %for.cond, !llvm.loop !6

lpad:                                             ; preds = %invoke.cont6, %invoke.cont1, %invoke.cont, %for.body
  %12 = landingpad { ptr, i32 }
          catch ptr @_ZTIN4util4FullE
  %13 = extractvalue { ptr, i32 } %12, 0
  store ptr %13, ptr %exn.slot, align 8
  %14 = extractvalue { ptr, i32 } %12, 1
  store i32 %14, ptr %ehselector.slot, align 4
  br label %catch.dispatch

catch.dispatch:                                   ; preds = %lpad
  %sel = load i32, ptr %ehselector.slot, align 4
  %15 = call i32 @llvm.eh.typeid.for.p0(ptr @_ZTIN4util4FullE) #3
  %matches = icmp eq i32 %sel, %15
  br i1 %matches, label %catch, label %eh.resume

catch:                                            ; preds = %catch.dispatch
  %exn = load ptr, ptr %exn.slot, align 8
  %16 = call ptr @__cxa_begin_catch(ptr %exn) #3
  store double -1.000000e+00, ptr %retval, align 8
  call void @__cxa_end_catch()
  br label %return

for.end:                                          ; preds = %for.cond
  br label %try.cont

try.cont:                                         ; preds = %for.end
  %call9 = call noundef double @_ZNK4util5StackIdLi16EE3sumEv(ptr noundef nonnull align 8 dereferenceable(132) %areas)
  %call10 = call noundef i32 @_ZNK4util5StackIiLi16EE3sumEv(ptr noundef nonnull align 4 dereferenceable(68) %corners)
  %conv = sitofp i32 %call10 to double
  %div = fdiv double %call9, %conv
  store double %div, ptr %retval, align 8
  br label %return

return:                                           ; preds = %try.cont, %catch
  %17 = load double, ptr %retval, align 8
  ret double %17

eh.resume:                                        ; preds = %catch.dispatch
  %exn11 = load ptr, ptr %exn.slot, align 8
  %sel12 = load i32, ptr %ehselector.slot, align 4
  %lpad.val = insertvalue { ptr, i32 } poison, ptr %exn11, 0
  %lpad.val13 = insertvalue { ptr, i32 } %lpad.val, i32 %sel12, 1
  resume { ptr, i32 } %lpad.val13
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN4util5StackIdLi16EEC2Ev(ptr noundef nonnull align 8 dereferenceable(132) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %size = getelementptr inbounds nuw %"struct.util::Stack", ptr %this1, i32 0, i32 1
  store i32 0, ptr %size, align 8
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN4util5StackIiLi16EEC2Ev(ptr noundef nonnull align 4 dereferenceable(68) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %size = getelementptr inbounds nuw %"struct.util::Stack.0", ptr %this1, i32 0, i32 1
  store i32 0, ptr %size, align 4
  ret void
}

; Function Attrs: mustprogress noinline optnone uwtable
define linkonce_odr dso_local void @_ZN4util5StackIdLi16EE4pushEd(ptr noundef nonnull align 8 dereferenceable(132) %this, double noundef %item) #0 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  %item.addr = alloca double, align 8
  store ptr %this, ptr %this.addr, align 8
  store double %item, ptr %item.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %size = getelementptr inbounds nuw %"struct.util::Stack", ptr %this1, i32 0, i32 1
  %0 = load i32, ptr %size, align 8
  %cmp = icmp eq i32 %0, 16
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %exception = call ptr @__cxa_allocate_exception(i64 1) #3
  call void @__cxa_throw(ptr %exception, ptr @_ZTIN4util4FullE, ptr null) #4
  unreachable

if.end:                                           ; preds = %entry
  %1 = load double, ptr %item.addr, align 8
  %items = getelementptr inbounds nuw %"struct.util::Stack", ptr %this1, i32 0, i32 0
  %size2 = getelementptr inbounds nuw %"struct.util::Stack", ptr %this1, i32 0, i32 1
  %2 = load i32, ptr %size2, align 8
  %inc = add nsw i32 %2, 1
  store i32 %inc, ptr %size2, align 8
  %idxprom = sext i32 %2 to i64
  %arrayidx = getelementptr inbounds [16 x double], ptr %items, i64 0, i64 %idxprom
  store double %1, ptr %arrayidx, align 8
  ret void
}

declare i32 @__gxx_personality_v0(...)

; Function Attrs: mustprogress noinline optnone uwtable
define linkonce_odr dso_local void @_ZN4util5StackIiLi16EE4pushEi(ptr noundef nonnull align 4 dereferenceable(68) %this, i32 noundef %item) #0 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  %item.addr = alloca i32, align 4
  store ptr %this, ptr %this.addr, align 8
  store i32 %item, ptr %item.addr, align 4
  %this1 = load ptr, ptr %this.addr, align 8
  %size = getelementptr inbounds nuw %"struct.util::Stack.0", ptr %this1, i32 0, i32 1
  %0 = load i32, ptr %size, align 4
  %cmp = icmp eq i32 %0, 16
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %exception = call ptr @__cxa_allocate_exception(i64 1) #3
  call void @__cxa_throw(ptr %exception, ptr @_ZTIN4util4FullE, ptr null) #4
  unreachable

if.end:                                           ; preds = %entry
  %1 = load i32, ptr %item.addr, align 4
  %items = getelementptr inbounds nuw %"struct.util::Stack.0", ptr %this1, i32 0, i32 0
  %size2 = getelementptr inbounds nuw %"struct.util::Stack.0", ptr %this1, i32 0, i32 1
  %2 = load i32, ptr %size2, align 4
  %inc = add nsw i32 %2, 1
  store i32 %inc, ptr %size2, align 4
  %idxprom = sext i32 %2 to i64
  %arrayidx = getelementptr inbounds [16 x i32], ptr %items, i64 0, i64 %idxprom
  store i32 %1, ptr %arrayidx, align 4
  ret void
}

; Function Attrs: nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #2

declare ptr @__cxa_begin_catch(ptr)

declare void @__cxa_end_catch()

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef double @_ZNK4util5StackIdLi16EE3sumEv(ptr noundef nonnull align 8 dereferenceable(132) %this) #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  %total = alloca double, align 8
  %at = alloca i32, align 4
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  store double 0.000000e+00, ptr %total, align 8
  store i32 0, ptr %at, align 4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %at, align 4
  %size = getelementptr inbounds nuw %"struct.util::Stack", ptr %this1, i32 0, i32 1
  %1 = load i32, ptr %size, align 8
  %cmp = icmp slt i32 %0, %1
  br i1 %cmp, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %items = getelementptr inbounds nuw %"struct.util::Stack", ptr %this1, i32 0, i32 0
  %2 = load i32, ptr %at, align 4
  %idxprom = sext i32 %2 to i64
  %arrayidx = getelementptr inbounds [16 x double], ptr %items, i64 0, i64 %idxprom
  %3 = load double, ptr %arrayidx, align 8
  %4 = load double, ptr %total, align 8
  %add = fadd double %4, %3
  store double %add, ptr %total, align 8
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %5 = load i32, ptr %at, align 4
  %inc = add nsw i32 %5, 1
  store i32 %inc, ptr %at, align 4
  br label %for.cond, !llvm.loop !8

for.end:                                          ; preds = %for.cond
  %6 = load double, ptr %total, align 8
  ret double %6
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef i32 @_ZNK4util5StackIiLi16EE3sumEv(ptr noundef nonnull align 4 dereferenceable(68) %this) #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  %total = alloca i32, align 4
  %at = alloca i32, align 4
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  store i32 0, ptr %total, align 4
  store i32 0, ptr %at, align 4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %at, align 4
  %size = getelementptr inbounds nuw %"struct.util::Stack.0", ptr %this1, i32 0, i32 1
  %1 = load i32, ptr %size, align 4
  %cmp = icmp slt i32 %0, %1
  br i1 %cmp, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %items = getelementptr inbounds nuw %"struct.util::Stack.0", ptr %this1, i32 0, i32 0
  %2 = load i32, ptr %at, align 4
  %idxprom = sext i32 %2 to i64
  %arrayidx = getelementptr inbounds [16 x i32], ptr %items, i64 0, i64 %idxprom
  %3 = load i32, ptr %arrayidx, align 4
  %4 = load i32, ptr %total, align 4
  %add = add nsw i32 %4, %3
  store i32 %add, ptr %total, align 4
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %5 = load i32, ptr %at, align 4
  %inc = add nsw i32 %5, 1
  store i32 %inc, ptr %at, align 4
  br label %for.cond, !llvm.loop !9

for.end:                                          ; preds = %for.cond
  %6 = load i32, ptr %total, align 4
  ret i32 %6
}

declare ptr @__cxa_allocate_exception(i64)

declare void @__cxa_throw(ptr, ptr, ptr)

attributes #0 = { mustprogress noinline optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind memory(none) }
attributes #3 = { nounwind }
attributes #4 = { noreturn }

!llvm.module.flags = !{!0, !1, !2, !3, !4}
!llvm.ident = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.mustprogress"}
!8 = distinct !{!8, !7}
!9 = distinct !{!9, !7}
