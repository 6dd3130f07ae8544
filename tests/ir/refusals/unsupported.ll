; What cannot be constrained is refused where it is reached, and harmless elsewhere.
@elsewhere = external global i32

declare i32 @getpid()

; FLAGS: --entry call_outside
; RUN: => exit 3 at "call i32 @getpid" "getpid"
define i32 @call_outside() {
  %id = call i32 @getpid()
  ret i32 %id
}

; FLAGS: --entry call_outside_if
; RUN: private [0] => exit 3 "getpid"
define i32 @call_outside_if(i1 "private_input" %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %id = call i32 @call_outside()
  ret i32 %id
else:
  ret i32 0
}

; FLAGS: --entry read_outside
; RUN: => exit 3 "elsewhere"
define i32 @read_outside() {
  %value = load i32, ptr @elsewhere
  ret i32 %value
}

; FLAGS: --entry assembly
; RUN: => exit 3 at "asm" "assembly"
define i32 @assembly() {
  %value = call i32 asm "movl $$1, $0", "=r"()
  ret i32 %value
}

; FLAGS: --entry unaffected
; NATIVE: no, the module does not link
; RUN: private [1] => 1
define i32 @unaffected(i32 "private_input" %x) {
entry:
  br i1 false, label %never, label %done
never:
  %value = call i32 @assembly()
  br label %done
done:
  ret i32 %x
}
