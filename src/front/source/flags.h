// Sorts the flags that a user or a build gives for one file into those that clang gets.
#ifndef ASSIGNER_FRONT_SOURCE_FLAGS_H
#define ASSIGNER_FRONT_SOURCE_FLAGS_H

#include "front/source/process.h"

typedef enum { LANGUAGE_IR, LANGUAGE_C, LANGUAGE_CPP, LANGUAGE_RUST, LANGUAGE_CARGO } Language;

// Starts as {0}, with a language.
typedef struct {
    Language language;
    const char *standard; // "-std=c17", or NULL for ours
    Command dialect;      // the others that may decide how a text parses
    Command preprocessor; // macros, folders and forced headers
} ClangFlags;

typedef struct {
    const char *const *words;
    size_t count;
    // These are NULL unless the words are a build's command, less the compiler's name.
    const char *database; // for messages
    const char *file;     // likewise
    const char *folder;   // where relative paths start
} GivenFlags;

// Adds to the flags, whose strings then lie in `given` or in the workspace. A standard counts only
// for files of its own language.
MUST_USE bool flags_add(ClangFlags *flags, GivenFlags given, Workspace *workspace, Diag *diag);

void flags_free(ClangFlags *flags);

// NULL when out of memory. `folder` may be NULL.
const char *path_from(Workspace *workspace, const char *folder, const char *path);

#endif
