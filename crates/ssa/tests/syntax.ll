source_filename = "syntax.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%node = type { i32, ptr, [2 x <4 x float>] }
%"packed one" = type <{ i8, i64 }>
%hidden = type opaque

module asm "nop"
$group = comdat any

@text = private unnamed_addr constant [5 x i8] c"a\22\\\0A\00", align 1
@"odd name" = thread_local(initialexec) global %"packed one" <{ i8 -1, i64 9223372036854775807 }>, section "data"
@numbers = global { float, double, double, x86_fp80, i128, i256 } { float 1.500000e+00, double 0x3FD5555555555555, double -0.000000e+00, x86_fp80 0xK3FFF8000000000000000, i128 -170141183460469231731687303715884105728, i256 -1 }
@lanes = global <4 x i32> splat (i32 7)
@inside = global i64 ptrtoint (ptr getelementptr inbounds ([5 x i8], ptr @text, i64 0, i64 2) to i64)
@label = global ptr blockaddress(@control, %done)
@foreign = external addrspace(1) global %hidden
@other = alias i32 (i32, ptr), ptr @control

declare i32 @printf(ptr noundef, ...) #0

declare i32 @personality(...)

define linkonce_odr fastcc zeroext i1 @arithmetic(i32 %0, <2 x double> %v) comdat($group) {
  %2 = add nuw nsw i32 %0, -1
  %3 = udiv exact i32 %2, 3
  %4 = or disjoint i32 %3, 8
  %5 = zext nneg i32 %4 to i64
  %6 = fmul nnan contract <2 x double> %v, <double 2.000000e+00, double poison>
  %7 = shufflevector <2 x double> %6, <2 x double> undef, <4 x i32> zeroinitializer
  %8 = extractelement <4 x double> %7, i64 %5
  %9 = fneg double %8
  %10 = fcmp ult double %9, 1.000000e-01
  %11 = insertvalue { i1, [2 x i1] } poison, i1 %10, 1, 0
  %12 = extractvalue { i1, [2 x i1] } %11, 1, 0
  %13 = icmp samesign sge i32 %0, 0
  %14 = select i1 %12, i1 %13, i1 true
  %15 = freeze i1 %14
  ret i1 %15
}

define void @memory(ptr byval(%node) align 16 %p, i32 %n) {
  %many = alloca i8, i32 %n, align 16
  %field = getelementptr inbounds nuw %node, ptr %p, i64 0, i32 1
  %next = load atomic volatile ptr, ptr %field syncscope("singlethread") acquire, align 8
  store ptr null, ptr %next, align 8, !nontemporal !0
  %pair = cmpxchg weak ptr %p, i32 0, i32 1 acq_rel monotonic, align 4
  %old = atomicrmw umax ptr %p, i32 %n seq_cst, align 4
  fence release
  %argument = va_arg ptr %many, i32
  ret void
}

define i32 @control(i32 %x, ptr %target) personality ptr @personality {
entry:
  %written = tail call i32 (ptr, ...) @printf(ptr nonnull @text, i32 %x) #0 [ "deopt"(i32 1) ]
  call void asm sideeffect "nop", "~{memory}"()
  switch i32 %x, label %call [
    i32 1, label %jump
    i32 2, label %"no way"
  ]

call:
  %result = invoke i32 %target()
          to label %done unwind label %pad

jump:
  indirectbr ptr %target, [label %done]

"no way":
  unreachable

pad:
  %exception = landingpad { ptr, i32 }
          cleanup
          catch ptr null
          filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %exception

done:
  %merged = phi i32 [ %result, %call ], [ %written, %jump ]
  ret i32 %merged
}

attributes #0 = { nounwind memory(argmem: read) "target-cpu"="x86-64" }

!named = !{!0}

!0 = !{i32 1}
