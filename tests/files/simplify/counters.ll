; RUN: irstat %s --passes simplify --emit - --by counter --filter ^simplify

@table = constant [2 x i32] [i32 10, i32 20]

declare void @effect()

define i32 @constants() {
  %product = mul i8 100, 3
  %wide = sext i8 %product to i32
  %real = sitofp i32 %wide to double
  %half = fdiv double %real, 8.0
  %whole = fptosi double %half to i32
  %address = getelementptr inbounds [2 x i32], ptr @table, i64 0, i64 1
  %entry = load i32, ptr %address
  %sum = add i32 %whole, %entry
  ret i32 %sum
}

define i32 @identities(i32 %x, i32 %y) {
  %a = add i32 0, %x
  %b = mul i32 %a, 1
  %c = add i32 %b, %y
  %d = sub i32 %c, %y
  ret i32 %d
}

; Each of these only looks like an identity.
define double @not_identities(double %x, ptr %p) {
  %a = fadd double %x, 0.0
  %b = fmul double %a, 0.0
  %c = fsub double %b, %b
  %unused = load volatile i32, ptr %p
  ret double %c
}

define i32 @branches(i32 %x) {
entry:
  switch i32 2, label %other [ i32 1, label %other
                               i32 2, label %two ]
other:
  call void @effect()
  br label %join
two:
  br label %join
join:
  %result = phi i32 [ 0, %other ], [ %x, %two ]
  ret i32 %result
}

define void @dead_cycle(i1 %again) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  call void @effect()
  br i1 %again, label %loop, label %end
end:
  ret void
}
