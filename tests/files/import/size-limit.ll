; RUN: irstat %s --passes import --import inputs/library.ll --import-instr-limit 2 --emit - --format csv --by import
; RUN: irstat %s --passes import --import inputs/library.ll --import-instr-limit 3 --emit - --format csv --by import
; @distant has three instructions, and a function that is just at the limit is imported.

declare i32 @distant(i32)

define i32 @main(i32 %x) {
  %result = call i32 @distant(i32 %x)
  ret i32 %result
}
