; RUN: irstat %s --function second
; RUN: irstat %s --function second --passes mem2reg --by opcode
@first = alias void (), ptr @real
@second = internal alias void (), ptr @first
define void @real() {
  ret void
}
