> define void @"a
> b"() {
>   call void @f(i8 0 ; [1m
>   ret void }
