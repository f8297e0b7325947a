; RUN: irstat %s --passes mem2reg --emit - --by step
; These were constant expressions until LLVM 21 or an earlier one.

target datalayout = "e-p:64:64"

@weak = extern_weak global i8
@size = constant i64 mul (i64 ptrtoint (ptr getelementptr (i32, ptr null, i32 1) to i64), i64 3)
@known = constant { i16, i8 } { i16 sext (i8 -1 to i16), i8 extractvalue ([2 x i8] c"ab", 1) }

define { i8, i64 } @f(i8 %choice, ptr %out) {
entry:
  %slot = alloca i64
  store i64 add (i64 and (i64 ptrtoint (ptr @weak to i64), i64 7), i64 1), ptr %slot
  store <2 x i1> splat (i1 icmp eq (ptr @weak, ptr null)), ptr %out
  switch i8 %choice, label %other [ i8 0, label %end  i8 1, label %end ]
other:
  br label %end
end:
  %picked = phi ptr [ select (i1 icmp ne (ptr @weak, ptr null), ptr @weak, ptr @size), %entry ],
                    [ select (i1 icmp ne (ptr @weak, ptr null), ptr @weak, ptr @size), %entry ],
                    [ inttoptr (i64 udiv (i64 64, i64 ptrtoint (ptr @weak to i64)) to ptr), %other ]
  %value = load i64, ptr %slot
  store i64 %value, ptr %picked
  ret { i8, i64 } { i8 1, i64 lshr (i64 ptrtoint (ptr @weak to i64), i64 12) }
}
