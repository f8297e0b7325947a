define i32 @gone(i32 %x) {
  %v0 = add i32 %x, 0
  ret i32 %x
}
