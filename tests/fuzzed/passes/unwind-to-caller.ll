define void @f() personality ptr @f {
  invoke void @f() to label %end unwind label %pad
pad:
  %p = cleanuppad within none []
  cleanupret from %p unwind to caller
end:
  ret void
}
