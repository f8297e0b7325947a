; ModuleID = 'geometry.c'
source_filename = "geometry.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.point = type { i32, i32 }

@.str = private unnamed_addr constant [7 x i8] c"point\0A\00", align 1
@.str.1 = private unnamed_addr constant [9 x i8] c"  x: %d\0A\00", align 1
@.str.2 = private unnamed_addr constant [9 x i8] c"  y: %d\0A\00", align 1
@.str.3 = private unnamed_addr constant [11 x i8] c"  x is %s\0A\00", align 1
@.str.4 = private unnamed_addr constant [4 x i8] c"odd\00", align 1
@.str.5 = private unnamed_addr constant [5 x i8] c"even\00", align 1
@.str.6 = private unnamed_addr constant [11 x i8] c"  y is %s\0A\00", align 1
@.str.7 = private unnamed_addr constant [11 x i8] c"  sum: %d\0A\00", align 1
@.str.8 = private unnamed_addr constant [15 x i8] c"  product: %d\0A\00", align 1
@.str.9 = private unnamed_addr constant [5 x i8] c"end\0A\00", align 1

; Function Attrs: nounwind uwtable
define dso_local i32 @distance(ptr noundef %from, ptr noundef %to) #0 {
entry:
  %from.addr = alloca ptr, align 8
  %to.addr = alloca ptr, align 8
  store ptr %from, ptr %from.addr, align 8
  store ptr %to, ptr %to.addr, align 8
  %0 = load ptr, ptr %from.addr, align 8
  %x = getelementptr inbounds nuw %struct.point, ptr %0, i32 0, i32 0
  %1 = load i32, ptr %x, align 4
  %2 = load ptr, ptr %to.addr, align 8
  %x1 = getelementptr inbounds nuw %struct.point, ptr %2, i32 0, i32 0
  %3 = load i32, ptr %x1, align 4
  %sub = sub nsw i32 %1, %3
  %call = call i32 @magnitude(i32 noundef %sub)
  %4 = load ptr, ptr %from.addr, align 8
  %y = getelementptr inbounds nuw %struct.point, ptr %4, i32 0, i32 1
  %5 = load i32, ptr %y, align 4
  %6 = load ptr, ptr %to.addr, align 8
  %y2 = getelementptr inbounds nuw %struct.point, ptr %6, i32 0, i32 1
  %7 = load i32, ptr %y2, align 4
  %sub3 = sub nsw i32 %5, %7
  %call4 = call i32 @magnitude(i32 noundef %sub3)
  %add = add nsw i32 %call, %call4
  ret i32 %add
}

; Function Attrs: nounwind uwtable
define internal i32 @magnitude(i32 noundef %value) #0 {
entry:
  %value.addr = alloca i32, align 4
  store i32 %value, ptr %value.addr, align 4
  %0 = load i32, ptr %value.addr, align 4
  %cmp = icmp slt i32 %0, 0
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:                                        ; preds = %entry
  %1 = load i32, ptr %value.addr, align 4
  %sub = sub nsw i32 0, %1
  br label %cond.end

cond.false:                                       ; preds = %entry
  %2 = load i32, ptr %value.addr, align 4
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %sub, %cond.true ], [ %2, %cond.false ]
  ret i32 %cond
}

; Function Attrs: nounwind uwtable
define dso_local i32 @nearest(ptr noundef %points, i32 noundef %count, ptr noundef %to) #0 {
entry:
  %points.addr = alloca ptr, align 8
  %count.addr = alloca i32, align 4
  %to.addr = alloca ptr, align 8
  %best = alloca i32, align 4
  %at = alloca i32, align 4
  store ptr %points, ptr %points.addr, align 8
  store i32 %count, ptr %count.addr, align 4
  store ptr %to, ptr %to.addr, align 8
  store i32 0, ptr %best, align 4
  store i32 1, ptr %at, align 4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %at, align 4
  %1 = load i32, ptr %count.addr, align 4
  %cmp = icmp slt i32 %0, %1
  br i1 %cmp, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load ptr, ptr %points.addr, align 8
  %3 = load i32, ptr %at, align 4
  %idxprom = sext i32 %3 to i64
  %arrayidx = getelementptr inbounds %struct.point, ptr %2, i64 %idxprom
  %4 = load ptr, ptr %to.addr, align 8
  %call = call i32 @distance(ptr noundef %arrayidx, ptr noundef %4)
  %5 = load ptr, ptr %points.addr, align 8
  %6 = load i32, ptr %best, align 4
  %idxprom1 = sext i32 %6 to i64
  %arrayidx2 = getelementptr inbounds %struct.point, ptr %5, i64 %idxprom1
  %7 = load ptr, ptr %to.addr, align 8
  %call3 = call i32 @distance(ptr noundef %arrayidx2, ptr noundef %7)
  %cmp4 = icmp slt i32 %call, %call3
  br i1 %cmp4, label %if.then, label %if.end

if.then:                                          ; preds = %for.body
  %8 = load i32, ptr %at, align 4
  store i32 %8, ptr %best, align 4
  br label %if.end

if.end:                                           ; preds = %if.then, %for.body
  br label %for.inc

for.inc:                                          ; preds = %if.end
  %9 = load i32, ptr %at, align 4
  %inc = add nsw i32 %9, 1
  store i32 %inc, ptr %at, align 4
  br label %for.cond, !llvm.loop !5

for.end:                                          ; preds = %for.cond
  %10 = load i32, ptr %best, align 4
  ret i32 %10
}

; Function Attrs: nounwind uwtable
define dso_local void @describe(ptr noundef %point) #0 {
entry:
  %point.addr = alloca ptr, align 8
  store ptr %point, ptr %point.addr, align 8
  %call = call i32 (ptr, ...) @printf(ptr noundef @.str)
  %0 = load ptr, ptr %point.addr, align 8
  %x = getelementptr inbounds nuw %struct.point, ptr %0, i32 0, i32 0
  %1 = load i32, ptr %x, align 4
  %call1 = call i32 (ptr, ...) @printf(ptr noundef @.str.1, i32 noundef %1)
  %2 = load ptr, ptr %point.addr, align 8
  %y = getelementptr inbounds nuw %struct.point, ptr %2, i32 0, i32 1
  %3 = load i32, ptr %y, align 4
  %call2 = call i32 (ptr, ...) @printf(ptr noundef @.str.2, i32 noundef %3)
  %4 = load ptr, ptr %point.addr, align 8
  %x3 = getelementptr inbounds nuw %struct.point, ptr %4, i32 0, i32 0
  %5 = load i32, ptr %x3, align 4
  %rem = srem i32 %5, 2
  %tobool = icmp ne i32 %rem, 0
  %6 = zext i1 %tobool to i64
  %cond = select i1 %tobool, ptr @.str.4, ptr @.str.5
  %call4 = call i32 (ptr, ...) @printf(ptr noundef @.str.3, ptr noundef %cond)
  %7 = load ptr, ptr %point.addr, align 8
  %y5 = getelementptr inbounds nuw %struct.point, ptr %7, i32 0, i32 1
  %8 = load i32, ptr %y5, align 4
  %rem6 = srem i32 %8, 2
  %tobool7 = icmp ne i32 %rem6, 0
  %9 = zext i1 %tobool7 to i64
  %cond8 = select i1 %tobool7, ptr @.str.4, ptr @.str.5
  %call9 = call i32 (ptr, ...) @printf(ptr noundef @.str.6, ptr noundef %cond8)
  %10 = load ptr, ptr %point.addr, align 8
  %x10 = getelementptr inbounds nuw %struct.point, ptr %10, i32 0, i32 0
  %11 = load i32, ptr %x10, align 4
  %12 = load ptr, ptr %point.addr, align 8
  %y11 = getelementptr inbounds nuw %struct.point, ptr %12, i32 0, i32 1
  %13 = load i32, ptr %y11, align 4
  %add = add nsw i32 %11, %13
  %call12 = call i32 (ptr, ...) @printf(ptr noundef @.str.7, i32 noundef %add)
  %14 = load ptr, ptr %point.addr, align 8
  %x13 = getelementptr inbounds nuw %struct.point, ptr %14, i32 0, i32 0
  %15 = load i32, ptr %x13, align 4
  %16 = load ptr, ptr %point.addr, align 8
  %y14 = getelementptr inbounds nuw %struct.point, ptr %16, i32 0, i32 1
  %17 = load i32, ptr %y14, align 4
  %mul = mul nsw i32 %15, %17
  %call15 = call i32 (ptr, ...) @printf(ptr noundef @.str.8, i32 noundef %mul)
  %call16 = call i32 (ptr, ...) @printf(ptr noundef @.str.9)
  ret void
}

declare i32 @printf(ptr noundef, ...) #1

; Function Attrs: nounwind uwtable
define dso_local i32 @checksum(ptr noundef %points, i32 noundef %count) #0 {
entry:
  %points.addr = alloca ptr, align 8
  %count.addr = alloca i32, align 4
  %sum = alloca i32, align 4
  %at = alloca i32, align 4
  store ptr %points, ptr %points.addr, align 8
  store i32 %count, ptr %count.addr, align 4
  store i32 0, ptr %sum, align 4
  store i32 0, ptr %at, align 4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %at, align 4
  %1 = load i32, ptr %count.addr, align 4
  %cmp = icmp slt i32 %0, %1
  br i1 %cmp, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load i32, ptr %sum, align 4
  %shl = shl i32 %2, 5
  %3 = load i32, ptr %sum, align 4
  %shr = lshr i32 %3, 27
  %add = add i32 %shl, %shr
  %4 = load ptr, ptr %points.addr, align 8
  %5 = load i32, ptr %at, align 4
  %idxprom = sext i32 %5 to i64
  %arrayidx = getelementptr inbounds %struct.point, ptr %4, i64 %idxprom
  %x = getelementptr inbounds nuw %struct.point, ptr %arrayidx, i32 0, i32 0
  %6 = load i32, ptr %x, align 4
  %add1 = add i32 %add, %6
  store i32 %add1, ptr %sum, align 4
  %7 = load i32, ptr %sum, align 4
  %shl2 = shl i32 %7, 5
  %8 = load i32, ptr %sum, align 4
  %shr3 = lshr i32 %8, 27
  %add4 = add i32 %shl2, %shr3
  %9 = load ptr, ptr %points.addr, align 8
  %10 = load i32, ptr %at, align 4
  %idxprom5 = sext i32 %10 to i64
  %arrayidx6 = getelementptr inbounds %struct.point, ptr %9, i64 %idxprom5
  %y = getelementptr inbounds nuw %struct.point, ptr %arrayidx6, i32 0, i32 1
  %11 = load i32, ptr %y, align 4
  %add7 = add i32 %add4, %11
  store i32 %add7, ptr %sum, align 4
  %12 = load i32, ptr %sum, align 4
  %shl8 = shl i32 %12, 5
  %13 = load i32, ptr %sum, align 4
  %shr9 = lshr i32 %13, 27
  %add10 = add i32 %shl8, %shr9
  %14 = load ptr, ptr %points.addr, align 8
  %15 = load i32, ptr %at, align 4
  %idxprom11 = sext i32 %15 to i64
  %arrayidx12 = getelementptr inbounds %struct.point, ptr %14, i64 %idxprom11
  %x13 = getelementptr inbounds nuw %struct.point, ptr %arrayidx12, i32 0, i32 0
  %16 = load i32, ptr %x13, align 4
  %shr14 = ashr i32 %16, 8
  %add15 = add i32 %add10, %shr14
  store i32 %add15, ptr %sum, align 4
  %17 = load i32, ptr %sum, align 4
  %shl16 = shl i32 %17, 5
  %18 = load i32, ptr %sum, align 4
  %shr17 = lshr i32 %18, 27
  %add18 = add i32 %shl16, %shr17
  %19 = load ptr, ptr %points.addr, align 8
  %20 = load i32, ptr %at, align 4
  %idxprom19 = sext i32 %20 to i64
  %arrayidx20 = getelementptr inbounds %struct.point, ptr %19, i64 %idxprom19
  %y21 = getelementptr inbounds nuw %struct.point, ptr %arrayidx20, i32 0, i32 1
  %21 = load i32, ptr %y21, align 4
  %shr22 = ashr i32 %21, 8
  %add23 = add i32 %add18, %shr22
  store i32 %add23, ptr %sum, align 4
  %22 = load i32, ptr %sum, align 4
  %shl24 = shl i32 %22, 5
  %23 = load i32, ptr %sum, align 4
  %shr25 = lshr i32 %23, 27
  %add26 = add i32 %shl24, %shr25
  %24 = load ptr, ptr %points.addr, align 8
  %25 = load i32, ptr %at, align 4
  %idxprom27 = sext i32 %25 to i64
  %arrayidx28 = getelementptr inbounds %struct.point, ptr %24, i64 %idxprom27
  %x29 = getelementptr inbounds nuw %struct.point, ptr %arrayidx28, i32 0, i32 0
  %26 = load i32, ptr %x29, align 4
  %shr30 = ashr i32 %26, 16
  %add31 = add i32 %add26, %shr30
  store i32 %add31, ptr %sum, align 4
  %27 = load i32, ptr %sum, align 4
  %shl32 = shl i32 %27, 5
  %28 = load i32, ptr %sum, align 4
  %shr33 = lshr i32 %28, 27
  %add34 = add i32 %shl32, %shr33
  %29 = load ptr, ptr %points.addr, align 8
  %30 = load i32, ptr %at, align 4
  %idxprom35 = sext i32 %30 to i64
  %arrayidx36 = getelementptr inbounds %struct.point, ptr %29, i64 %idxprom35
  %y37 = getelementptr inbounds nuw %struct.point, ptr %arrayidx36, i32 0, i32 1
  %31 = load i32, ptr %y37, align 4
  %shr38 = ashr i32 %31, 16
  %add39 = add i32 %add34, %shr38
  store i32 %add39, ptr %sum, align 4
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %32 = load i32, ptr %at, align 4
  %inc = add nsw i32 %32, 1
  store i32 %inc, ptr %at, align 4
  br label %for.cond, !llvm.loop !8

for.end:                                          ; preds = %for.cond
  %33 = load i32, ptr %sum, align 4
  ret i32 %33
}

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
!8 = distinct !{!8, !6, !7}
