// Running functions: instructions in turn, threads that split and meet, and calls.
#ifndef ASSIGNER_INTERP_RUN_RUN_H
#define ASSIGNER_INTERP_RUN_RUN_H

#include "interp/access/access.h"

// run.c

// Calls a function from outside any frame, and runs until it returns.
void machine_run(Machine *machine, const IrFunction *function, const Value *arguments);

// Runs until no frame is left.
void machine_continue(Machine *machine);

// control.c

// Puts the thread of a new frame at the start of a round.
void control_start_loop(Machine *machine, const FlowLoop *loop);

// Puts it before any instruction.
void control_resume(Machine *machine, uint32_t position, const IrInstruction *instruction);

// Finds the frame's next thread and block. False if none is left.
bool control_next_block(Machine *machine);
void control_terminator(Machine *machine, const IrInstruction *instruction);

// Adds the current thread to those that wait in `guard`, with its values merged into theirs.
void control_merge(Machine *machine, Guard *guard, Value *merged, const Value *values,
                   uint64_t count);

// Adds it to those that wait at a block, with these leaves for the block's phis.
void control_wait(Machine *machine, uint32_t position, const Value *phis);

// exit_tests.c

// Notes what the branch compares, for the loops and the recursion that it may end.
void exit_tests_observe(Machine *machine, const IrInstruction *branch);

// calls.c

void calls_begin(Machine *machine, const IrInstruction *instruction);
void calls_return(Machine *machine);

// Whether the function has the types that the call gives it.
bool calls_suits(const IrFunction *function, const IrInstruction *call);

// Appends the leaves of all the arguments.
bool calls_gather_arguments(Machine *machine, const IrInstruction *call, ValueList *arguments);

// A frame at the start of a defined function, whose registers are not set. False if it has none.
bool calls_push_frame(Machine *machine, const IrFunction *function);

// Starts a defined function; `arguments` has the leaves of all its parameters.
void calls_enter(Machine *machine, const IrFunction *function, const Value *arguments);

// missing.c

// Refuses the call of a function that has no body, and names the others that the program lacks.
void missing_refuse(Machine *machine, const IrFunction *function);

// variadic.c: the further arguments of a call, laid out as x86-64's va_arg expects them.

enum { VA_LIST_BYTES = 24 };

// For the frame that the call has just made; `arguments` has the leaves of all of them.
void variadic_receive(Machine *machine, const IrInstruction *call, const Value *arguments);

// Fills in a va_list for the current frame.
void variadic_start(Machine *machine, Value list);

#endif
