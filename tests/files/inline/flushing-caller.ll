; RUN: irstat %s --passes inline --emit - --by call
; A callee that suits any treatment of denormals is folded by that of its caller.

define internal double @halve(double %x) "denormal-fp-math"="dynamic" {
  %result = fmul double %x, 5.000000e-01
  ret double %result
}

define internal void @exact() {
  ret void
}

define double @flushes() "denormal-fp-math"="positive-zero" {
  call void @exact()
  %result = call double @halve(double 0x0010000000000000)
  ret double %result
}

define double @keeps() {
  %result = call double @halve(double 0x0010000000000000)
  ret double %result
}
