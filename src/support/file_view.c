#include "support/file_view.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/file.h"

// A pipe has to be held in memory, and may never end.
enum { UNMAPPED_LIMIT = 1 << 30 };

static bool map_regular_file(FileView *view, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return false;
    }
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    void *mapping = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    (void)close(file);
    if (mapping == MAP_FAILED) {
        return false;
    }
    *view = (FileView){.bytes = mapping, .size = (size_t)status.st_size, .mapping = mapping};
    return true;
}

bool file_view_open(FileView *view, const char *path, Diag *diag) {
    *view = (FileView){0};
    if (map_regular_file(view, path)) {
        return true;
    }
    if (!file_read(&view->contents, path, UNMAPPED_LIMIT, diag)) {
        return false;
    }
    view->bytes = (const uint8_t *)text_string(&view->contents);
    view->size = view->contents.count;
    return true;
}

void file_view_close(FileView *view) {
    if (view->mapping) {
        (void)munmap(view->mapping, view->size);
    }
    text_free(&view->contents);
    *view = (FileView){0};
}
