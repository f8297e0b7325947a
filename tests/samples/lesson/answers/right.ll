define i32 @twice(i32 %x) {
  %z = add i32 %x, %x
  ret i32 %z
}
