// What each line of source costs.
#ifndef ASSIGNER_REPORT_LINES_H
#define ASSIGNER_REPORT_LINES_H

#include "report/report.h"
#include "support/intern.h"

typedef struct {
    const char *path; // empty if unknown
    uint32_t number;
    bool is_runtime;
    uint64_t own;
    uint64_t total;     // with what it calls; recursion counts once
    size_t counted_end; // while tallying: the sites before this one are in `total`
} Line;

typedef INTERNED(Line) LineList;

// The costliest come first. False when out of memory; the list is the caller's to free in any case.
MUST_USE bool lines_tally(LineList *lines, const Report *report);

bool lines_share_file(const Line *a, const Line *b);

#endif
