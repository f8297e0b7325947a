; ModuleID = 'sort.c'
source_filename = "sort.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: noinline nounwind optnone uwtable
define dso_local void @insertion_sort(ptr noundef %items, i32 noundef %count) #0 {
entry:
  %items.addr = alloca ptr, align 8
  %count.addr = alloca i32, align 4
  %next = alloca i32, align 4
  %at = alloca i32, align 4
  store ptr %items, ptr %items.addr, align 8
  store i32 %count, ptr %count.addr, align 4
  store i32 1, ptr %next, align 4
  br label %for.cond

for.cond:                                         ; preds = %for.inc12, %entry
  %0 = load i32, ptr %next, align 4
  %1 = load i32, ptr %count.addr, align 4
  %cmp = icmp slt i32 %0, %1
  br i1 %cmp, label %for.body, label %for.end13

for.body:                                         ; preds = %for.cond
  %2 = load i32, ptr %next, align 4
  store i32 %2, ptr %at, align 4
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc, %for.body
  %3 = load i32, ptr %at, align 4
  %cmp2 = icmp sgt i32 %3, 0
  br i1 %cmp2, label %land.rhs, label %land.end

land.rhs:                                         ; preds = %for.cond1
  %4 = load ptr, ptr %items.addr, align 8
  %5 = load i32, ptr %at, align 4
  %idxprom = sext i32 %5 to i64
  %arrayidx = getelementptr inbounds i32, ptr %4, i64 %idxprom
  %6 = load i32, ptr %arrayidx, align 4
  %7 = load ptr, ptr %items.addr, align 8
  %8 = load i32, ptr %at, align 4
  %sub = sub nsw i32 %8, 1
  %idxprom3 = sext i32 %sub to i64
  %arrayidx4 = getelementptr inbounds i32, ptr %7, i64 %idxprom3
  %9 = load i32, ptr %arrayidx4, align 4
  %cmp5 = icmp slt i32 %6, %9
  br label %land.end

land.end:                                         ; preds = %land.rhs, %for.cond1
  %10 = phi i1 [ false, %for.cond1 ], [ %cmp5, %land.rhs ]
  br i1 %10, label %for.body6, label %for.end

for.body6:                                        ; preds = %land.end
  %11 = load ptr, ptr %items.addr, align 8
  %12 = load i32, ptr %at, align 4
  %idxprom7 = sext i32 %12 to i64
  %arrayidx8 = getelementptr inbounds i32, ptr %11, i64 %idxprom7
  %13 = load ptr, ptr %items.addr, align 8
  %14 = load i32, ptr %at, align 4
  %sub9 = sub nsw i32 %14, 1
  %idxprom10 = sext i32 %sub9 to i64
  %arrayidx11 = getelementptr inbounds i32, ptr %13, i64 %idxprom10
  call void @swap(ptr noundef %arrayidx8, ptr noundef %arrayidx11)
  br label %for.inc

for.inc:                                          ; preds = %for.body6
  %15 = load i32, ptr %at, align 4
  %dec = add nsw i32 %15, -1
  store i32 %dec, ptr %at, align 4
  br label %for.cond1, !llvm.loop !6

for.end:                                          ; preds = %land.end
  br label %for.inc12

for.inc12:                                        ; preds = %for.end
  %16 = load i32, ptr %next, align 4
  %inc = add nsw i32 %16, 1
  store i32 %inc, ptr %next, align 4
  br label %for.cond, !llvm.loop !8

for.end13:                                        ; preds = %for.cond
  ret void
}

; Function Attrs: noinline nounwind optnone uwtable
define internal void @swap(ptr noundef %a, ptr noundef %b) #0 {
entry:
  %a.addr = alloca ptr, align 8
  %b.addr = alloca ptr, align 8
  %kept = alloca i32, align 4
  store ptr %a, ptr %a.addr, align 8
  store ptr %b, ptr %b.addr, align 8
  %0 = load ptr, ptr %a.addr, align 8
  %1 = load i32, ptr %0, align 4
  store i32 %1, ptr %kept, align 4
  %2 = load ptr, ptr %b.addr, align 8
  %3 = load i32, ptr %2, align 4
  %4 = load ptr, ptr %a.addr, align 8
  store i32 %3, ptr %4, align 4
  %5 = load i32, ptr %kept, align 4
  %6 = load ptr, ptr %b.addr, align 8
  store i32 %5, ptr %6, align 4
  ret void
}

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i32 @binary_search(ptr noundef %items, i32 noundef %count, i32 noundef %wanted) #0 {
entry:
  %items.addr = alloca ptr, align 8
  %count.addr = alloca i32, align 4
  %wanted.addr = alloca i32, align 4
  %low = alloca i32, align 4
  %high = alloca i32, align 4
  %middle = alloca i32, align 4
  store ptr %items, ptr %items.addr, align 8
  store i32 %count, ptr %count.addr, align 4
  store i32 %wanted, ptr %wanted.addr, align 4
  store i32 0, ptr %low, align 4
  %0 = load i32, ptr %count.addr, align 4
  store i32 %0, ptr %high, align 4
  br label %while.cond

while.cond:                                       ; preds = %if.end, %entry
  %1 = load i32, ptr %low, align 4
  %2 = load i32, ptr %high, align 4
  %cmp = icmp slt i32 %1, %2
  br i1 %cmp, label %while.body, label %while.end

while.body:                                       ; preds = %while.cond
  %3 = load i32, ptr %low, align 4
  %4 = load i32, ptr %high, align 4
  %5 = load i32, ptr %low, align 4
  %sub = sub nsw i32 %4, %5
  %div = sdiv i32 %sub, 2
  %add = add nsw i32 %3, %div
  store i32 %add, ptr %middle, align 4
  %6 = load ptr, ptr %items.addr, align 8
  %7 = load i32, ptr %middle, align 4
  %idxprom = sext i32 %7 to i64
  %arrayidx = getelementptr inbounds i32, ptr %6, i64 %idxprom
  %8 = load i32, ptr %arrayidx, align 4
  %9 = load i32, ptr %wanted.addr, align 4
  %cmp1 = icmp slt i32 %8, %9
  br i1 %cmp1, label %if.then, label %if.else

if.then:                                          ; preds = %while.body
  %10 = load i32, ptr %middle, align 4
  %add2 = add nsw i32 %10, 1
  store i32 %add2, ptr %low, align 4
  br label %if.end

if.else:                                          ; preds = %while.body
  %11 = load i32, ptr %middle, align 4
  store i32 %11, ptr %high, align 4
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  br label %while.cond, !llvm.loop !9

while.end:                                        ; preds = %while.cond
  %12 = load i32, ptr %low, align 4
  %13 = load i32, ptr %count.addr, align 4
  %cmp3 = icmp slt i32 %12, %13
  br i1 %cmp3, label %land.lhs.true, label %cond.false

land.lhs.true:                                    ; preds = %while.end
  %14 = load ptr, ptr %items.addr, align 8
  %15 = load i32, ptr %low, align 4
  %idxprom4 = sext i32 %15 to i64
  %arrayidx5 = getelementptr inbounds i32, ptr %14, i64 %idxprom4
  %16 = load i32, ptr %arrayidx5, align 4
  %17 = load i32, ptr %wanted.addr, align 4
  %cmp6 = icmp eq i32 %16, %17
  br i1 %cmp6, label %cond.true, label %cond.false

cond.true:                                        ; preds = %land.lhs.true
  %18 = load i32, ptr %low, align 4
  br label %cond.end

cond.false:                                       ; preds = %land.lhs.true, %while.end
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %18, %cond.true ], [ -1, %cond.false ]
  ret i32 %cond
}

; Function Attrs: noinline nounwind optnone uwtable
define dso_local double @mean(ptr noundef %items, i32 noundef %count) #0 {
entry:
  %items.addr = alloca ptr, align 8
  %count.addr = alloca i32, align 4
  %sum = alloca i64, align 8
  %at = alloca i32, align 4
  store ptr %items, ptr %items.addr, align 8
  store i32 %count, ptr %count.addr, align 4
  store i64 0, ptr %sum, align 8
  store i32 0, ptr %at, align 4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %at, align 4
  %1 = load i32, ptr %count.addr, align 4
  %cmp = icmp slt i32 %0, %1
  br i1 %cmp, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load ptr, ptr %items.addr, align 8
  %3 = load i32, ptr %at, align 4
  %idxprom = sext i32 %3 to i64
  %arrayidx = getelementptr inbounds i32, ptr %2, i64 %idxprom
  %4 = load i32, ptr %arrayidx, align 4
  %conv = sext i32 %4 to i64
  %5 = load i64, ptr %sum, align 8
  %add = add nsw i64 %5, %conv
  store i64 %add, ptr %sum, align 8
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %6 = load i32, ptr %at, align 4
  %inc = add nsw i32 %6, 1
  store i32 %inc, ptr %at, align 4
  br label %for.cond, !llvm.loop !10

for.end:                                          ; preds = %for.cond
  %7 = load i32, ptr %count.addr, align 4
  %tobool = icmp ne i32 %7, 0
  br i1 %tobool, label %cond.true, label %cond.false

cond.true:                                        ; preds = %for.end
  %8 = load i64, ptr %sum, align 8
  %conv1 = sitofp i64 %8 to double
  %9 = load i32, ptr %count.addr, align 4
  %conv2 = sitofp i32 %9 to double
  %div = fdiv double %conv1, %conv2
  br label %cond.end

cond.false:                                       ; preds = %for.end
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi double [ %div, %cond.true ], [ 0.000000e+00, %cond.false ]
  ret double %cond
}

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.module.flags = !{!0, !1, !2, !3, !4}
!llvm.ident = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.mustprogress"}
!8 = distinct !{!8, !7}
!9 = distinct !{!9, !7}
!10 = distinct !{!10, !7}
