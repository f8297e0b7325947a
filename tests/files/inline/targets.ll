; RUN: irstat %s --passes inline --by call
; A processor implies features. A call that passes a vector must keep the registers that it had.

target triple = "x86_64-unknown-linux-gnu"

declare void @takes_vector(<8 x float>)

define void @needs_avx2() "target-features"="+avx2" {
  ret void
}

define void @for_later_processor() "target-cpu"="skylake-avx512" "target-features"="+sse2" {
  ret void
}

define void @for_unknown_processor() "target-cpu"="future" {
  ret void
}

define void @passes_vector() {
  call void @takes_vector(<8 x float> zeroinitializer)
  ret void
}

define void @caller() "target-cpu"="skylake-avx512" "target-features"="-avx512f" {
  call void @needs_avx2()
  call void @for_later_processor()
  call void @for_unknown_processor()
  call void @passes_vector()
  ret void
}
