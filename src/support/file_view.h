// The bytes of a whole file, mapped where possible.
#ifndef ASSIGNER_SUPPORT_FILE_VIEW_H
#define ASSIGNER_SUPPORT_FILE_VIEW_H

#include "support/text.h"

typedef struct {
    const uint8_t *bytes;
    size_t size;
    void *mapping; // of a regular file
    Text contents; // of anything else, such as a pipe
} FileView;

// The view is the caller's to close, even on failure.
MUST_USE bool file_view_open(FileView *view, const char *path, Diag *diag);
void file_view_close(FileView *view);

#endif
