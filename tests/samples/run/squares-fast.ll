define i32 @square(i32 %x) {
  %z = mul i32 %x, %x
  ret i32 %z
}
