// Deals the entries of input files out to the parameters.
#ifndef ASSIGNER_INPUTS_DEALER_H
#define ASSIGNER_INPUTS_DEALER_H

#include "inputs/json.h"

// Where the public or the private entries come from.
typedef struct {
    const Json *json;
    const cJSON *list; // the array or object that should hold them; NULL if no file is given
    bool is_private;
    bool is_optional; // a parameter without an entry is blank
} Source;

typedef enum {
    FROM_TWO_FILES,
    FROM_TWO_KEYS, // "public" and "private", in one file
    FROM_ONE_OBJECT
} Origin;

typedef struct {
    const IrModule *module;
    const IrFunction *entry;
    Diag *diag;
    Origin origin;
    Source sources[2];     // public, private
    bool needs_lengths;    // even of an optional source
    const cJSON **entries; // by parameter; set by dealer_start
    Arena arena;
} Dealer;

// dealer.c

MUST_USE bool dealer_start(Dealer *dealer);

// From one object, a call for either source deals both.
MUST_USE bool deal(Dealer *dealer, const Source *source);

// Checks that no entry is missing, and reads them all.
MUST_USE bool dealer_read(const Dealer *dealer, Inputs *inputs);

static inline void dealer_free(Dealer *dealer) {
    arena_free(&dealer->arena);
}

#endif
