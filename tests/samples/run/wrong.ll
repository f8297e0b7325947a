define i32 @square(i32 %x) {
  %product = add i32 %x, %x
  ret i32 %product
}

define i32 @main() {
  %result = call i32 @square(i32 3)
  ret i32 %result
}
