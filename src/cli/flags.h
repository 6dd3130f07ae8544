// The flags of the main command as the user gave them, and those that proving shares with it.
#ifndef ASSIGNER_CLI_FLAGS_H
#define ASSIGNER_CLI_FLAGS_H

#include "cli/request.h"

#define GENERATE_TYPES "circuit-assignment|circuit|assignment|public-input-column|size_estimation"

// Those that do not go into the request as they are.
typedef struct {
    const char *generate;
    const char *format;
    const char *level;
    const char *shard;
    const char *units;
    WordList column_sizes;
    uint64_t threads;
    uint64_t max_provers;
    uint64_t max_lookup_rows;
    Count target_prover;
} Flags;

enum { MOST_PROVERS = 1 << 16, MOST_THREADS = 4096 };

// clang-format off
#define ENTRY_OPTION(request)                                                                      \
    {0, "entry", "NAME", "the function to run, by source or mangled name",                         \
     .word = &(request)->options.entry, .traits = OPTION_BUILDS}

#define EFFORT_OPTIONS(flags)                                                                      \
    {'j', "jobs", "N", "use at most N threads (default: all cores)", .number = &(flags)->threads,  \
     .most = MOST_THREADS},                                                                        \
    {'l', "log-level", "trace|debug|info|warning|error|fatal",                                     \
     "what goes to standard error (default: info)", .word = &(flags)->level,                       \
     .traits = OPTION_ZKLLVM}

#define FORMAT_OPTION(flags)                                                                       \
    {'f', "print-circuit-output-format", "dec|hex", "how results print (default: dec)",            \
     .word = &(flags)->format, .traits = OPTION_ZKLLVM}

#define BATCH_FOLDER_OPTIONS(request, flags)                                                       \
    {0, "out-dir", "FOLDER", "where a batch's files go; a rerun skips those done",                 \
     .word = &(request)->out_dir},                                                                 \
    {0, "shard", "K/N", "take every Nth line of a batch; K is 0 to N - 1", .word = &(flags)->shard}

#define SAVE_BUDGET_OPTION(request)                                                                \
    {0, "save-budget", "FILE", "write the budget, for --budget @FILE",                             \
     .word = &(request)->outputs.budget, .traits = OPTION_BUILDS}

#define CIRCUIT_OPTIONS(request, flags)                                                            \
    {0, "private-output", NULL, "keep the results out of the public values",                       \
     .flag = &(request)->options.private_output, .traits = OPTION_BUILDS,                          \
     .heading = "the circuit"},                                                                    \
    TRUST_HINTS_OPTION(&(request)->options.trust_hints),                                           \
    FIELD_OPTIONS(&(request)->field, &(request)->modulus),                                         \
    {0, "max-iterations", "N",                                                                     \
     "allow N rounds of each loop that inputs steer,\ninstead of pinning those inputs",            \
     .number = &(request)->options.max_iterations, .traits = OPTION_BUILDS},                       \
    {0, "budget", "BUDGET",                                                                        \
     "bound the work of code that the data steers: 'fit'\n"                                        \
     "to the inputs, what that prints, @FILE or a number",                                         \
     .word = &(request)->options.budget, .traits = OPTION_BUILDS},                                 \
    UNITS_OPTION(&(flags)->units),                                                                 \
    {0, "max-allocation", "BYTES", "the limit for an allocation of unknown size",                  \
     .number = &(request)->options.max_allocation, .traits = OPTION_BUILDS},                       \
    {0, "max-instructions", "N", "give up after running this many instructions",                   \
     .number = &(request)->options.max_instructions, .traits = OPTION_BUILDS},                     \
    {0, "max-operations", "N", "or after this many operations on unknown values",                  \
     .number = &(request)->options.max_operations, .traits = OPTION_BUILDS},                       \
    {0, "max-call-depth", "N", "or at this many nested calls",                                     \
     .number = &(request)->options.max_call_depth, .traits = OPTION_BUILDS},                       \
    {0, "max-memory", "BYTES", "or when the program holds this much memory",                       \
     .number = &(request)->options.max_memory, .traits = OPTION_BUILDS},                           \
    {0, "column-sizes", "W P GC LC GS LS",                                                         \
     "the most witness, public, gate constant, lookup\n"                                           \
     "constant, gate selector and lookup selector columns",                                        \
     .list = &(flags)->column_sizes, .traits = OPTION_ZKLLVM | OPTION_BUILDS | OPTION_SEVERAL},    \
    {0, "max-lookup-rows", "N", "the greatest height of a lookup table",                           \
     .number = &(flags)->max_lookup_rows, .most = UINT32_MAX,                                      \
     .traits = OPTION_ZKLLVM | OPTION_BUILDS}
// clang-format on

// request.c. Takes the flags of those macros, and of the provers, into the request.
bool request_take_shared(Request *request, const Flags *flags);

// As options_parse. Also refuses flags that do not go with --plan or --batch.
bool flags_parse(Flags *flags, Request *request, int argc, char **argv, int *status);

#endif
