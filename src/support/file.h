// Reading a whole file, and writing one so that it appears whole or not at all.
#ifndef ASSIGNER_SUPPORT_FILE_H
#define ASSIGNER_SUPPORT_FILE_H

#include <stdio.h>

#include "support/text.h"

// Appends the file to `contents`. One of more than `limit` bytes is refused.
MUST_USE bool file_read(Text *contents, const char *path, size_t limit, Diag *diag);

// Bytes go to a temporary file beside the target until output_commit. A target that is not a
// regular file (a pipe, /dev/null) is written directly. Starts as {0}.
typedef struct {
    FILE *stream;
    const char *path; // as the user gave it
    char *target;     // with symbolic links followed; NULL if the file is written directly
    Text temporary;   // empty while the file has no name
    int error;        // of the first write that failed
} Output;

typedef enum { OUTPUT_PUBLIC, OUTPUT_PRIVATE } OutputPrivacy; // modes 0666 and 0600, less umask

MUST_USE bool output_open(Output *output, const char *path, OutputPrivacy privacy, Diag *diag);

// A failure is reported by output_commit.
void output_write(Output *output, const void *bytes, size_t size);

// Moves the files into place once all are complete. Skips those that were never opened.
MUST_USE bool output_commit(Output *outputs, size_t count, Diag *diag);

// Frees the output, and removes its temporary file unless it was committed.
void output_close(Output *output);

// Whether writing to one path would replace the other, existing or not.
bool file_same(const char *first, const char *second);

#endif
