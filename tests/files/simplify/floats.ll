; RUN: irstat %s --passes simplify --emit - --format csv --by counter --filter ^simplify
; Only -0.0 is neutral in a sum, and only 0.0 in a difference. A NaN is never folded.

define double @neutral(double %x) {
  %sum = fadd double %x, -0.0
  %difference = fsub double %sum, 0.0
  %product = fmul double 1.0, %difference
  %quotient = fdiv double %product, 1.0
  ret double %quotient
}

define double @not_neutral(double %x) {
  %difference = fsub double %x, -0.0
  %reciprocal = fdiv double 1.0, %difference
  ret double %reciprocal
}

define double @not_a_number() {
  %quotient = fdiv double 0.0, 0.0
  ret double %quotient
}
