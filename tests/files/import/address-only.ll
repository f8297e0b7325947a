; RUN: irstat %s --passes import --import inputs/library.ll --emit - --format csv --by import
; A function is imported for a direct call, and not because its address is taken.

declare i32 @distant(i32)

define ptr @main() {
  ret ptr @distant
}
