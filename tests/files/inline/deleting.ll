; RUN: irstat %s --passes inline --emit - --format csv --by call
; A callee goes with its last call, unless another module may need it or its address is kept.

@table = global ptr @addressed

define internal void @local() { ret void }
define linkonce_odr void @discardable() { ret void }
define internal void @addressed() { ret void }
define void @exported() { ret void }

define void @caller() {
  call void @local()
  call void @discardable()
  call void @addressed()
  call void @exported()
  ret void
}
