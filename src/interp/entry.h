// How inputs and results become public values.
#ifndef ASSIGNER_INTERP_ENTRY_H
#define ASSIGNER_INTERP_ENTRY_H

#include "ir/ir.h"
#include "trace/trace.h"

// A leaf takes a value for each part of this many of its type's bits, lowest first.
uint32_t entry_part_bits(const Trace *trace, const IrType *type);

#endif
