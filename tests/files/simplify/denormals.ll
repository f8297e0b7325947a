; RUN: irstat %s --passes simplify --emit - --format csv --by counter --filter ^simplify
; This function flushes `float` and not `double`. A change of sign is no arithmetic.

declare void @use(...)

define void @f(float %x, double %y) "denormal-fp-math-f32"="preserve-sign" {
  %result = fdiv float 0x3810000000000000, 4.0
  %operand = fmul float 0x3800000000000000, 4.0
  %compared = fcmp oeq float 0x3800000000000000, 0.0
  %widened = fpext float 0x3800000000000000 to double
  %narrowed = fptrunc double 0x3800000000000000 to float
  %same = fmul float %x, 1.0
  call void (...) @use(float %result, float %operand, i1 %compared, double %widened, float %narrowed, float %same)

  %negated = fneg float 0x3800000000000000
  %normal = fadd float 1.0, 2.0
  %double = fdiv double 0x0010000000000000, 4.0
  %same_double = fmul double %y, 1.0
  call void (...) @use(float %negated, float %normal, double %double, double %same_double)
  ret void
}
