// This folder gives the guest library, when it is built for the host, what the interpreter gives it
// in a circuit.
#ifndef ASSIGNER_GUEST_HOST_HOST_H
#define ASSIGNER_GUEST_HOST_HOST_H

// src/runner and tests/native/rig.c have answers of their own for some.
#define REPLACEABLE __attribute__((weak))

// Where a circuit would have no assignment. It prints the cause and aborts, as assert does.
[[noreturn]] void __assigner_fail(const char *cause);

#endif
