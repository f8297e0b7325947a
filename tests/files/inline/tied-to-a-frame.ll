; RUN: irstat %s --passes inline --by call
; Each of these would mean something else in the caller.

declare token @llvm.experimental.convergence.entry()
declare i8 @llvm.experimental.deoptimize.i8(...)
declare void @takes(ptr inalloca(i32))

define void @converges() convergent {
  %token = call token @llvm.experimental.convergence.entry()
  ret void
}

define i8 @bails_out() {
  %result = call i8 (...) @llvm.experimental.deoptimize.i8() [ "deopt"() ]
  ret i8 %result
}

define void @builds_arguments() {
  %arguments = alloca inalloca i32
  call void @takes(ptr inalloca(i32) %arguments)
  ret void
}

define void @caller() convergent {
  call void @converges()
  call i8 @bails_out()
  call void @builds_arguments()
  ret void
}
