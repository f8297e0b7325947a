; RUN: irstat %s --passes x86-32 --emit - --format szstats
; A value that lives across a call gets a register that callees keep, which the prologue pushes.

declare i32 @next()

define i32 @two_calls() {
  %first = call i32 @next()
  %second = call i32 @next()
  %difference = sub i32 %first, %second
  ret i32 %difference
}
