; RUN: irstat %s --passes x86-32 --emit - --format szstats
; An `i64` takes two registers: the carry goes into the high half, and the result is in edx:eax.

define i64 @sum(i64 %a, i64 %b) {
  %sum = add i64 %a, %b
  ret i64 %sum
}
