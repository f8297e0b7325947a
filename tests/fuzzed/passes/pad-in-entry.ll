define void @slot() {
  %p = alloca i8
  store volatile i8 0, ptr %p
  ret void
}
define void @f() personality ptr @f {
  %e = landingpad i8 cleanup
  call void @slot()
  ret void
}
