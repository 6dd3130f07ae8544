// The entry's types, as bytes that a native executable carries.
#ifndef ASSIGNER_NATIVE_INTERFACE_H
#define ASSIGNER_NATIVE_INTERFACE_H

#include "ir/ir.h"

// Refuses a result that cannot be printed.
MUST_USE bool interface_write(Text *bytes, const IrModule *module, const IrFunction *entry,
                              Diag *diag);

// Makes a module, which starts as {0}, of the entry's declaration alone. It points into the bytes,
// and the caller frees its arena.
MUST_USE bool interface_read(IrModule *module, const uint8_t *bytes, size_t size, Diag *diag);

#endif
