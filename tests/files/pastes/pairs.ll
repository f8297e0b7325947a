; RUN: irstat diff %s
; RUN: irstat diff %s --function tgt_b
define i8 @src(i8 %x) {
  %y = mul i8 %x, 2
  ret i8 %y
}
define i8 @src_b(i8 %x) {
  %y = add i8 %x, 0
  ret i8 %y
}
define i8 @tgt(i8 %x) {
  %y = shl i8 %x, 1
  ret i8 %y
}
define i8 @tgt_b(i8 %x) {
  ret i8 %x
}
