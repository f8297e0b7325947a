; RUN: irstat %s --passes mem2reg --emit - --format csv --by counter --filter ^mem2reg
; A struct is promoted if it is only moved whole, and stays if one of its fields is addressed.

define { i8, i32 } @whole({ i8, i32 } %pair) {
  %slot = alloca { i8, i32 }
  store { i8, i32 } %pair, ptr %slot
  %result = load { i8, i32 }, ptr %slot
  ret { i8, i32 } %result
}

define i32 @by_field(i32 %value) {
  %slot = alloca { i8, i32 }
  %field = getelementptr { i8, i32 }, ptr %slot, i32 0, i32 1
  store i32 %value, ptr %field
  %result = load i32, ptr %field
  ret i32 %result
}
