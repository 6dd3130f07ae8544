// Finds the name that a mistyped word was meant to be.
#ifndef ASSIGNER_CLI_SPELLING_H
#define ASSIGNER_CLI_SPELLING_H

#include <stddef.h>

// Set the first two members and zero the rest.
typedef struct {
    const char *word;
    size_t length;
    const char *best; // NULL while no name is close
    size_t distance;
} Suggestion;

// The name must outlive the suggestion.
void suggestion_consider(Suggestion *suggestion, const char *name);

#endif
