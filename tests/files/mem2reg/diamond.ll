; RUN: irstat %s --passes mem2reg --emit - --format csv --by counter --filter ^mem2reg
; Two stores meet at one phi. A slot that is not read after the join needs none.

define i32 @choose(i1 %condition) {
entry:
  %read = alloca i32
  %unread = alloca i32
  br i1 %condition, label %yes, label %no
yes:
  store i32 1, ptr %read
  store i32 1, ptr %unread
  br label %join
no:
  store i32 2, ptr %read
  store i32 2, ptr %unread
  br label %join
join:
  %result = load i32, ptr %read
  ret i32 %result
}
