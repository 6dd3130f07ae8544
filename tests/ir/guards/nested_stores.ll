; Stores under nested guards, of the whole word and of one byte.
; RUN: private [0, 0] => 0x11223344
; RUN: private [0, 1] => 0x11223344
; RUN: private [1, 0] => 0x55667789
; RUN: private [1, 1] => 0x5566ff89
@word = global i32 u0x11223344

define i32 @nested(i1 "private_input" %outer, i1 "private_input" %inner) {
entry:
  br i1 %outer, label %whole, label %done
whole:
  store i32 u0x55667788, ptr @word
  br i1 %inner, label %byte, label %after
byte:
  store i8 -1, ptr getelementptr (i8, ptr @word, i64 1)
  br label %after
after:
  %seen = load i32, ptr @word
  %next = add i32 %seen, 1
  store i32 %next, ptr @word
  br label %done
done:
  %result = load i32, ptr @word
  ret i32 %result
}
