// Migrates plans of version 1 as they open. Their header, instructions and runs are as today's, but
// they have no units and no spans, another checksum, and each failure as the text that it printed.
// Their facts about inputs are optional, and they hold what is printed as a trace, not as code.
#ifndef ASSIGNER_PLAN_FORMAT_VERSION1_H
#define ASSIGNER_PLAN_FORMAT_VERSION1_H

#include "plan/format/description.h"

// As plan_checksum. Receipts name a plan by it.
uint64_t version1_checksum(const uint64_t *file, size_t words);

// As codec_description, for reading. The plan's runs have so many cells.
void version1_read_description(Codec *codec, Description *description, uint64_t cell_count);

// version1_printing.c

// Reads and checks the trace, which follows the host calls.
void version1_read_printing(Codec *codec, Description *description);

// Does what the printing code of a later plan does. Errors go to the execution's `diag`.
MUST_USE bool version1_run_printing(const Description *description, Hints *hints,
                                    const Num *inputs);

#endif
