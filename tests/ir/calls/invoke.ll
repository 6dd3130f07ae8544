; An invoke is a call. A rethrow without an exception fails, and never reaches the landing pad.
; RUN: private [4] => 5
; RUN: private [9] => 10
; RUN: private [0] => exit 1 at "call void @__cxa_rethrow" "throws"
declare void @__cxa_rethrow()
declare i32 @__gxx_personality_v0(...)

define i32 @successor(i32 %x) {
  %is_zero = icmp eq i32 %x, 0
  br i1 %is_zero, label %throw, label %fine
throw:
  call void @__cxa_rethrow()
  unreachable
fine:
  %next = add i32 %x, 1
  ret i32 %next
}

define i32 @try(i32 "private_input" %x) "circuit" personality ptr @__gxx_personality_v0 {
  %result = invoke i32 @successor(i32 %x) to label %done unwind label %caught
done:
  ret i32 %result
caught:
  %exception = landingpad { ptr, i32 } catch ptr null
  ret i32 -1
}
