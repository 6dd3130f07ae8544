// One web page about a circuit: what its functions and lines cost, what fills its table, and its
// public values. Any text given here may be hostile, and the page's size is bounded whatever is.
#ifndef ASSIGNER_REPORT_REPORT_H
#define ASSIGNER_REPORT_REPORT_H

#include "support/text.h"

#define REPORT_NO_CALLER UINT32_MAX

// A caller need not gather more than the page shows.
enum { REPORT_MOST_TABLES = 256, REPORT_MOST_PARAMETERS = 128, REPORT_MOST_LEAVES = 2048 };

// A place in a function, and the chain of calls that led to it.
typedef struct {
    const char *function;
    Place place;
    uint32_t caller; // an earlier site
    bool is_runtime;
    uint64_t cost; // cells or constraints, without those of its callees
} ReportSite;

typedef enum {
    GADGET_NONE,
    GADGET_LINEAR,
    GADGET_PRODUCT,
    GADGET_SPLIT,
    GADGET_ZERO_TEST,
    GADGET_TRUTH,
    GADGET_SUPPLIED,
    GADGET_RANGE,
    GADGET_AND,
    GADGET_TABLE,
    GADGET_COUNT
} Gadget;

// The witness columns of one prover. An R1CS is one column, with a row per constraint.
typedef struct {
    size_t rows;
    size_t padded_rows;
    size_t columns;
    const uint8_t *gadgets; // row by row
} ReportTable;

typedef struct {
    const char *name;
    uint64_t value;
} ReportSize;

// A parameter, or the results.
typedef struct {
    const char *name;
    const char *remark; // such as why there are no leaves, or NULL
    const char *string; // the same value as text, or NULL
    const char *const *leaves;
    size_t leaf_count;
    size_t leaves_left_out;
} ReportValue;

typedef struct {
    const char *const *items;
    size_t count;
} ReportPaths;

typedef struct {
    const char *entry;
    const char *field;
    bool is_r1cs;
    bool is_partial; // the run grew too large: it has operations, and neither tables nor values
    uint64_t size;   // rows or constraints, which the sites share in proportion to their costs
    const ReportSize *sizes;
    size_t size_count;
    const ReportSite *sites;
    size_t site_count;
    const ReportTable *tables;
    size_t table_count;
    size_t tables_left_out;
    const ReportValue *parameters;
    size_t parameter_count;
    size_t parameters_left_out;
    ReportValue results;
    ReportPaths programs; // these decide which files are quoted; see quote.h
    ReportPaths inputs;   // an item may be NULL
} Report;

// Appends the page. Running out of memory is left in `page->failed`.
void report_write(Text *page, const Report *report);

#endif
