#include "support/file_view.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "support/file_system.h"

// A pipe has to be held in memory, and may never end.
enum { WINDOW_SIZE = 1 << 17, PIPE_LIMIT = 1 << 30 };

bool file_view_open(FileView *view, const char *path, Diag *diag) {
    *view = (FileView){.path = path, .diag = diag, .file = file_open(path, O_RDONLY, 0)};
    view->is_open = view->file >= 0;
    if (!view->is_open || fstat(view->file, &view->status) != 0) {
        return file_fail(diag, path, "read", errno);
    }
    if (S_ISREG(view->status.st_mode)) {
        view->end = view->size = (size_t)view->status.st_size;
        return true;
    }
    bool done = file_read_rest(&view->window, view->file, path, PIPE_LIMIT, diag);
    (void)close(view->file);
    view->is_open = false;
    view->end = view->size = view->window.count;
    return done;
}

void file_view_close(FileView *view) {
    if (view->is_open) {
        (void)close(view->file);
    }
    text_free(&view->window);
    *view = (FileView){0};
}

bool file_view_copy(const FileView *view, size_t offset, size_t size, void *bytes) {
    if (!view->is_open) {
        memcpy(bytes, text_string(&view->window) + offset, size);
        return true;
    }
    int error = 0;
    for (size_t done = 0; done < size && !error;) {
        ssize_t got = TEMP_FAILURE_RETRY(
            pread(view->file, (char *)bytes + done, size - done, (off_t)(offset + done)));
        if (got > 0) {
            done += (size_t)got;
        } else {
            error = got ? errno : EIO;
        }
    }
    return file_is_unchanged(view->file, &view->status, view->path, view->diag) &&
           (!error || file_fail(view->diag, view->path, "read", error));
}

static bool move_window(FileView *view, size_t offset, size_t size) {
    Text *window = &view->window;
    size_t ahead = view->size - offset < WINDOW_SIZE ? view->size - offset : WINDOW_SIZE;
    size = size > ahead ? size : ahead;
    bool done = (VEC_RESERVE(window, size) || diag_out_of_memory(view->diag)) &&
                file_view_copy(view, offset, size, window->items);
    view->window_start = offset;
    window->count = done ? size : 0;
    return done;
}

const uint8_t *file_view_at(FileView *view, size_t offset, size_t size) {
    bool is_held =
        offset >= view->window_start && offset - view->window_start + size <= view->window.count;
    if (!is_held && !move_window(view, offset, size)) {
        return NULL;
    }
    return (const uint8_t *)text_string(&view->window) + (offset - view->window_start);
}

bool file_starts_with(const char *path, const char *magic, size_t size, Diag *diag) {
    struct stat status;
    FileView view = {0};
    bool is_long_enough = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                          file_view_open(&view, path, diag) && view.size >= size;
    const uint8_t *start = is_long_enough ? file_view_at(&view, 0, size) : NULL;
    bool matches = start && memcmp(start, magic, size) == 0;
    file_view_close(&view);
    return matches;
}

void file_view_report(const FileView *view, size_t offset, const char *format, ...) {
    char problem[ASSIGNER_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    diag_report(view->diag, ASSIGNER_BAD_INPUT, (Place){.file = view->path}, "at byte %zu: %s",
                offset, problem);
    if (view->note) {
        diag_note(view->diag, NOWHERE, "%s", view->note);
    }
}

bool file_view_has(const FileView *view, uint64_t count, size_t item_size) {
    size_t size = 0;
    if (!__builtin_mul_overflow(count, item_size, &size) && size <= view->end - view->at) {
        return true;
    }
    return FILE_VIEW_FAIL(view, view->at,
                          view->end == view->size ? "the file ends too early, after %zu bytes"
                                                  : "the section ends too early, at byte %zu",
                          view->end);
}

bool file_view_at_end(const FileView *view) {
    return view->at == view->end ||
           FILE_VIEW_FAIL(view, view->at, "the %s goes on after its last item",
                          view->end == view->size ? "file" : "section");
}

const uint8_t *file_view_take(FileView *view, uint64_t count, size_t item_size) {
    if (!file_view_has(view, count, item_size)) {
        return NULL;
    }
    const size_t start = view->at;
    view->at += count * item_size;
    return file_view_at(view, start, view->at - start);
}
