// A plan's file: this header, the code, the runs of cells, and the description. All is
// little-endian. The description is padded with zeros to whole words.
#ifndef ASSIGNER_PLAN_FORMAT_FILE_FORMAT_H
#define ASSIGNER_PLAN_FORMAT_FILE_FORMAT_H

#include <stddef.h>
#include <stdint.h>

#include "support/checksum.h"

#define PLAN_MAGIC "ASGNPLAN"

enum { PLAN_VERSION = 2 }; // version1.h migrates the one before

// Every version starts with the first two members.
typedef struct {
    char magic[8];
    uint64_t version;
    uint64_t checksum; // of all that follows it
    uint64_t code_words;
    uint64_t run_count;
    uint64_t description_size; // in bytes
} PlanHeader;

// For a whole file, of at least a header.
static inline uint64_t plan_checksum(const uint64_t *file, size_t words) {
    const size_t first = offsetof(PlanHeader, code_words);
    return checksum_bytes((const char *)file + first, words * sizeof *file - first);
}

#endif
