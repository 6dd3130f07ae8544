// Why a program fails, where a circuit and a native executable must use the same words.
#ifndef ASSIGNER_IR_CAUSES_H
#define ASSIGNER_IR_CAUSES_H

#define CAUSE_INDEX "an index is out of bounds for its array"
#define CAUSE_OFFSET "an index is out of bounds for any array"
#define CAUSE_SHIFT "a shift by a negative amount, or by the operand's width or more"
#define CAUSE_BOOL "a bool is neither 0 nor 1"
#define CAUSE_CONVERSION "a float does not fit the integer that it is converted to"
#define CAUSE_COUNT "a count of the leading or trailing zeros of 0"
#define CAUSE_DIVISOR "division by zero"
#define CAUSE_QUOTIENT "signed division overflows"
#define CAUSE_ASSUMPTION "an assumption does not hold"
#define CAUSE_REACHED "the program reaches unreachable code"
#define CAUSE_UNREACHABLE "'unreachable' was reached"
#define CAUSE_TRAP "the program traps"
#define CAUSE_ABORT "the program aborts"
#define CAUSE_EXIT "the program exits instead of returning"
#define CAUSE_THROW "the program throws an exception"
#define CAUSE_ASSERTION "assertion failed"
#define CAUSE_PANIC "the program panics"

#endif
