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
    size_t at;        // the cursor
    size_t end;       // where it must stop: the file's end, unless the caller sets a section's
    const char *note; // or NULL; it follows each complaint about the contents
} FileView;

// The view is the caller's to close, even on failure. Later errors go to the same `diag`.
MUST_USE bool file_view_open(FileView *view, const char *path, Diag *diag);
void file_view_close(FileView *view);

// The next two take a range that lies within the file.
MUST_USE bool file_view_copy(const FileView *view, size_t offset, size_t size, void *bytes);

// The bytes last until the next call. NULL on failure.
const uint8_t *file_view_at(FileView *view, size_t offset, size_t size);

// Whether the path leads to a regular file that starts with these bytes.
bool file_starts_with(const char *path, const char *magic, size_t size, Diag *diag);

// The cursor is for untrusted files. Every complaint names the file and a byte offset.
void file_view_report(const FileView *view, size_t offset, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define FILE_VIEW_FAIL(...) (file_view_report(__VA_ARGS__), diag_false())

// Fail if the end comes before that of `count` more items, and if it has not been reached.
MUST_USE bool file_view_has(const FileView *view, uint64_t count, size_t item_size);
MUST_USE bool file_view_at_end(const FileView *view);

// Steps over `count` items and returns the first, as file_view_at does.
const uint8_t *file_view_take(FileView *view, uint64_t count, size_t item_size);

#endif
