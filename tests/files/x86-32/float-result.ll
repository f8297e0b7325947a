; RUN: irstat %s --passes x86-32 --emit - --format szstats
; Arithmetic uses SSE2, but cdecl returns a `double` on the x87 stack.

define double @square(double %x) {
  %square = fmul double %x, %x
  ret double %square
}
