; RUN: irstat %s --passes inline --emit - --by step
; Only the caller changes, though another function has its group. New words go before its section.

define internal void @guarded() #0 gc "shadow-stack" {
  ret void
}

define void @caller() unnamed_addr #1 section ".hot" align 16 {
  call void @guarded()
  ret void
}

define void @bystander() #1 {
  ret void
}

attributes #0 = { sspreq noimplicitfloat "probe-stack"="inline-asm" "min-legal-vector-width"="256" }
attributes #1 = { ssp mustprogress nounwind "unsafe-fp-math"="true" "min-legal-vector-width"="128" }
