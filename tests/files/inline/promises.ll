; RUN: irstat %s --passes inline --emit -

; A `noalias` parameter becomes a scope, a call's promises reach the calls in the copy, and its `deopt`
; state goes before theirs.

declare ptr @make(ptr)
declare void @poll()

define internal void @move(ptr noalias %to, ptr noalias %from) {
  %value = load i32, ptr %from
  store i32 %value, ptr %to
  ret void
}

define internal ptr @wrap(ptr %seed) {
  %made = call ptr @make(ptr %seed)
  ret ptr %made
}

define internal void @wait() {
  call void @poll() [ "deopt"(i32 2) ]
  ret void
}

define ptr @caller(ptr %left, ptr %right) {
  call void @move(ptr %left, ptr %right)
  call void @move(ptr %right, ptr %left)
  call void @wait() [ "deopt"(i32 1) ]
  call void @wait() [ "unknown"() ]
  %made = call nonnull ptr @wrap(ptr readonly dereferenceable(8) %left)
  ret ptr %made
}
