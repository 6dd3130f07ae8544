// Calling the entry, and what its types demand beyond their widths.
#ifndef ASSIGNER_INTERP_ENTRY_TYPES_H
#define ASSIGNER_INTERP_ENTRY_TYPES_H

#include "interp/run/run.h"

// entry.c

void entry_run(Machine *machine);

// enumerators.c

// The bits that the largest enumerator has.
uint32_t enumerators_width(const IrType *type);

// Returns the value, with any range that this gives it.
Term require_enumerator(Trace *trace, const IrType *type, Term value);

// unicode.c

// Returns the value, with the range that this gives it.
Term require_unicode(Trace *trace, Term value);

// The bytes must be range-checked.
void require_utf8(Trace *trace, const Term *bytes, size_t count);

// entry_refusal.c

// Refuses an entry whose types, without debug information, show that they hide something.
bool entry_accepts_types(Machine *machine);

#endif
