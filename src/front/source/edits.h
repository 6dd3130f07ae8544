// Changes to a source text, made from its start to its end.
#ifndef ASSIGNER_FRONT_SOURCE_EDITS_H
#define ASSIGNER_FRONT_SOURCE_EDITS_H

#include "front/source/tokens.h"

// Starts as {source}.
typedef struct {
    Text *source;
    size_t copied;
    Text output;
} Edits;

// Turns the tokens from `first` up to `end` into spaces. They must lie after every insertion.
void edits_blank(SourceToken first, const char *end);

// The text takes the place of as many of the spaces at `at` as it can.
void edits_insert(Edits *edits, const char *at, const char *text);

// Puts the result in place of the source, and tells whether anything was inserted.
bool edits_finish(Edits *edits);

#endif
