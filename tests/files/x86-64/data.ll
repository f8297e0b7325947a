; RUN: irstat %s --passes x86-64 --emit - --format szstats
; Constants, zeroes and other variables each go to their own section, with their padding.

@greeting = private constant [3 x i8] c"hi\00"
@counter = internal global i64 0
@record = global { i8, ptr } { i8 1, ptr @greeting }

define i64 @read() {
  %count = load i64, ptr @counter
  ret i64 %count
}
