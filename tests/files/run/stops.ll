; Each stop has its line, its reason and its callers, and keeps the counts so far.
; RUN: irstat run %s --call past_the_end(3) -n 0
; RUN: irstat run %s --call past_the_end(4) -n 0
; RUN: irstat run %s --call after_free() -n 0
; RUN: irstat run %s --call divide(0) -n 0
; RUN: irstat run %s --call missing(false) -n 0
; RUN: irstat run %s --call missing(true) -n 0
; RUN: irstat run %s --call endless() --max-steps 1000 -n 0
; RUN: irstat run %s --call bottomless() -n 0
; RUN: irstat run %s --call greedy() -n 0
; RUN: irstat run %s --call divide()
; RUN: irstat run %s

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @socket()

define i32 @element(ptr %array, i32 %index) {
  %place = getelementptr i32, ptr %array, i32 %index
  %value = load i32, ptr %place
  ret i32 %value
}

define i32 @past_the_end(i32 %index) {
  %array = alloca [4 x i32]
  store [4 x i32] [i32 1, i32 2, i32 3, i32 4], ptr %array
  %value = call i32 @element(ptr %array, i32 %index)
  ret i32 %value
}

define i32 @after_free() {
  %block = call ptr @malloc(i64 8)
  call void @free(ptr %block)
  %value = load i32, ptr %block
  ret i32 %value
}

define i32 @divide(i32 %by) {
  %quotient = sdiv i32 7, %by
  ret i32 %quotient
}

define void @missing(i1 %calls) {
  br i1 %calls, label %call, label %never
call:
  call void @socket()
  ret void
never:
  unreachable
}

define void @endless() {
  br label %again
again:
  br label %again
}

define void @bottomless() {
  call void @bottomless()
  ret void
}

define void @greedy() {
  %huge = alloca [4000000000 x i8]
  ret void
}
