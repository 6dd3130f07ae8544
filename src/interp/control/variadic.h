// The further arguments of a variadic call, laid out as x86-64's va_arg expects them.
#ifndef ASSIGNER_INTERP_CONTROL_VARIADIC_H
#define ASSIGNER_INTERP_CONTROL_VARIADIC_H

#include "interp/machine.h"

enum { VA_LIST_BYTES = 24 };

// For the frame that the call has just made; `arguments` has the leaves of all of them.
void variadic_receive(Machine *machine, const IrInstruction *call, const Value *arguments);

// Fills in a va_list for the current frame.
void variadic_start(Machine *machine, Value list);

#endif
