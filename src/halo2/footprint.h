// Rust ends the process when memory runs out, so each step first asks for what it will need.
#ifndef ASSIGNER_HALO2_FOOTPRINT_H
#define ASSIGNER_HALO2_FOOTPRINT_H

#include "halo2/translation.h"

// Estimates, in bytes.
typedef struct {
    double verifying_key;
    double proving_key;
    double proof; // these two beyond their key
    double verification;
} Footprint;

Footprint footprint_estimate(const Translation *translation);

// Fails if the system would not grant this much now, and what the threads take besides.
// `activity` is for the message.
MUST_USE bool footprint_fits(double bytes, unsigned threads, const char *activity, Diag *diag);

#endif
