; RUN: irstat %s --passes x86-64 --registers 3 --format szstats --emit -
; None of three registers lasts across the call, so both values go to the stack.

declare i32 @next(i32)

define i32 @sum(i32 %count) {
entry:
  br label %again
again:
  %total = phi i32 [ 0, %entry ], [ %more, %again ]
  %step = call i32 @next(i32 %total)
  %more = add i32 %total, %step
  %done = icmp sge i32 %more, %count
  br i1 %done, label %end, label %again
end:
  ret i32 %more
}
