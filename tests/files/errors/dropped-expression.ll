; RUN: irstat %s --passes simplify --by step
; No instruction can stand in an initializer.

@weak = extern_weak global i8
@is_linked = constant i1 icmp ne (ptr @weak, ptr null)
