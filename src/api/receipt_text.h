// The text of a receipt, which is one line of JSON:
//   {"plan": "CHECKSUM", "format": "dec", "xxh3": ["CHECKSUM", ...], "inputs": ..., "results":
//   [...]}
// Release 0.1 had "written", with each file's time, in place of "xxh3". Either is a file's *seal*.
#ifndef ASSIGNER_API_RECEIPT_TEXT_H
#define ASSIGNER_API_RECEIPT_TEXT_H

#include "assigner/receipt.h"
#include "support/text.h"
#include "support/vec.h"

typedef struct {
    char text[sizeof "-9223372036854775808.000000000"];
} Seal;

typedef enum {
    RECEIPT_ABSENT,
    RECEIPT_FOREIGN,
    RECEIPT_WRECKED, // cut short or zeroed within its start, as by a power cut
    RECEIPT_READABLE
} ReceiptKind;

// The members after the kind are for a readable one.
typedef struct {
    ReceiptKind kind;
    bool has_same_plan;
    bool has_times;
    bool has_same_job; // it is whole, and has the same plan, format and inputs
    VEC(Seal) seals;   // by file
} StoredReceipt;

// Free the seals afterwards. A file that cannot be read is foreign.
StoredReceipt receipt_read(const char *path, const assigner_receipt *wanted);

Seal seal_of_checksum(uint64_t checksum);

// Empty if the file cannot be read.
Seal seal_of_contents(const char *path);

bool seal_fits(const StoredReceipt *stored, size_t file, const char *path);

void receipt_spell(Text *text, const assigner_receipt *receipt, const Seal *seals,
                   const assigner_assignment *assignment);

#endif
