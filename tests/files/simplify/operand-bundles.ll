; RUN: irstat %s --passes simplify --emit - --by counter --filter ^simplify
; An unknown bundle may write memory whatever the callee promises. A `deopt` one only reads.

declare void @pure() nounwind willreturn memory(none)

define void @f(ptr %p) {
  call void @pure() [ "state"(ptr %p) ]
  call void @pure() [ "deopt"(ptr %p) ]
  call void @pure() memory(none) [ "state"(ptr %p) ]
  ret void
}
