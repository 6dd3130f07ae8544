// Removes one constraint, to show that a test would notice its absence.
#ifndef ASSIGNER_TESTS_SABOTAGE_H
#define ASSIGNER_TESTS_SABOTAGE_H

#include "catalogue.h"

typedef enum {
    DROP_NOTHING,
    DROP_REQUIREMENT, // of the lowered trace
    DROP_EQUATION,
    DROP_RANGE,
    DROP_AND,
    DROP_TABLE_CHECK
} Drop;

// Like rig_build. False, and the rig unbuilt, if there is no such constraint.
bool build_without(Rig *rig, Drop drop, size_t index);

typedef bool ForgeryFinder(Rig *rig, const Gadget *gadget);

// Builds the gadget without each such constraint in turn. It must have one at least.
void assert_each_is_missed(const Field *field, const char *gadget_name, Drop drop,
                           ForgeryFinder *finds_forgery);

#endif
