#include "support/file_view.h"

#include <errno.h>
#include <fcntl.h>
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
        view->size = (size_t)view->status.st_size;
        return true;
    }
    bool done = file_read_rest(&view->window, view->file, path, PIPE_LIMIT, diag);
    (void)close(view->file);
    view->is_open = false;
    view->size = view->window.count;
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
