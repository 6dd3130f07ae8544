// A file that is read a piece at a time, in any order. All pieces are of one version: if the file
// is written to meanwhile, reading fails. A mapping would show the new bytes, or end the process.
#ifndef ASSIGNER_SUPPORT_FILE_VIEW_H
#define ASSIGNER_SUPPORT_FILE_VIEW_H

#include <sys/stat.h>

#include "support/text.h"

typedef struct {
    size_t size;
    const char *path;
    Diag *diag;
    bool is_open; // only a regular file stays so; the window holds all of any other
    int file;
    struct stat status; // when it was opened
    Text window;
    size_t window_start;
} FileView;

// The view is the caller's to close, even on failure. Later errors go to the same `diag`.
MUST_USE bool file_view_open(FileView *view, const char *path, Diag *diag);
void file_view_close(FileView *view);

// The next two take a range that lies within the file.
MUST_USE bool file_view_copy(const FileView *view, size_t offset, size_t size, void *bytes);

// The bytes last until the next call. NULL on failure.
const uint8_t *file_view_at(FileView *view, size_t offset, size_t size);

#endif
