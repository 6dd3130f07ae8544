// A plan's file, in little-endian words of 64 bits:
//
//   header       the six words of PlanHeader; the checksum is XXH3
//   code         instructions (code.h): printing's units and top, then the circuit's units and top
//   runs         a word each (run_pack in cells.h): those of each array, and then the top's
//   description  bytes, padded with zeros to whole words
//
// The cells are the parts of the results, and then each file's columns; a witness is one column.
//
// In the description a number takes seven bits to a byte, lowest first, with the top bit set if
// more follow. A list is a count and its items, and each string and type is stored once (codec.c).
// description.c has each member, in this order:
//
//   1. the modulus
//   2. whether it is an R1CS, and each file's columns, padded rows, rows, and an ignored number
//   3. the entry's parameters and their lengths, how inputs are cut into parts, and pinned values
//   4. the results' types
//   5. each distinct failure: its status, and each line's severity, place and text
//   6. the units, the tables from their failures to those above, the arrays, and the spans
//   7. what runs outside the circuit: the IR that it can reach, each call's site and the shape of
//      its memory (codec_host_calls.c), and the size and the units of printing's code
//   8. what the source says of inputs and results beyond their layout (codec_facts.c)
//
// A saved plan must write the same bytes in every later release. So whatever changes the meaning of
// a stored byte takes a new version: the numbers of instructions, kinds of advice and IR opcodes,
// the arguments of advice, and how hints see addresses.
//
// A plan is not trusted: a file made on purpose gets an error or wrong values, never an access out
// of bounds. Like any program, it may still take much time and memory.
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
