#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "support/file_system.h"

enum { BUFFER_SIZE = 1 << 16 };

int file_open(const char *path, int flags, mode_t mode) {
    return (int)TEMP_FAILURE_RETRY(open(path, flags | O_CLOEXEC, mode));
}

bool file_fail(Diag *diag, const char *path, const char *action, int error) {
    return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = path}, "cannot %s the file: %s",
                     action, strerror(error));
}

bool file_is_unchanged(int file, const struct stat *before, const char *path, Diag *diag) {
    struct stat now;
    if (fstat(file, &now) != 0) {
        return file_fail(diag, path, "read", errno);
    }
    return !S_ISREG(now.st_mode) ||
           (now.st_size == before->st_size && now.st_mtim.tv_sec == before->st_mtim.tv_sec &&
            now.st_mtim.tv_nsec == before->st_mtim.tv_nsec) ||
           DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = path},
                     "the file changed while it was being read; try again once it is complete");
}

bool file_read_rest(Text *contents, int file, const char *path, size_t limit, Diag *diag) {
    char buffer[BUFFER_SIZE];
    for (ssize_t size = 1; size && contents->count <= limit && !contents->failed;) {
        size = TEMP_FAILURE_RETRY(read(file, buffer, sizeof buffer));
        if (size < 0) {
            return file_fail(diag, path, "read", errno);
        }
        text_append(contents, buffer, (size_t)size);
    }
    if (contents->count > limit) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, (Place){.file = path},
                         "the file is larger than the limit of %zu bytes", limit);
    }
    return !contents->failed || diag_out_of_memory(diag);
}

bool file_read(Text *contents, const char *path, size_t limit, Diag *diag) {
    struct stat status;
    int file = file_open(path, O_RDONLY, 0);
    if (file < 0) {
        return file_fail(diag, path, "read", errno);
    }
    bool done = fstat(file, &status) == 0 ? file_read_rest(contents, file, path, limit, diag) &&
                                                file_is_unchanged(file, &status, path, diag)
                                          : file_fail(diag, path, "read", errno);
    (void)close(file);
    return done;
}
