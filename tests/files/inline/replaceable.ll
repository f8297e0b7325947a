; RUN: irstat %s --passes inline --by call
; With this module flag, only what is local to the library is sure to be the code that runs.

define void @exported() {
  ret void
}

define dso_local void @bound() {
  ret void
}

define protected void @protected() {
  ret void
}

define dso_local void @patched() "loader-replaceable" {
  ret void
}

define void @caller() {
  call void @exported()
  call void @bound()
  call void @protected()
  call void @patched()
  ret void
}

!llvm.module.flags = !{!0, !1}
!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 1, !"SemanticInterposition", i32 1}
