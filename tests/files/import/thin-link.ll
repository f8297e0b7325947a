; RUN: irstat %s --import inputs/library.ll --import-instr-limit 6 --emit - --by import
; RUN: irstat %s --import inputs/library.ll --import-instr-limit 6 --inliner-function-import-stats verbose --by import
; RUN: irstat %s --import ../../samples/calls.wat

source_filename = "app.c"

%state = type { i8 }

@own = global %state zeroinitializer

declare i32 @outer(ptr)
declare i32 @long(i32)
declare void @barred()
declare void @replaceable()
declare void @placed()
declare void @only_for_dead_code()
declare void @rare(i32)

define internal i32 @helper() #0 {
  ret i32 1
}

define internal void @dead() {
  call void @only_for_dead_code()
  ret void
}

define i32 @main(ptr %p) #0 {
  %a = call i32 @outer(ptr %p), !note !0
  %b = call i32 @long(i32 %a)
  %c = call i32 @helper()
  call void @barred()
  call void @replaceable()
  call void @placed()
  call void @rare(i32 %c) noinline
  ret i32 %b
}

attributes #0 = { nounwind }

!0 = !{!"of the app"}
