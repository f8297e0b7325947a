; RUN: irstat %s --passes simplify --emit - --format csv --by counter --filter ^simplify
; The loader may replace a constant, and the address of some globals may be 0.

@exported = constant i8 1
@bound = dso_local constant i8 2
@absolute = external global i8, !absolute_symbol !1

declare void @use(...)

define void @f() {
  %exported = load i8, ptr @exported
  %bound = load i8, ptr @bound
  %absolute = icmp eq ptr @absolute, null
  %plain = icmp eq ptr @bound, null
  call void (...) @use(i8 %exported, i8 %bound, i1 %absolute, i1 %plain)
  ret void
}

define i1 @bare_metal() null_pointer_is_valid {
  %is_first = icmp eq ptr @bound, null
  ret i1 %is_first
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"SemanticInterposition", i32 1}
!1 = !{i64 0, i64 256}
