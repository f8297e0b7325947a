; Every opcode of LLVM 22 at least once. `opt-22 -disable-output` accepts this file.
target triple = "x86_64-unknown-linux-gnu"

%pair = type { i32, float }

@table = global [4 x i32] zeroinitializer
@"say; {" = constant [13 x i8] c"define } ret\00"

declare void @work()
declare i32 @handler(...)
declare void @llvm.trap()

define i32 @integers(i32 %a, i32 %b) {
  %sum = add nuw i32 %a, %b
  %gap = sub i32 %sum, ptrtoint (ptr @table to i32)
  %times = mul nsw i32 %gap, 7
  %uq = udiv i32 %times, %b
  %sq = sdiv exact i32 %uq, 2
  %ur = urem i32 %sq, 9
  %sr = srem i32 %ur, %a
  %left = shl i32 %sr, 3
  %right = lshr i32 %left, 2
  %signed = ashr i32 %right, 1
  %both = and i32 %signed, %a
  %either = or i32 %both, %b
  %differ = xor i32 %either, 85
  %less = icmp slt i32 %differ, 0
  %picked = select i1 %less, i32 %a, i32 %differ
  %settled = freeze i32 %picked
  ret i32 %settled
}

define i1 @floats(double %x) {
  %minus = fneg double %x
  %sum = fadd fast double %minus, 1.000000e+00
  %gap = fsub double %sum, %x
  %times = fmul contract double %gap, 0x3FF8000000000000
  %over = fdiv double %times, %x
  %rest = frem double %over, 2.5
  %less = fcmp ult double %rest, %x
  ret i1 %less
}

define ptr addrspace(3) @casts(i64 %wide, ptr %p) {
  %narrow = trunc i64 %wide to i16
  %zeros = zext i16 %narrow to i32
  %signs = sext i16 %narrow to i32
  %u = uitofp i32 %zeros to float
  %s = sitofp i32 %signs to double
  %short = fptrunc double %s to float
  %long = fpext float %u to double
  %ui = fptoui float %short to i64
  %si = fptosi double %long to i64
  %bits = bitcast i64 %si to <2 x float>
  %number = ptrtoint ptr %p to i64
  %address = ptrtoaddr ptr %p to i64
  %pointer = inttoptr i64 %number to ptr
  %shared = addrspacecast ptr %pointer to ptr addrspace(3)
  ret ptr addrspace(3) %shared
}

define void @memory(ptr %list, ptr %callback, <4 x i8> %lanes) {
  %slot = alloca %pair, align 8
  %field = getelementptr inbounds %pair, ptr %slot, i32 0, i32 0
  %next = va_arg ptr %list, i32
  store i32 %next, ptr %field, align 4
  %whole = load %pair, ptr %slot, align 8
  %first = extractvalue %pair %whole, 0
  %changed = insertvalue %pair %whole, float 0.0, 1
  fence acquire
  %swap = cmpxchg ptr %field, i32 %first, i32 0 seq_cst seq_cst
  %old = atomicrmw sub ptr getelementptr ([4 x i32], ptr @table, i64 0, i64 2), i32 1 release
  %lane = extractelement <4 x i8> %lanes, i64 3
  %set = insertelement <4 x i8> %lanes, i8 %lane, i64 0
  %mixed = shufflevector <4 x i8> %set, <4 x i8> poison, <2 x i32> <i32 1, i32 0>
  call void %callback(ptr @work)
  call void asm sideeffect "nop; store }", ""()
  tail call void @work()
  call void @llvm.trap()
  unreachable, !note !1
}

define i32 @jumps(i8 %key, ptr %where) personality ptr @handler {
store:
  switch i8 %key, label %"far away" [
    i8 1, label %load
    i8 2, label %done
  ]

"far away":                                       ; preds = %store
  indirectbr ptr %where, [label %load]

load:
  callbr void asm "", "!i"()
          to label %risky [label %done]

risky:
  invoke void @work()
          to label %fine unwind label %caught

fine:
  br label %done

caught:
  %exception = landingpad { ptr, i32 }
          cleanup
  resume { ptr, i32 } %exception

done:
  %result = phi i32 [ 2, %store ], [ 1, %load ], [ 0, %fine ]
  ret i32 %result
}

define void @windows() personality ptr @handler {
  invoke void @work()
          to label %out unwind label %choose

choose:
  %switch = catchswitch within none [label %handle] unwind label %tidy

handle:
  %pad = catchpad within %switch [ptr null]
  catchret from %pad to label %out

tidy:
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind to caller

out:
  ret void
}

!0 = !{!"define", i32 1}
!1 = !{}
