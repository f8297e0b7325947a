; For a limit of 6, which leaves 4 for callees and 2 for theirs.
source_filename = "library.c"

%state = type { i32, i32 }

@count = internal global i32 0
@pinned = internal global i32 0, section "fixed"

define i32 @outer(ptr %p) #0 {
  %field = getelementptr %state, ptr %p, i32 0, i32 1
  %value = load i32, ptr %field, !note !0
  %result = call i32 @helper(i32 %value)
  ret i32 %result
}

define internal i32 @helper(i32 %x) {
  store i32 %x, ptr @count
  %result = call i32 @distant(i32 %x)
  ret i32 %result
}

define i32 @distant(i32 %x) {
  %a = mul i32 %x, %x
  %b = mul i32 %a, %a
  ret i32 %b
}

define i32 @long(i32 %x) {
  %a = mul i32 %x, %x
  %b = mul i32 %a, %a
  %c = mul i32 %b, %b
  %d = mul i32 %c, %c
  %e = mul i32 %d, %d
  %f = mul i32 %e, %e
  ret i32 %f
}

define void @rare(i32 %x) {
  call void @under_rare(i32 %x)
  ret void
}

define void @under_rare(i32 %x) { store i32 %x, ptr @count  ret void }
define void @barred() noinline { ret void }
define weak void @replaceable() { ret void }
define void @placed() { store i32 1, ptr @pinned  ret void }
define void @only_for_dead_code() { ret void }

attributes #0 = { norecurse }

!0 = !{!"of the library"}
