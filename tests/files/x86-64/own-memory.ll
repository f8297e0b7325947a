; RUN: irstat %s --passes x86-64 --emit - --format szstats
; An `alloca` takes room in the frame, but its loads and stores are neither spills nor fills.

define i32 @through_memory(i32 %x) {
  %slot = alloca i32
  store volatile i32 %x, ptr %slot
  %result = load volatile i32, ptr %slot
  ret i32 %result
}
