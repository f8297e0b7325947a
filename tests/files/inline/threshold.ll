; RUN: irstat %s --passes inline --inline-threshold 20 --emit - --format csv --by call
; RUN: irstat %s --passes inline --inline-threshold 21 --emit - --format csv --by call
; The call is left at one below the threshold that "passes at" names, and inlined at that one.

declare void @work()

define void @callee() {
  call void @work()
  call void @work()
  ret void
}

define void @caller() {
  call void @callee()
  ret void
}
