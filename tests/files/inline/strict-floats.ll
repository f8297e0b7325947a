; RUN: irstat %s --passes inline --by call
; `"no-builtins"` covers the builtins that a callee rules out, and does not stand for `strictfp`.

define void @strict() strictfp {
  ret void
}

define void @without_memcpy() "no-builtin-memcpy" {
  ret void
}

define void @caller() "no-builtins" {
  call void @strict()
  call void @without_memcpy()
  ret void
}
