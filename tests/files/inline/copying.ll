; RUN: irstat %s --passes inline --emit - --by call

%pair = type { i64, i64 }

declare void @use(ptr)

define internal i32 @clamp(i32 %x, i1 %checks) {
entry:
  br i1 %checks, label %check, label %same
check:
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %zero, label %same
zero:
  ret i32 0
same:
  ret i32 %x
}

define i32 @returns_and_pruning(i32 %x) {
  %a = call i32 @clamp(i32 %x, i1 true)
  %b = call i32 @clamp(i32 %a, i1 false)
  ret i32 %b
}

define internal void @scribble(ptr byval(%pair) align 8 %copy) {
  %local = alloca i32
  call void @use(ptr %local)
  store i64 0, ptr %copy
  ret void
}

define internal void @scratch(i32 %size) alwaysinline {
  %buffer = alloca i8, i32 %size
  call void @use(ptr %buffer)
  ret void
}

define void @stack(ptr %p, i32 %size) {
  call void @scribble(ptr byval(%pair) align 8 %p)
  call void @scratch(i32 %size)
  ret void
}

define internal i32 @apply(ptr %function, i32 %x) {
  %result = call i32 %function(i32 %x)
  ret i32 %result
}

define i32 @twice(i32 %x) {
  %result = shl i32 %x, 1
  ret i32 %result
}

define i32 @exposed() {
  %result = call i32 @apply(ptr @twice, i32 21)
  ret i32 %result
}

define internal void @forever() {
  call void @forever()
  ret void
}

define void @recursion() {
  call void @forever()
  ret void
}
