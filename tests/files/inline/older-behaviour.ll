; RUN: irstat %s --inline-threshold 40 --by counter --filter ^inline
; RUN: irstat %s --inline-threshold 40 --inline-deferral --inline-delete-dead-calls --inline-merge-allocas --emit - --by counter --filter ^inline

; What only the options for LLVM's older behaviour change, at a threshold of 40.
declare void @use(ptr)

define i32 @pure(i32 %x) noinline nounwind willreturn memory(none) {
  ret i32 %x
}

define internal void @buffered() alwaysinline {
  %buffer = alloca [64 x i8]
  call void @use(ptr %buffer)
  ret void
}

define void @leaf(ptr %p) {
  call void @use(ptr %p)
  call void @use(ptr %p)
  store volatile i8 0, ptr %p
  store volatile i8 0, ptr %p
  store volatile i8 0, ptr %p
  store volatile i8 0, ptr %p
  ret void
}

; With @leaf in it, this is too costly for its own caller.
define linkonce_odr void @middle(ptr %p) {
  call void @leaf(ptr %p)
  call void @use(ptr %p)
  ret void
}

define void @top(ptr %p) {
  %unused = call i32 @pure(i32 1)
  call void @buffered()
  call void @buffered()
  call void @middle(ptr %p)
  ret void
}
