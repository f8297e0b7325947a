; RUN: irstat %s --passes mem2reg,simplify,x86-64 --emit - --format szstats
; The byte type of LLVM 23 is moved as an integer is.

@text = constant { [2 x b8], b32 } { [2 x b8] c"ok", b32 -2 }

define ptr @f(ptr %from) {
  %slot = alloca b64
  %raw = load b64, ptr %from
  store b64 %raw, ptr %slot
  store b32 4294967295, ptr %from
  %copy = load b64, ptr %slot
  %pointer = bitcast b64 %copy to ptr
  ret ptr %pointer
}
