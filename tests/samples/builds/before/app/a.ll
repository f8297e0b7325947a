define i32 @main(i32 %x) {
  call i32 @_ZN3box3vecIiE4pushEi(i32 %x)
  %v0 = add i32 %x, 0
  ret i32 %x
}
define linkonce_odr i32 @_ZN3box3vecIiE4pushEi(i32 %x) {
  %v0 = add i32 %x, 0
  %v1 = add i32 %x, 1
  ret i32 %x
}
