; irstat generate --seed 1 --target x86-64
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.item = type { i32, i8, double, i64 }

@counter = dso_local global i32 7, align 4
@table = dso_local global [8 x i32] [i32 2, i32 3, i32 5, i32 7, i32 11, i32 13, i32 17, i32 19], align 4
@shared = dso_local global %struct.item { i32 1, i8 2, double 2.500000e+00, i64 4 }, align 8
@.format = private unnamed_addr constant [17 x i8] c"checksum = %08x\0A\00", align 1

define dso_local i32 @mix(i32 %x, i32 %y, ptr %item) #0 {
entry:
  %x.addr = alloca i32, align 4
  %y.addr = alloca i32, align 4
  %item.addr = alloca ptr, align 4
  %sum = alloca i32, align 4
  %count = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4
  store i32 %y, ptr %y.addr, align 4
  store ptr %item, ptr %item.addr, align 4
  store i32 -22, ptr %sum, align 4
  store i32 19, ptr %count, align 4
  %0 = load i32, ptr %y.addr, align 4
  %and = and i32 %0, 7
  %idxprom = sext i32 %and to i64
  %arrayidx = getelementptr inbounds [8 x i32], ptr @table, i64 0, i64 %idxprom
  %1 = load i32, ptr %arrayidx, align 4
  %lshr = lshr i32 %1, 22
  %sub = sub i32 %lshr, 9
  store i32 %sub, ptr %count, align 4
  %2 = load i32, ptr %count, align 4
  %3 = load i32, ptr %sum, align 4
  %add = add i32 %2, %3
  %lshr1 = lshr i32 %add, 7
  %4 = load i32, ptr %count, align 4
  %xor = xor i32 %4, %lshr1
  store i32 %xor, ptr %count, align 4
  %5 = load i32, ptr %y.addr, align 4
  %and1 = and i32 %5, 7
  %idxprom1 = sext i32 %and1 to i64
  %arrayidx1 = getelementptr inbounds [8 x i32], ptr @table, i64 0, i64 %idxprom1
  %6 = load i32, ptr %arrayidx1, align 4
  %lshr2 = lshr i32 %6, 2
  %7 = load i32, ptr %y.addr, align 4
  %xor1 = xor i32 %lshr2, %7
  %8 = load i32, ptr %y.addr, align 4
  %sub1 = sub i32 %8, %xor1
  store i32 %sub1, ptr %y.addr, align 4
  %9 = load i32, ptr %x.addr, align 4
  %10 = load i32, ptr %y.addr, align 4
  %mul = mul i32 %9, 31
  %add1 = add i32 %mul, %10
  %11 = load i32, ptr %sum, align 4
  %mul1 = mul i32 %add1, 31
  %add2 = add i32 %mul1, %11
  %12 = load i32, ptr %count, align 4
  %mul2 = mul i32 %add2, 31
  %add3 = add i32 %mul2, %12
  ret i32 %add3
}

define dso_local i32 @scale(i32 %x, ptr %item) #0 {
entry:
  %x.addr = alloca i32, align 4
  %item.addr = alloca ptr, align 4
  %sum = alloca float, align 4
  %count = alloca i32, align 4
  %value = alloca i32, align 4
  %total = alloca double, align 4
  %buffer = alloca [8 x i32], align 4
  %i = alloca i32, align 4
  %i1 = alloca i32, align 4
  %j = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4
  store ptr %item, ptr %item.addr, align 4
  %0 = load i32, ptr %x.addr, align 4
  %conv = trunc i32 %0 to i16
  %conv1 = sitofp i16 %conv to float
  %1 = load i32, ptr %x.addr, align 4
  %conv2 = trunc i32 %1 to i16
  %conv3 = sitofp i16 %conv2 to float
  %fsub = fsub float %conv1, %conv3
  %fmul = fmul float %fsub, 5.000000e-01
  store float %fmul, ptr %sum, align 4
  store i32 9, ptr %count, align 4
  store i32 6, ptr %value, align 4
  %2 = load i32, ptr %x.addr, align 4
  %and = and i32 %2, 7
  %idxprom = sext i32 %and to i64
  %arrayidx = getelementptr inbounds [8 x i32], ptr @table, i64 0, i64 %idxprom
  %3 = load i32, ptr %arrayidx, align 4
  %conv4 = trunc i32 %3 to i16
  %conv5 = sitofp i16 %conv4 to double
  %fsub1 = fsub double %conv5, 9.500000e+00
  %fmul1 = fmul double %fsub1, 5.000000e-01
  store double %fmul1, ptr %total, align 4
  store i32 0, ptr %i, align 4
  br label %for.cond

for.cond:
  %4 = load i32, ptr %i, align 4
  %cmp = icmp slt i32 %4, 8
  br i1 %cmp, label %for.body, label %for.end

for.body:
  %5 = load i32, ptr %i, align 4
  %idxprom1 = sext i32 %5 to i64
  %arrayidx1 = getelementptr inbounds [8 x i32], ptr @table, i64 0, i64 %idxprom1
  %6 = load i32, ptr %arrayidx1, align 4
  %7 = load float, ptr %sum, align 4
  %conv6 = fptosi float %7 to i32
  %and1 = and i32 %conv6, 7
  %idxprom2 = sext i32 %and1 to i64
  %arrayidx2 = getelementptr inbounds [8 x i32], ptr @table, i64 0, i64 %idxprom2
  %8 = load i32, ptr %arrayidx2, align 4
  %9 = load double, ptr %total, align 4
  %conv7 = fptosi double %9 to i32
  %cmp1 = icmp sle i32 %8, %conv7
  %cond = select i1 %cmp1, i32 %6, i32 3
  %10 = load i32, ptr %i, align 4
  %idxprom3 = sext i32 %10 to i64
  %arrayidx3 = getelementptr inbounds [8 x i32], ptr %buffer, i64 0, i64 %idxprom3
  store i32 %cond, ptr %arrayidx3, align 4
  br label %for.inc

for.inc:
  %11 = load i32, ptr %i, align 4
  %inc = add nsw i32 %11, 1
  store i32 %inc, ptr %i, align 4
  br label %for.cond

for.end:
  %12 = load i32, ptr @counter, align 4
  %conv8 = trunc i32 %12 to i16
  %conv9 = sitofp i16 %conv8 to double
  %13 = load i32, ptr %count, align 4
  %and2 = and i32 %13, 7
  %idxprom4 = sext i32 %and2 to i64
  %arrayidx4 = getelementptr inbounds [8 x i32], ptr %buffer, i64 0, i64 %idxprom4
  %14 = load i32, ptr %arrayidx4, align 4
  %conv10 = trunc i32 %14 to i16
  %conv11 = sitofp i16 %conv10 to double
  %fadd = fadd double %conv9, %conv11
  %fmul2 = fmul double %fadd, 5.000000e-01
  %15 = load float, ptr %sum, align 4
  %conv12 = fpext float %15 to double
  %fsub2 = fsub double %fmul2, %conv12
  %fmul3 = fmul double %fsub2, 5.000000e-01
  store double %fmul3, ptr %total, align 4
  %16 = load i32, ptr %count, align 4
  %17 = load ptr, ptr %item.addr, align 4
  %bits = getelementptr inbounds %struct.item, ptr %17, i32 0, i32 3
  %18 = load i64, ptr %bits, align 4
  %conv13 = trunc i64 %18 to i32
  %19 = load ptr, ptr %item.addr, align 4
  %call = call i32 @mix(i32 %16, i32 %conv13, ptr %19)
  %conv14 = trunc i32 %call to i16
  %conv15 = sitofp i16 %conv14 to float
  store float %conv15, ptr %sum, align 4
  %20 = load i32, ptr %value, align 4
  %and3 = and i32 %20, 7
  %idxprom5 = sext i32 %and3 to i64
  %arrayidx5 = getelementptr inbounds [8 x i32], ptr @table, i64 0, i64 %idxprom5
  %21 = load ptr, ptr %item.addr, align 4
  %id = getelementptr inbounds %struct.item, ptr %21, i32 0, i32 0
  %22 = load i32, ptr %id, align 4
  %23 = load double, ptr %total, align 4
  %conv16 = fptosi double %23 to i32
  %xor = xor i32 %22, %conv16
  %add = add i32 %xor, 4
  %24 = load i32, ptr %arrayidx5, align 4
  %xor1 = xor i32 %24, %add
  store i32 %xor1, ptr %arrayidx5, align 4
  store i32 0, ptr %i1, align 4
  br label %for.cond1

for.cond1:
  %25 = load i32, ptr %i1, align 4
  %cmp2 = icmp slt i32 %25, 4
  br i1 %cmp2, label %for.body1, label %for.end1

for.body1:
  store i32 0, ptr %j, align 4
  br label %for.cond2

for.cond2:
  %26 = load i32, ptr %j, align 4
  %cmp3 = icmp slt i32 %26, 6
  br i1 %cmp3, label %for.body2, label %for.end2

for.body2:
  %27 = load i32, ptr %x.addr, align 4
  %28 = load ptr, ptr %item.addr, align 4
  %call1 = call i32 @mix(i32 %27, i32 4, ptr %28)
  store i32 %call1, ptr %x.addr, align 4
  br label %for.inc2

for.inc2:
  %29 = load i32, ptr %j, align 4
  %inc1 = add nsw i32 %29, 1
  store i32 %inc1, ptr %j, align 4
  br label %for.cond2

for.end2:
  br label %for.inc1

for.inc1:
  %30 = load i32, ptr %i1, align 4
  %inc2 = add nsw i32 %30, 1
  store i32 %inc2, ptr %i1, align 4
  br label %for.cond1

for.end1:
  %31 = load i32, ptr %value, align 4
  %32 = load i32, ptr %x.addr, align 4
  %and4 = and i32 %32, 7
  %idxprom6 = sext i32 %and4 to i64
  %arrayidx6 = getelementptr inbounds [8 x i32], ptr @table, i64 0, i64 %idxprom6
  %33 = load i32, ptr %arrayidx6, align 4
  %34 = load ptr, ptr %item.addr, align 4
  %call2 = call i32 @mix(i32 %31, i32 %33, ptr %34)
  %conv17 = trunc i32 %call2 to i16
  %conv18 = sitofp i16 %conv17 to float
  store float %conv18, ptr %sum, align 4
  %35 = load ptr, ptr %item.addr, align 4
  %weight = getelementptr inbounds %struct.item, ptr %35, i32 0, i32 2
  %36 = load i32, ptr %value, align 4
  %conv19 = trunc i32 %36 to i16
  %conv20 = sitofp i16 %conv19 to double
  %37 = load ptr, ptr %item.addr, align 4
  %tag = getelementptr inbounds %struct.item, ptr %37, i32 0, i32 1
  %38 = load i8, ptr %tag, align 1
  %conv21 = sitofp i8 %38 to double
  %fsub3 = fsub double %conv20, %conv21
  %fdiv = fdiv double %fsub3, 3.000000e+00
  %fsub4 = fsub double %fdiv, 1.250000e+00
  %fdiv1 = fdiv double %fsub4, 3.000000e+00
  store double %fdiv1, ptr %weight, align 4
  %39 = load i32, ptr %x.addr, align 4
  %40 = load float, ptr %sum, align 4
  %conv22 = fptosi float %40 to i32
  %mul = mul i32 %39, 31
  %add1 = add i32 %mul, %conv22
  %41 = load i32, ptr %count, align 4
  %mul1 = mul i32 %add1, 31
  %add2 = add i32 %mul1, %41
  %42 = load i32, ptr %value, align 4
  %mul2 = mul i32 %add2, 31
  %add3 = add i32 %mul2, %42
  %43 = load double, ptr %total, align 4
  %conv23 = fptosi double %43 to i32
  %mul3 = mul i32 %add3, 31
  %add4 = add i32 %mul3, %conv23
  ret i32 %add4
}

define internal i8 @step(i32 %x, i32 %y, ptr %item) #0 {
entry:
  %x.addr = alloca i32, align 4
  %y.addr = alloca i32, align 4
  %item.addr = alloca ptr, align 4
  %sum = alloca i32, align 4
  %count = alloca i8, align 1
  %value = alloca double, align 4
  %total = alloca i32, align 4
  %i = alloca i32, align 4
  %i1 = alloca i32, align 4
  %i2 = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4
  store i32 %y, ptr %y.addr, align 4
  store ptr %item, ptr %item.addr, align 4
  store i32 0, ptr %sum, align 4
  %0 = load i32, ptr %sum, align 4
  %and = and i32 %0, 7
  %idxprom = sext i32 %and to i64
  %arrayidx = getelementptr inbounds [8 x i32], ptr @table, i64 0, i64 %idxprom
  %1 = load i32, ptr %arrayidx, align 4
  %conv = trunc i32 %1 to i8
  %2 = load i32, ptr %y.addr, align 4
  %conv1 = trunc i32 %2 to i8
  %and1 = and i8 %conv1, 15
  %add = add i8 %and1, 1
  %sdiv = sdiv i8 %conv, %add
  store i8 %sdiv, ptr %count, align 1
  %3 = load i32, ptr %sum, align 4
  %and2 = and i32 %3, 7
  %idxprom1 = sext i32 %and2 to i64
  %arrayidx1 = getelementptr inbounds [8 x i32], ptr @table, i64 0, i64 %idxprom1
  %4 = load i32, ptr %arrayidx1, align 4
  %conv2 = trunc i32 %4 to i16
  %conv3 = sitofp i16 %conv2 to double
  %5 = load i32, ptr %y.addr, align 4
  %conv4 = trunc i32 %5 to i16
  %conv5 = sitofp i16 %conv4 to double
  %fsub = fsub double %conv3, %conv5
  %fdiv = fdiv double %fsub, 3.000000e+00
  store double %fdiv, ptr %value, align 4
  %6 = load i32, ptr %y.addr, align 4
  %7 = load i8, ptr %count, align 1
  %conv6 = zext i8 %7 to i32
  %add1 = add i32 %6, %conv6
  store i32 %add1, ptr %total, align 4
  %8 = load i32, ptr %sum, align 4
  %and3 = and i32 %8, 7
  %idxprom2 = sext i32 %and3 to i64
  %arrayidx2 = getelementptr inbounds [8 x i32], ptr @table, i64 0, i64 %idxprom2
  %9 = load i32, ptr %arrayidx2, align 4
  %conv7 = trunc i32 %9 to i16
  %conv8 = sitofp i16 %conv7 to double
  %fsub1 = fsub double %conv8, 6.250000e+00
  %fmul = fmul double %fsub1, 5.000000e-01
  %fsub2 = fsub double %fmul, 4.500000e+00
  %fmul1 = fmul double %fsub2, 5.000000e-01
  store double %fmul1, ptr %value, align 4
  %10 = load i32, ptr %sum, align 4
  %11 = load i32, ptr %x.addr, align 4
  %add2 = add i32 %10, %11
  %12 = load i32, ptr %total, align 4
  %or = or i32 %add2, %12
  %13 = load i32, ptr %sum, align 4
  %add3 = add i32 %13, %or
  store i32 %add3, ptr %sum, align 4
  store i32 0, ptr %i, align 4
  br label %for.cond

for.cond:
  %14 = load i32, ptr %i, align 4
  %cmp = icmp slt i32 %14, 2
  br i1 %cmp, label %for.body, label %for.end

for.body:
  %15 = load i32, ptr %sum, align 4
  %16 = load i8, ptr %count, align 1
  %conv9 = zext i8 %16 to i32
  %xor = xor i32 %15, %conv9
  %shl = shl i32 %xor, 18
  %17 = load i32, ptr @counter, align 4
  %xor1 = xor i32 %17, %shl
  store i32 %xor1, ptr @counter, align 4
  br label %for.inc

for.inc:
  %18 = load i32, ptr %i, align 4
  %inc = add nsw i32 %18, 1
  store i32 %inc, ptr %i, align 4
  br label %for.cond

for.end:
  store i32 0, ptr %i1, align 4
  br label %for.cond1

for.cond1:
  %19 = load i32, ptr %i1, align 4
  %cmp1 = icmp slt i32 %19, 6
  br i1 %cmp1, label %for.body1, label %for.end1

for.body1:
  %20 = load i32, ptr %total, align 4
  %and4 = and i32 %20, 7
  %idxprom3 = sext i32 %and4 to i64
  %arrayidx3 = getelementptr inbounds [8 x i32], ptr @table, i64 0, i64 %idxprom3
  %21 = load i32, ptr %arrayidx3, align 4
  %xor2 = xor i32 %21, 9
  %22 = load i32, ptr %i1, align 4
  %add4 = add i32 %xor2, %22
  store i32 %add4, ptr %y.addr, align 4
  br label %for.inc1

for.inc1:
  %23 = load i32, ptr %i1, align 4
  %inc1 = add nsw i32 %23, 1
  store i32 %inc1, ptr %i1, align 4
  br label %for.cond1

for.end1:
  store i32 0, ptr %i2, align 4
  br label %for.cond2

for.cond2:
  %24 = load i32, ptr %i2, align 4
  %cmp2 = icmp slt i32 %24, 3
  br i1 %cmp2, label %for.body2, label %for.end2

for.body2:
  %25 = load i32, ptr %x.addr, align 4
  %26 = load i32, ptr %y.addr, align 4
  %27 = load ptr, ptr %item.addr, align 4
  %call = call i32 @mix(i32 %25, i32 %26, ptr %27)
  store i32 %call, ptr %sum, align 4
  br label %for.inc2

for.inc2:
  %28 = load i32, ptr %i2, align 4
  %inc2 = add nsw i32 %28, 1
  store i32 %inc2, ptr %i2, align 4
  br label %for.cond2

for.end2:
  %29 = load i32, ptr %x.addr, align 4
  %30 = load i32, ptr %y.addr, align 4
  %mul = mul i32 %29, 31
  %add5 = add i32 %mul, %30
  %31 = load i32, ptr %sum, align 4
  %mul1 = mul i32 %add5, 31
  %add6 = add i32 %mul1, %31
  %32 = load i8, ptr %count, align 1
  %conv10 = sext i8 %32 to i32
  %mul2 = mul i32 %add6, 31
  %add7 = add i32 %mul2, %conv10
  %33 = load double, ptr %value, align 4
  %conv11 = fptosi double %33 to i32
  %mul3 = mul i32 %add7, 31
  %add8 = add i32 %mul3, %conv11
  %34 = load i32, ptr %total, align 4
  %mul4 = mul i32 %add8, 31
  %add9 = add i32 %mul4, %34
  %conv12 = trunc i32 %add9 to i8
  ret i8 %conv12
}

define dso_local i32 @main() #0 {
entry:
  %checksum = alloca i32, align 4
  %sum = alloca i32, align 4
  %count = alloca i16, align 2
  %i = alloca i32, align 4
  store i32 1, ptr %checksum, align 4
  %0 = load i32, ptr %checksum, align 4
  %1 = load i32, ptr %checksum, align 4
  %mul = mul i32 %0, %1
  store i32 %mul, ptr %sum, align 4
  %2 = load i32, ptr %sum, align 4
  %conv = trunc i32 %2 to i16
  %3 = load i32, ptr %sum, align 4
  %conv1 = trunc i32 %3 to i16
  %xor = xor i16 %conv, %conv1
  store i16 %xor, ptr %count, align 2
  %weight = getelementptr inbounds %struct.item, ptr @shared, i32 0, i32 2
  %4 = load i32, ptr %checksum, align 4
  %conv2 = trunc i32 %4 to i16
  %conv3 = sitofp i16 %conv2 to double
  %5 = load i16, ptr %count, align 2
  %conv4 = sitofp i16 %5 to double
  %fadd = fadd double %conv3, %conv4
  %fdiv = fdiv double %fadd, 3.000000e+00
  %6 = load i32, ptr %sum, align 4
  %conv5 = trunc i32 %6 to i16
  %conv6 = sitofp i16 %conv5 to double
  %fadd1 = fadd double %fdiv, %conv6
  %fdiv1 = fdiv double %fadd1, 3.000000e+00
  store double %fdiv1, ptr %weight, align 4
  %7 = load i32, ptr %sum, align 4
  %conv7 = trunc i32 %7 to i16
  %add = add i16 %conv7, 1
  %id = getelementptr inbounds %struct.item, ptr @shared, i32 0, i32 0
  %8 = load i32, ptr %id, align 4
  %conv8 = trunc i32 %8 to i16
  %add1 = add i16 %add, %conv8
  %9 = load i16, ptr %count, align 2
  %sub = sub i16 %9, %add1
  store i16 %sub, ptr %count, align 2
  %weight1 = getelementptr inbounds %struct.item, ptr @shared, i32 0, i32 2
  %10 = load i32, ptr %checksum, align 4
  %conv9 = trunc i32 %10 to i16
  %conv10 = sitofp i16 %conv9 to double
  %11 = load i32, ptr %checksum, align 4
  %conv11 = trunc i32 %11 to i16
  %conv12 = sitofp i16 %conv11 to double
  %fadd2 = fadd double %conv10, %conv12
  %fmul = fmul double %fadd2, 5.000000e-01
  %fadd3 = fadd double %fmul, 4.500000e+00
  %fmul1 = fmul double %fadd3, 5.000000e-01
  store double %fmul1, ptr %weight1, align 4
  %tag = getelementptr inbounds %struct.item, ptr @shared, i32 0, i32 1
  %12 = load i32, ptr %checksum, align 4
  %and = and i32 %12, 7
  %idxprom = sext i32 %and to i64
  %arrayidx = getelementptr inbounds [8 x i32], ptr @table, i64 0, i64 %idxprom
  %13 = load i32, ptr %arrayidx, align 4
  %conv13 = trunc i32 %13 to i8
  %14 = load i32, ptr %sum, align 4
  %conv14 = trunc i32 %14 to i8
  %or = or i8 %conv13, %conv14
  %15 = load i32, ptr %sum, align 4
  %conv15 = trunc i32 %15 to i8
  %mul1 = mul i8 %or, %conv15
  store i8 %mul1, ptr %tag, align 1
  %16 = load i32, ptr %checksum, align 4
  %and1 = and i32 %16, 7
  %idxprom1 = sext i32 %and1 to i64
  %arrayidx1 = getelementptr inbounds [8 x i32], ptr @table, i64 0, i64 %idxprom1
  %17 = load i32, ptr %arrayidx1, align 4
  %18 = load i32, ptr @counter, align 4
  %call = call i32 @mix(i32 %17, i32 %18, ptr @shared)
  %19 = load i32, ptr %checksum, align 4
  %mul2 = mul i32 %19, 31
  %add2 = add i32 %mul2, %call
  store i32 %add2, ptr %checksum, align 4
  %20 = load i16, ptr %count, align 2
  %conv16 = sext i16 %20 to i32
  %call1 = call i32 @scale(i32 %conv16, ptr @shared)
  %21 = load i32, ptr %checksum, align 4
  %mul3 = mul i32 %21, 31
  %add3 = add i32 %mul3, %call1
  store i32 %add3, ptr %checksum, align 4
  %call2 = call i8 @step(i32 3, i32 0, ptr @shared)
  %22 = load i32, ptr %checksum, align 4
  %conv17 = sext i8 %call2 to i32
  %mul4 = mul i32 %22, 31
  %add4 = add i32 %mul4, %conv17
  store i32 %add4, ptr %checksum, align 4
  store i32 0, ptr %i, align 4
  br label %for.cond

for.cond:
  %23 = load i32, ptr %i, align 4
  %cmp = icmp slt i32 %23, 8
  br i1 %cmp, label %for.body, label %for.end

for.body:
  %24 = load i32, ptr %i, align 4
  %idxprom2 = sext i32 %24 to i64
  %arrayidx2 = getelementptr inbounds [8 x i32], ptr @table, i64 0, i64 %idxprom2
  %25 = load i32, ptr %arrayidx2, align 4
  %26 = load i32, ptr %checksum, align 4
  %mul5 = mul i32 %26, 31
  %add5 = add i32 %mul5, %25
  store i32 %add5, ptr %checksum, align 4
  br label %for.inc

for.inc:
  %27 = load i32, ptr %i, align 4
  %inc = add nsw i32 %27, 1
  store i32 %inc, ptr %i, align 4
  br label %for.cond

for.end:
  %id1 = getelementptr inbounds %struct.item, ptr @shared, i32 0, i32 0
  %tag1 = getelementptr inbounds %struct.item, ptr @shared, i32 0, i32 1
  %weight2 = getelementptr inbounds %struct.item, ptr @shared, i32 0, i32 2
  %bits = getelementptr inbounds %struct.item, ptr @shared, i32 0, i32 3
  %28 = load i32, ptr %checksum, align 4
  %29 = load i32, ptr %sum, align 4
  %mul6 = mul i32 %28, 31
  %add6 = add i32 %mul6, %29
  %30 = load i16, ptr %count, align 2
  %conv18 = zext i16 %30 to i32
  %mul7 = mul i32 %add6, 31
  %add7 = add i32 %mul7, %conv18
  %31 = load i32, ptr %id1, align 4
  %mul8 = mul i32 %add7, 31
  %add8 = add i32 %mul8, %31
  %32 = load i8, ptr %tag1, align 1
  %conv19 = zext i8 %32 to i32
  %mul9 = mul i32 %add8, 31
  %add9 = add i32 %mul9, %conv19
  %33 = load double, ptr %weight2, align 4
  %conv20 = fptosi double %33 to i32
  %mul10 = mul i32 %add9, 31
  %add10 = add i32 %mul10, %conv20
  %34 = load i64, ptr %bits, align 4
  %lshr = lshr i64 %34, 32
  %xor1 = xor i64 %34, %lshr
  %conv21 = trunc i64 %xor1 to i32
  %mul11 = mul i32 %add10, 31
  %add11 = add i32 %mul11, %conv21
  %35 = load i32, ptr @counter, align 4
  %mul12 = mul i32 %add11, 31
  %add12 = add i32 %mul12, %35
  %call3 = call i32 (ptr, ...) @printf(ptr @.format, i32 %add12)
  ret i32 0
}

declare i32 @printf(ptr, ...)

attributes #0 = { nounwind "target-cpu"="x86-64" }
