; The minimum and the maximum of each pair of special numbers, bit for bit.

@format = private constant [6 x i8] c"%llx\0A\00"
; Both zeros, both ones, both infinities, a quiet NaN and a signalling one.
@doubles = global [8 x i64] [i64 0, i64 u0x8000000000000000, i64 u0x3FF0000000000000, i64 u0xBFF0000000000000,
                             i64 u0x7FF0000000000000, i64 u0xFFF0000000000000, i64 u0x7FF8000000000000, i64 u0x7FF0000000000001]
@floats = global [8 x i32] [i32 0, i32 u0x80000000, i32 u0x3F800000, i32 u0xBF800000,
                            i32 u0x7F800000, i32 u0xFF800000, i32 u0x7FC00000, i32 u0x7F800001]

declare i32 @printf(ptr, ...)

; Which NaN comes out is not fixed.
define internal void @show(double %value) {
  %bits = bitcast double %value to i64
  %is_nan = fcmp uno double %value, 0.0
  %shown = select i1 %is_nan, i64 -1, i64 %bits
  call i32 (ptr, ...) @printf(ptr @format, i64 %shown)
  ret void
}

define internal void @on_doubles(i32 %first, i32 %second) {
  %from_left = getelementptr double, ptr @doubles, i32 %first
  %from_right = getelementptr double, ptr @doubles, i32 %second
  %left = load double, ptr %from_left
  %right = load double, ptr %from_right
  %least_number = call double @llvm.minimumnum.f64(double %left, double %right)
  call void @show(double %least_number)
  %greatest_number = call double @llvm.maximumnum.f64(double %left, double %right)
  call void @show(double %greatest_number)
  %least = call double @llvm.minimum.f64(double %left, double %right)
  call void @show(double %least)
  %greatest = call double @llvm.maximum.f64(double %left, double %right)
  call void @show(double %greatest)

  %slot = alloca double
  store double 0.5, ptr %slot
  %ordinary = fcmp ord double %left, 0.0
  %operand = select i1 %ordinary, double %left, double 0x7FF8000000000000
  atomicrmw fmax ptr %slot, double %operand seq_cst
  %stored = load double, ptr %slot
  %clamped = call double @llvm.minnum.f64(double %operand, double %stored)
  call void @show(double %stored)
  call void @show(double %clamped)

  %canonical = call double @llvm.canonicalize.f64(double %left)
  %bits = bitcast double %canonical to i64
  call i32 (ptr, ...) @printf(ptr @format, i64 %bits)
  ret void
}

define internal void @on_floats(i32 %first, i32 %second) {
  %from_left = getelementptr float, ptr @floats, i32 %first
  %from_right = getelementptr float, ptr @floats, i32 %second
  %left = load float, ptr %from_left
  %right = load float, ptr %from_right
  %least = call float @llvm.minimumnum.f32(float %left, float %right)
  %greatest = call float @llvm.maximumnum.f32(float %least, float -0.0)
  %wide_least = fpext float %least to double
  %wide_greatest = fpext float %greatest to double
  call void @show(double %wide_least)
  call void @show(double %wide_greatest)
  ret void
}

define i32 @main() {
entry:
  br label %next
next:
  %pair = phi i32 [ 0, %entry ], [ %following, %next ]
  %first = udiv i32 %pair, 8
  %second = urem i32 %pair, 8
  call void @on_doubles(i32 %first, i32 %second)
  call void @on_floats(i32 %first, i32 %second)
  %following = add i32 %pair, 1
  %is_done = icmp eq i32 %following, 64
  br i1 %is_done, label %end, label %next
end:
  ret i32 0
}
