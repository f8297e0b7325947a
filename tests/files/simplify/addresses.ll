; RUN: irstat %s --passes simplify --emit - --format csv --by counter --filter ^simplify
; A weak symbol may be null, and only a constant that the linker cannot replace can be read.

@fixed = constant i32 7
@replaceable = weak constant i32 7
@variable = global i32 7
@optional = extern_weak global i32

declare void @use(...)

define void @comparisons() {
  %slot = alloca i32
  %local = icmp eq ptr %slot, null
  %defined = icmp eq ptr @variable, null
  %weak = icmp eq ptr @optional, null
  call void (...) @use(i1 %local, i1 %defined, i1 %weak)
  ret void
}

define void @loads() {
  %fixed = load i32, ptr @fixed
  %replaceable = load i32, ptr @replaceable
  %variable = load i32, ptr @variable
  call void (...) @use(i32 %fixed, i32 %replaceable, i32 %variable)
  ret void
}
