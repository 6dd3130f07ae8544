// The files of a batch: for line N, its witness and then a receipt, line-N.json.
//
// The receipt holds the plan's checksum, the time at which the witness was written, the line itself
// and the results. It is removed before the witness changes and written after, so wherever a run is
// killed, a whole receipt that matches vouches for the witness beside it.
#ifndef ASSIGNER_CLI_BATCH_FOLDER_H
#define ASSIGNER_CLI_BATCH_FOLDER_H

#include "assigner/plan.h"
#include "cli/batch_lines.h"

typedef struct {
    const Request *request;
    const assigner_plan *plan;
} Folder;

// Makes the folder if it is missing.
bool folder_create(const Request *request, assigner_error *error);

bool folder_has_line(const Folder *folder, const Line *line);
bool folder_remove_line(const Folder *folder, const Line *line, assigner_error *error);
bool folder_write_line(const Folder *folder, const Line *line, assigner_assignment *assignment,
                       assigner_error *error);

// Removes this shard's files that a batch of so many lines and this plan would not write: those of
// a longer batch, of another kind of plan, or that a killed run left half-written.
bool folder_sweep(const Folder *folder, uint64_t lines, assigner_error *error);

#endif
