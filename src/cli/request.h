// What the flags of the main command ask for.
#ifndef ASSIGNER_CLI_REQUEST_H
#define ASSIGNER_CLI_REQUEST_H

#include <string.h>

#include "cli/messages.h"
#include "cli/sources.h"

// In the order of GENERATE_TYPES.
typedef enum {
    GENERATE_BOTH,
    GENERATE_CIRCUIT,
    GENERATE_ASSIGNMENT,
    GENERATE_INPUT_COLUMN,
    GENERATE_SIZES
} Generate;

// Takes lines `index`, `index + count` and so on, counted from 0.
typedef struct {
    uint64_t index;
    uint64_t count;
} Shard;

// Points into itself and into the arguments, so it cannot be copied.
typedef struct {
    SourceOptions files;
    const char *field;
    const char *modulus;
    const char *plan; // to read
    const char *input_column;
    const char *batch;
    const char *out_dir;
    Shard shard;
    Generate generate;
    LogLevel level;
    assigner_base base;
    bool prints_json;
    bool check;
    uint64_t audit_steps;
    assigner_columns columns;
    assigner_options options;
    assigner_outputs outputs; // only those that `generate` calls for
    char default_circuit[PATH_MAX];
    char default_table[PATH_MAX];
} Request;

// As options_parse. The request starts as {0}, and is the caller's to free in any case.
bool request_parse(Request *request, int argc, char **argv, int *status);
void request_free(Request *request);

static inline bool request_has_inputs(const Request *request) {
    return request->options.public_inputs || request->options.private_inputs ||
           request->options.inputs;
}

static inline bool request_fits_budget(const Request *request) {
    return request->options.budget && strcmp(request->options.budget, "fit") == 0;
}

#endif
