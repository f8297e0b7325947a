; RUN: irstat %s --passes simplify --emit - --format csv --by counter --filter ^simplify
; A member is found behind the insertion of another one.

define i32 @first(i32 %x, i32 %y) {
  %half = insertvalue { i32, i32 } poison, i32 %x, 0
  %whole = insertvalue { i32, i32 } %half, i32 %y, 1
  %member = extractvalue { i32, i32 } %whole, 0
  ret i32 %member
}
