; RUN: irstat %s --passes inline --emit - --format csv --by call
; A callee has its own calls inlined before it is priced, whatever the order of the text.

define i32 @outer(i32 %x) {
  %result = call i32 @middle(i32 %x)
  ret i32 %result
}

define internal i32 @middle(i32 %x) {
  %result = call i32 @inner(i32 %x)
  ret i32 %result
}

define internal i32 @inner(i32 %x) {
  %result = mul i32 %x, %x
  ret i32 %result
}
