; RUN: irstat %s --inline-threshold 20 --by call
; RUN: irstat %s --inline-threshold 20 --callee hinted

; At a threshold of 20, each call here has a different reason.
declare void @work(i32)
declare void @llvm.va_start.p0(ptr)
declare i32 @setjmp(ptr) returns_twice

define void @forced() alwaysinline { call void @work(i32 0)  call void @work(i32 0)  call void @work(i32 0)  ret void }
define void @barred() noinline { ret void }
define weak void @replaceable() { ret void }
define void @wide() "target-features"="+avx2" { ret void }
define void @variadic(ptr %list, ...) { call void @llvm.va_start.p0(ptr %list)  ret void }
define void @jumps(ptr %buffer) { %r = call i32 @setjmp(ptr %buffer)  ret void }
define void @grows(i32 %n) { %buffer = alloca i8, i32 %n  ret void }
define void @computed(ptr %p) { entry: indirectbr ptr %p, [label %end]  end: ret void }
define void @tiny() { ret void }
define void @large(i32 %x) { call void @work(i32 %x)  call void @work(i32 %x)  call void @work(i32 %x)  ret void }
define void @hinted(i32 %x) inlinehint { call void @work(i32 %x)  call void @work(i32 %x)  call void @work(i32 %x)  ret void }
define internal void @once(i32 %x) { call void @work(i32 %x)  call void @work(i32 %x)  call void @work(i32 %x)  ret void }
define internal void @shared(i32 %x) { call void @work(i32 %x)  call void @work(i32 %x)  call void @work(i32 %x)  ret void }
define void @logs(i32 %x) { call void @work(i32 %x)  ret void }

define void @guarded(i1 %on) {
entry:
  br i1 %on, label %slow, label %end
slow:
  %a = load volatile i32, ptr null
  %b = mul i32 %a, %a
  %c = mul i32 %b, %b
  %d = mul i32 %c, %c
  %e = mul i32 %d, %d
  %f = mul i32 %e, %e
  %g = mul i32 %f, %f
  %h = mul i32 %g, %g
  %i = mul i32 %h, %h
  %j = mul i32 %i, %i
  call void @work(i32 %j)
  br label %end
end:
  ret void
}

define void @caller(i32 %x, ptr %p, i1 %fails) {
entry:
  call void @forced()
  call void @barred()
  call void @tiny() noinline
  call void @replaceable()
  call void @wide()
  call void (ptr, ...) @variadic(ptr %p)
  call void @jumps(ptr %p)
  call void @grows(i32 %x)
  call void @computed(ptr %p)
  call void @tiny()
  call void @large(i32 %x)
  call void @hinted(i32 %x)
  call void @once(i32 %x)
  call void @shared(i32 %x)
  call void @guarded(i1 false)
  br i1 %fails, label %fail, label %end
fail:
  call void @logs(i32 %x)
  unreachable
end:
  ret void
}

define void @rival(i32 %x) { call void @shared(i32 %x)  ret void }
define void @frozen() noinline optnone { call void @tiny()  ret void }
