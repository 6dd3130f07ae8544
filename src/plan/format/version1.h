// Migrates plans of version 1 as they open. Their header, instructions and runs are as today's, but
// they have no units and no spans, another checksum, and each failure as the text that it printed.
// Their facts about inputs are optional, and their printing calls no units.
#ifndef ASSIGNER_PLAN_FORMAT_VERSION1_H
#define ASSIGNER_PLAN_FORMAT_VERSION1_H

#include "plan/format/description.h"

// As plan_checksum. Receipts name a plan by it.
uint64_t version1_checksum(const uint64_t *file, size_t words);

// As codec_description, for reading. The plan's runs have so many cells.
void version1_read_description(Codec *codec, Description *description, uint64_t cell_count);

#endif
