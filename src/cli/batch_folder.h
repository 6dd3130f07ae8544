// The folder of a batch: line N has the stem FOLDER/line-N; see assigner/receipt.h.
#ifndef ASSIGNER_CLI_BATCH_FOLDER_H
#define ASSIGNER_CLI_BATCH_FOLDER_H

#include <time.h>

#include "assigner/receipt.h"
#include "cli/batch_lines.h"

typedef struct {
    const Request *request;
    const assigner_plan *plan;
    struct timespec start; // of the batch
} Folder;

// Makes the folder if it is missing.
bool folder_create(const Request *request, assigner_error *error);

// The receipt points into `stem`. The inputs may be NULL.
assigner_receipt folder_receipt(const Folder *folder, char stem[PATH_MAX], uint64_t line,
                                const char *inputs);

// Some lines that have receipts. Starts as {0}.
typedef struct {
    uint64_t count;
    uint64_t first;
} LineTally;

void line_tally_add(LineTally *tally, uint64_t line);

// Of the line's receipt, without reading its witness.
assigner_receipt_state folder_state(const Folder *folder, uint64_t line);

// Counts this shard's lines that have receipts of another plan.
bool folder_tally_other_plans(const Folder *folder, LineTally *tally, assigner_error *error);

// After a batch of so many lines: removes the temporary files that a killed run left of this
// shard's lines, and counts the shard's receipts that lie beyond them.
bool folder_conclude(const Folder *folder, uint64_t lines, LineTally *beyond,
                     assigner_error *error);

#endif
