// The rule for make in which a compiler lists the files that it read.
#ifndef ASSIGNER_FRONT_SOURCE_MAKE_RULE_H
#define ASSIGNER_FRONT_SOURCE_MAKE_RULE_H

#include "support/text.h"

// Appends each path after the first target, with a zero after it.
void make_rule_read(Text *reads, const char *rule);

#endif
