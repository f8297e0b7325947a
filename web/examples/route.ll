; ModuleID = 'route.c'
source_filename = "route.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.point = type { i32, i32 }

; Function Attrs: nounwind uwtable
define dso_local i32 @route_length(ptr noundef %stops, i32 noundef %count) #0 {
entry:
  %stops.addr = alloca ptr, align 8
  %count.addr = alloca i32, align 4
  %length = alloca i32, align 4
  %at = alloca i32, align 4
  store ptr %stops, ptr %stops.addr, align 8
  store i32 %count, ptr %count.addr, align 4
  store i32 0, ptr %length, align 4
  store i32 1, ptr %at, align 4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %at, align 4
  %1 = load i32, ptr %count.addr, align 4
  %cmp = icmp slt i32 %0, %1
  br i1 %cmp, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load ptr, ptr %stops.addr, align 8
  %3 = load i32, ptr %at, align 4
  %sub = sub nsw i32 %3, 1
  %idxprom = sext i32 %sub to i64
  %arrayidx = getelementptr inbounds %struct.point, ptr %2, i64 %idxprom
  %4 = load ptr, ptr %stops.addr, align 8
  %5 = load i32, ptr %at, align 4
  %idxprom1 = sext i32 %5 to i64
  %arrayidx2 = getelementptr inbounds %struct.point, ptr %4, i64 %idxprom1
  %call = call i32 @distance(ptr noundef %arrayidx, ptr noundef %arrayidx2)
  %6 = load i32, ptr %length, align 4
  %add = add nsw i32 %6, %call
  store i32 %add, ptr %length, align 4
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %7 = load i32, ptr %at, align 4
  %inc = add nsw i32 %7, 1
  store i32 %inc, ptr %at, align 4
  br label %for.cond, !llvm.loop !5

for.end:                                          ; preds = %for.cond
  %8 = load i32, ptr %length, align 4
  ret i32 %8
}

declare i32 @distance(ptr noundef, ptr noundef) #1

; Function Attrs: nounwind uwtable
define dso_local i32 @report(ptr noundef %stops, i32 noundef %count, ptr noundef %home) #0 {
entry:
  %stops.addr = alloca ptr, align 8
  %count.addr = alloca i32, align 4
  %home.addr = alloca ptr, align 8
  store ptr %stops, ptr %stops.addr, align 8
  store i32 %count, ptr %count.addr, align 4
  store ptr %home, ptr %home.addr, align 8
  %0 = load ptr, ptr %stops.addr, align 8
  %1 = load ptr, ptr %stops.addr, align 8
  %2 = load i32, ptr %count.addr, align 4
  %3 = load ptr, ptr %home.addr, align 8
  %call = call i32 @nearest(ptr noundef %1, i32 noundef %2, ptr noundef %3)
  %idxprom = sext i32 %call to i64
  %arrayidx = getelementptr inbounds %struct.point, ptr %0, i64 %idxprom
  call void @describe(ptr noundef %arrayidx)
  %4 = load ptr, ptr %stops.addr, align 8
  %5 = load i32, ptr %count.addr, align 4
  %call1 = call i32 @checksum(ptr noundef %4, i32 noundef %5)
  ret i32 %call1
}

declare void @describe(ptr noundef) #1

declare i32 @nearest(ptr noundef, i32 noundef, ptr noundef) #1

declare i32 @checksum(ptr noundef, i32 noundef) #1

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!5 = distinct !{!5, !6, !7}
!6 = !{!"llvm.loop.mustprogress"}
!7 = !{!"llvm.loop.unroll.disable"}
