; A callee that has no body, and one that is misspelt, each get a reason.
; RUN: irstat %s --callee elsewhere
; RUN: irstat %s --callee elsewere

declare void @elsewhere()

define void @caller() {
  call void @elsewhere()
  ret void
}
