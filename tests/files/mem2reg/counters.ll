; RUN: irstat %s --passes mem2reg --emit - --by counter --filter ^mem2reg
; RUN: irstat %s --passes mem2reg --ignore-optnone --format stats

declare void @escape(ptr)
declare void @llvm.lifetime.start.p0(ptr)

define i32 @loop(i32 %n) {
entry:
  %sum = alloca i32
  %limit = alloca i32
  %unused = alloca i32
  call void @llvm.lifetime.start.p0(ptr %sum)
  store i32 0, ptr %sum
  store i32 %n, ptr %limit
  br label %test
test:
  %old = load i32, ptr %sum
  %most = load i32, ptr %limit
  %more = icmp slt i32 %old, %most
  br i1 %more, label %body, label %end
body:
  %new = add i32 %old, 3
  store i32 %new, ptr %sum
  br label %test
end:
  ret i32 %old
}

; Promoting %pointer uncovers %value.
define i32 @indirect(i32 %x) {
  %value = alloca i32
  %pointer = alloca ptr
  store ptr %value, ptr %pointer
  %address = load ptr, ptr %pointer
  store i32 1, ptr %address
  store i32 %x, ptr %address
  %result = load i32, ptr %value
  ret i32 %result
}

define i32 @half_set(i1 %c, i32 %x) {
entry:
  %slot = alloca i32
  br i1 %c, label %set, label %join
set:
  store i32 %x, ptr %slot
  br label %join
never:
  store i32 2, ptr %slot
  br label %join
join:
  %result = load i32, ptr %slot
  ret i32 %result
}

define i8 @kept() {
entry:
  %escapes = alloca i32
  %volatile = alloca i32
  %punned = alloca i32
  call void @escape(ptr %escapes)
  store volatile i32 1, ptr %volatile
  br label %later
later:
  %late = alloca i8
  store i8 1, ptr %late
  %byte = load i8, ptr %punned
  ret i8 %byte
}

define void @held_back() noinline optnone {
  %slot = alloca i32
  ret void
}
