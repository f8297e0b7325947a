; RUN: irstat %s --passes mem2reg --emit - --format csv --by counter --filter ^mem2reg
; A phi has an entry for each edge, even where two come from one block.

define i32 @classify(i32 %key) {
entry:
  %slot = alloca i32
  store i32 1, ptr %slot
  switch i32 %key, label %other [ i32 0, label %join
                                  i32 1, label %join ]
other:
  store i32 2, ptr %slot
  br label %join
join:
  %result = load i32, ptr %slot
  ret i32 %result
}
