; RUN: irstat %s --passes simplify --emit - --format csv --by counter --filter ^simplify
; A known result does not stand for a bundle, and no attribute undoes `sideeffect`.

declare i8 @llvm.ctpop.i8(i8)

define i8 @f() {
  call void asm sideeffect "pause", ""() nounwind willreturn memory(none)
  %unused = call i8 asm "", "=r"() nounwind willreturn memory(none)
  %count = call i8 @llvm.ctpop.i8(i8 3) [ "state"() ]
  ret i8 %count
}
