; What LLVM allows, but clang does not write.

@format = private constant [9 x i8] c"%lld %g\0A\00"
@lanes = global <8 x i1> <i1 1, i1 0, i1 0, i1 1, i1 1, i1 0, i1 0, i1 0>
@odd = global { i24, i100, <3 x i16> } { i24 -2, i100 -633825300114114700748351602687, <3 x i16> splat (i16 9) }
@address = constant ptr inttoptr (i16 -2 to ptr), section ".rodata"

declare i32 @printf(ptr, ...)

define internal void @show(i64 %number, double %float) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %number, double %float)
  ret void
}

define internal void @listed(i32 %count, ...) {
entry:
  %list = alloca [24 x i8], align 8
  call void @llvm.va_start.p0(ptr %list)
  br label %next
next:
  %left = phi i32 [ %count, %entry ], [ %fewer, %next ]
  %narrow = va_arg ptr %list, i32
  %float = va_arg ptr %list, double
  %number = sext i32 %narrow to i64
  call void @show(i64 %number, double %float)
  %fewer = sub i32 %left, 1
  %done = icmp eq i32 %fewer, 0
  br i1 %done, label %end, label %next
end:
  ret void
}

; Its phis take each other's values.
define internal void @rotate(i64 %first, double %float) {
entry:
  br label %next
next:
  %a = phi i64 [ %first, %entry ], [ %b, %next ]
  %b = phi i64 [ 2, %entry ], [ %c, %next ]
  %c = phi i64 [ 3, %entry ], [ %a, %next ]
  %x = phi double [ %float, %entry ], [ %y, %next ]
  %y = phi double [ 0.5, %entry ], [ %x, %next ]
  call void @show(i64 %a, double %x)
  %done = icmp eq i64 %a, 3
  br i1 %done, label %end, label %next
end:
  call void @show(i64 %c, double %y)
  ret void
}

; A loop with two entries, in blocks that come before what leads to them.
define internal i64 @tangled(i1 %which) {
entry:
  br label %start
end:
  ret i64 %tripled
odd:
  %p = phi i64 [ 1, %start ], [ %more, %even ], [ %more, %even ]
  %tripled = mul i64 %p, 3
  %done = icmp ugt i64 %tripled, 10000000000
  br i1 %done, label %end, label %even
unused:
  br label %even
even:
  %q = phi i64 [ 2, %start ], [ %tripled, %odd ], [ 0, %unused ]
  %more = add i64 %q, 1
  br i1 %which, label %odd, label %odd
start:
  br i1 %which, label %odd, label %even
}

define internal fastcc { i32, { i8, double } } @nested({ i8, [2 x i16] } %given) {
  %field = extractvalue { i8, [2 x i16] } %given, 1, 1
  %wide = sext i16 %field to i32
  %result = insertvalue { i32, { i8, double } } { i32 0, { i8, double } { i8 1, double 2.5 } }, i32 %wide, 0
  ret { i32, { i8, double } } %result
}

define i32 @main(i32 %one) {
  call void (i32, ...) @listed(i32 10, i32 1, double 1.5, i32 2, double 2.5, i32 3, double 3.5, i32 4, double 4.5, i32 5, double 5.5, i32 6, double 6.5, i32 7, double 7.5, i32 8, double 8.5, i32 9, double 9.5, i32 -10, double 10.5)
  call void @rotate(i64 1, double 1.0)
  %left = call i64 @tangled(i1 true)
  %right = call i64 @tangled(i1 false)
  call void @show(i64 %left, double 0.0)
  call void @show(i64 %right, double 0.0)

  %whole = call fastcc { i32, { i8, double } } @nested({ i8, [2 x i16] } { i8 1, [2 x i16] [i16 2, i16 -3] })
  %first = extractvalue { i32, { i8, double } } %whole, 0
  %last = extractvalue { i32, { i8, double } } %whole, 1, 1
  %number = sext i32 %first to i64
  call void @show(i64 %number, double %last)

  %pointer = load volatile ptr, ptr @address
  %address = ptrtoint ptr %pointer to i64
  call void @show(i64 %address, double 0.0)

  %mask = load <8 x i1>, ptr @lanes
  %changed = insertelement <8 x i1> %mask, i1 true, i32 %one
  %byte = bitcast <8 x i1> %changed to i8
  %bits = zext i8 %byte to i64
  %picked = select <8 x i1> %changed, <8 x double> splat (double 1.5), <8 x double> splat (double 100.0)
  %sum = call double @llvm.vector.reduce.fadd.v8f64(double 0.0, <8 x double> %picked)
  call void @show(i64 %bits, double %sum)

  %fields = load { i24, i100, <3 x i16> }, ptr @odd
  %huge = extractvalue { i24, i100, <3 x i16> } %fields, 1
  %triple = extractvalue { i24, i100, <3 x i16> } %fields, 2
  %top = ashr i100 %huge, 40
  %high = trunc i100 %top to i64
  %joined = bitcast <3 x i16> %triple to i48
  %order = call i8 @llvm.scmp.i8.i48(i48 %joined, i48 -1)
  %float = sitofp i8 %order to double
  %larger = call double @llvm.maximum.f64(double %float, double -0.0)
  call void @show(i64 %high, double %larger)
  ret i32 0
}
