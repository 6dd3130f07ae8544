// The flags of the main command, as the user gave them.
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
    WordList column_sizes;
    uint64_t threads;
    uint64_t max_provers;
    uint64_t max_lookup_rows;
    Count target_prover;
} Flags;

// As options_parse. Also refuses flags that do not go with --plan or --batch.
bool flags_parse(Flags *flags, Request *request, int argc, char **argv, int *status);

#endif
