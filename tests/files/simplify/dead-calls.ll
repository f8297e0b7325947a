; RUN: irstat %s --passes simplify --emit - --format csv --by counter --filter ^simplify
; An unused call goes only if it writes nothing, does not throw and is sure to return.

declare i32 @reads() nounwind willreturn memory(read)
declare i32 @writes() nounwind willreturn memory(argmem: write)
declare i32 @may_throw() willreturn memory(none)
declare i32 @may_hang() nounwind memory(none)

define void @unused() {
  %reads = call i32 @reads()
  %writes = call i32 @writes()
  %may_throw = call i32 @may_throw()
  %may_hang = call i32 @may_hang()
  ret void
}
