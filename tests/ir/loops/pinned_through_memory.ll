; Two public inputs steer nested loops, after a trip through memory.
; PINNED: 0=height 1=width
; RUN: public [3, 4] private [2] => 24
; RUN: public [3, 4] private [5] => 60
; RUN: public [1, 7] private [5] => 35
define i32 @area(i32 %height, i32 %width, i32 "private_input" %step) {
entry:
  %width.addr = alloca i32
  %total = alloca i32
  store i32 %width, ptr %width.addr
  store i32 0, ptr %total
  br label %row
row:
  %y = phi i32 [ 0, %entry ], [ %next.y, %row.end ]
  br label %cell
cell:
  %x = phi i32 [ 0, %row ], [ %next.x, %cell ]
  %old = load i32, ptr %total
  %new = add i32 %old, %step
  store i32 %new, ptr %total
  %next.x = add i32 %x, 1
  %limit = load i32, ptr %width.addr
  %more.cells = icmp slt i32 %next.x, %limit
  br i1 %more.cells, label %cell, label %row.end
row.end:
  %next.y = add i32 %y, 1
  %more.rows = icmp slt i32 %next.y, %height
  br i1 %more.rows, label %row, label %done
done:
  %result = load i32, ptr %total
  ret i32 %result
}
