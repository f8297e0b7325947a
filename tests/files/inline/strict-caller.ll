; RUN: irstat %s --passes inline --emit - --by call
; A `strictfp` function has no plain arithmetic, and marks each of its calls.

declare void @other()

define internal double @half(double %x) {
  %result = fmul double %x, 5.000000e-01
  ret double %result
}

define internal void @forwards() {
  call void @other()
  ret void
}

define double @caller(double %x) strictfp {
  call void @forwards() strictfp
  %result = call double @half(double %x) strictfp
  ret double %result
}
