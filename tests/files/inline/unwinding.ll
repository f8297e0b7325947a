; RUN: irstat %s --passes inline --emit - --by step
; Assembly unwinds only if it says so, and few intrinsics do. The others cannot be invoked.

declare i32 @personality(...)
declare void @llvm.coro.destroy(ptr)
declare void @llvm.coro.await.suspend.void(ptr, ptr, ptr)
declare void @llvm.experimental.patchpoint.void(i64, i32, ptr, i32, ...)
declare void @llvm.experimental.stackmap(i64, i32, ...)
declare void @llvm.trap()

define internal void @steps(ptr %frame) alwaysinline {
  call void asm sideeffect "nop # unwind", ""()
  call void asm sideeffect alignstack unwind "call *$0", "r"(ptr %frame)
  call void asm unwind "", ""() nounwind
  call void @llvm.coro.await.suspend.void(ptr %frame, ptr %frame, ptr @wrapper)
  call void @llvm.coro.destroy(ptr %frame)
  call void (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.void(i64 1, i32 16, ptr null, i32 0)
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 2, i32 0)
  call void @llvm.trap()
  ret void
}

declare void @wrapper(ptr, ptr)

define void @catcher(ptr %frame) personality ptr @personality {
  invoke void @steps(ptr %frame) to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup
  br label %done
done:
  ret void
}
