; Sixty-four branches in a row are sixty-four merges, not 2^64 paths.
; RUN: private [0] => 2017
; RUN: private ["0xf0e1d2c3b4a59687"] => 3325479887075769
define i64 @weigh(i64 "private_input" %bits) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %join ]
  %total = phi i64 [ 1, %entry ], [ %merged, %join ]
  %shifted = lshr i64 %bits, %i
  %is.set = trunc i64 %shifted to i1
  br i1 %is.set, label %set, label %clear
set:
  %tripled = mul i64 %total, 3
  br label %join
clear:
  %added = add i64 %total, %i
  br label %join
join:
  %merged = phi i64 [ %tripled, %set ], [ %added, %clear ]
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 64
  br i1 %more, label %loop, label %done
done:
  ret i64 %merged
}
