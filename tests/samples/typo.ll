define i32 @square(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %a = load i32, ptr %slot
  %b = laod i32, ptr %slot
  %product = mul i32 %a, %b
  ret i32 %product
}

define i32 @main() {
  %result = call i32 @square(i32 3)
  ret i32 %result
}
