; RUN: irstat %s --passes mem2reg,inline --emit - --by step

define internal i32 @next(i32 %x) !dbg !3 {
  %slot = alloca i32
    #dbg_declare(ptr %slot, !5, !DIExpression(), !6)
  store i32 %x, ptr %slot
  %old = load i32, ptr %slot, !dbg !6
  %new = add i32 %old, 1, !dbg !6
  ret i32 %new, !dbg !6
}

define i32 @caller(i32 %y) !dbg !7 {
  %result = call i32 @next(i32 %y), !dbg !8
  ret i32 %result, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "debug.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "next", file: !1, line: 1, type: !4, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 1)
!6 = !DILocation(line: 2, scope: !3)
!7 = distinct !DISubprogram(name: "caller", file: !1, line: 5, type: !4, unit: !0, spFlags: DISPFlagDefinition)
!8 = !DILocation(line: 6, scope: !7)
