// What becomes of each flag that a user or a build gives for clang.
#ifndef ASSIGNER_FRONT_SOURCE_FLAG_RULES_H
#define ASSIGNER_FRONT_SOURCE_FLAG_RULES_H

#include <stdbool.h>

typedef enum {
    FLAG_REFUSED,
    FLAG_NATIVE, // a build's is left out, which changes no valid program; a user's is refused
    FLAG_IDLE,   // means nothing in a circuit
    FLAG_PASSED
} FlagFate;

typedef struct {
    FlagFate fate;
    const char *reason; // for refusing
} FlagRule;

// Clang has thousands of flags, so one that no rule names is refused.
FlagRule flag_rule(const char *flag);

// Whether the flag is one of these, which spaces part. One that ends in '*' is a prefix.
bool flag_is_among(const char *flag, const char *patterns);

#endif
