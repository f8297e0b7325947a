; RUN: irstat %s --passes x86-64 --format szstats
; Code for the C convention would be wrong for each of these.

define cc10 void @numbered() {
  ret void
}

define void @saves_all() "no_caller_saved_registers" {
  ret void
}
