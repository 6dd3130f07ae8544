// Reading a whole file, and writing files that appear whole and together, or not at all. A call
// that a signal interrupts is made again.
#ifndef ASSIGNER_SUPPORT_FILE_H
#define ASSIGNER_SUPPORT_FILE_H

#include <stdio.h>

#include "support/text.h"
#include "support/vec.h"

// file.c

// Appends the file to `contents`. One of more than `limit` bytes is refused, and so is one that is
// written to meanwhile.
MUST_USE bool file_read(Text *contents, const char *path, size_t limit, Diag *diag);

// file_path.c

const char *path_last_part(const char *path);

// Whether writing to one path would spoil the other, existing or not.
bool file_same(const char *first, const char *second);

// Whether the path names a character device or an open descriptor, not a place in a folder.
bool file_is_stream(const char *path);

// file_output.c

// Bytes go to a temporary file beside the target until output_commit. A pipe, a device or a
// descriptor (/dev/stdout, /dev/fd/3) is written directly, from where it stands. Starts as {0}.
typedef struct {
    bool is_open;
    int file;
    const char *path;   // as the user gave it
    char *target;       // with symbolic links followed; NULL if the file is written directly
    const char *family; // if set, the file is marked as a member; see file_mark.h
    Text temporary;     // empty while the file has no name
    Text buffer;
    int error; // of the first write that failed
} Output;

// Modes 0666, 0600 and 0777, less umask.
typedef enum { OUTPUT_PUBLIC, OUTPUT_PRIVATE, OUTPUT_PROGRAM } OutputPrivacy;

MUST_USE bool output_open(Output *output, const char *path, OutputPrivacy privacy, Diag *diag);

// Their failures are reported by output_commit.
void output_write(Output *output, const void *bytes, size_t size);
void output_flush(Output *output);

// Frees the output, and removes its temporary file unless it was committed.
void output_close(Output *output);

// file_commit.c

// Moves the files into place once all are complete, in order. Skips those that are not open. A
// failure leaves the old files as they were, and not even a kill leaves an old one beside a new
// one.
MUST_USE bool output_commit(Output *outputs, size_t count, Diag *diag);

typedef VEC(char *) PathList; // of paths from malloc

MUST_USE bool path_list_add(PathList *paths, const char *path, Diag *diag);
void path_list_free(PathList *paths);

// Old files that a commit removes as it replaces the others. `list` runs while no other commit can
// change the outputs, or `name`, or a name that differs from these in final digits only. It may
// refuse the commit, or close outputs to leave them out.
typedef struct {
    bool (*list)(void *context, PathList *paths, Diag *diag);
    void *context;
    const char *name; // or NULL
} Leftovers;

MUST_USE bool output_commit_replacing(Output *outputs, size_t count, const Leftovers *leftovers,
                                      Diag *diag);

#endif
