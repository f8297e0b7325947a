; RUN: irstat %s --passes mem2reg --emit - --format csv --by counter --filter ^mem2reg
; A load ahead of the only store sees the store of the round before, and at first nothing.

declare i1 @use(i32)

define void @previous(i32 %value) {
entry:
  %slot = alloca i32
  br label %loop
loop:
  %old = load i32, ptr %slot
  %new = add i32 %old, %value
  store i32 %new, ptr %slot
  %again = call i1 @use(i32 %old)
  br i1 %again, label %loop, label %end
end:
  ret void
}
