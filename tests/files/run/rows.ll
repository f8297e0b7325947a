; RUN: irstat run %s --call sum(10)
; RUN: irstat run %s --call sum(10) --by function --passes inline
; RUN: irstat run %s --call sum(10) --by loop
; RUN: irstat run %s --call sum(10) --by block --format csv
; RUN: irstat run %s --call sum(10) --by step --passes inline,simplify
; RUN: irstat run %s --call sum(10) --format stats
; RUN: irstat run %s --call sum(10) --budget inputs/executed.toml -n 0
; RUN: irstat %s --by loop

define i32 @square(i32 %x) {
  %product = mul i32 %x, %x
  ret i32 %product
}

define i32 @sum(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %term = call i32 @square(i32 %i)
  %more = add i32 %sum, %term
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}
