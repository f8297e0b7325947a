; RUN: irstat %s --passes inline --emit - --by step

@error = external constant ptr

declare void @throws()
declare void @release() nounwind
declare i32 @__gxx_personality_v0(...)

define internal void @guarded() personality ptr @__gxx_personality_v0 {
entry:
  call void @throws()
  invoke void @throws() to label %done unwind label %clean
done:
  ret void
clean:
  %exception = landingpad { ptr, i32 } cleanup
  call void @release()
  resume { ptr, i32 } %exception
}

define i32 @catches(i32 %code) personality ptr @__gxx_personality_v0 {
entry:
  invoke void @guarded() to label %done unwind label %caught
done:
  ret i32 0
caught:
  %result = phi i32 [ %code, %entry ]
  %exception = landingpad { ptr, i32 } catch ptr @error
  ret i32 %result
}
