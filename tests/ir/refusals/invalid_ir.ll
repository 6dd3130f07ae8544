; It parses, but a value is used where its definition does not dominate.
; RUN: public [1] => exit 2 "invalid_ir.ll" "dominate"
define i32 @broken(i1 %c) {
entry:
  br i1 %c, label %then, label %done
then:
  %x = add i32 1, 2
  br label %done
done:
  ret i32 %x
}
