; RUN: irstat %s --passes x86-64 --x86-opt 2 --emit - --format szstats
; RUN: irstat %s --passes x86-64 --x86-opt m1 --emit - --format szstats
; Level 2 folds the address and the load into the addition. Level m1 gives each value a slot.

define i32 @add_element(i32 %sum, ptr %array, i64 %index) {
  %address = getelementptr i32, ptr %array, i64 %index
  %element = load i32, ptr %address
  %result = add i32 %sum, %element
  ret i32 %result
}
