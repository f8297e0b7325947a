; RUN: irstat %s --passes x86-64 --emit - --format szstats
; Six integers come in registers and the seventh on the stack, where reading it is a fill.

define i64 @first_and_last(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f, i64 %g) {
  %sum = add i64 %a, %g
  ret i64 %sum
}
