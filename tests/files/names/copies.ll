; A name means all its copies and overloads, and a near one is suggested.
; RUN: irstat %s --function math::largest --by function
; RUN: irstat %s --function math::clamp --by function
; RUN: irstat %s --function math::largets

define i32 @_ZN4math7largestIiEET_S1_S1_(i32 %a, i32 %b) {
  %max = call i32 @llvm.smax.i32(i32 %a, i32 %b)
  ret i32 %max
}

define float @_ZN4math7largestIfEET_S1_S1_(float %a, float %b) {
  %less = fcmp olt float %a, %b
  %max = select i1 %less, float %b, float %a
  ret float %max
}

define i32 @_ZN4math5clampEi(i32 %a) {
  ret i32 %a
}
