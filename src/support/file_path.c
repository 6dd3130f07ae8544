// What a path names.
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "support/file_system.h"

const char *path_last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_split(Text *folder, const char *path) {
    const char *name = path_last_part(path);
    text_printf(folder, "%.*s.", (int)(name - path), path);
    return name;
}

bool path_temporary(Text *name, const char *target, int attempt) {
    enum { ATTEMPTS = 1000 };
    name->count = 0;
    text_printf(name, "%s.%ld-%d.tmp", target, (long)getpid(), attempt);
    errno = name->failed ? ENOMEM : EEXIST;
    return !name->failed && attempt < ATTEMPTS;
}

static bool resolves_to(const char *path, const char *real_path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) && strcmp(resolved, real_path) == 0;
}

// The usual spellings are known by sight, so that they need no /proc.
static int descriptor_in(const char *folder, int number) {
    char real[PATH_MAX];
    if (strcmp(folder, "/proc/self/fd/.") == 0 || strcmp(folder, "/dev/fd/.") == 0) {
        return number;
    }
    if (!realpath(folder, real) || fnmatch("/proc/*/fd", real, 0) != 0) {
        return NO_DESCRIPTOR;
    }
    return resolves_to("/proc/self/fd", real) || resolves_to("/proc/thread-self/fd", real)
               ? number
               : FOREIGN_DESCRIPTOR;
}

static int descriptor_named(const char *path) {
    enum { MOST_DIGITS = 9 };
    const char *name = path_last_part(path);
    size_t digits = strspn(name, "0123456789");
    if (!digits || digits > MOST_DIGITS || name[digits]) {
        return NO_DESCRIPTOR;
    }
    Text folder = {0};
    path_split(&folder, path);
    int descriptor = descriptor_in(text_string(&folder), (int)strtol(name, NULL, 10));
    text_free(&folder);
    return descriptor;
}

// Links are followed one at a time, since the last would lead past the descriptor to its file.
int path_descriptor(const char *path) {
    enum { MOST_LINKS = 40 };
    Text current = {0};
    int descriptor = descriptor_named(path);
    text_printf(&current, "%s", path);
    for (int links = 0; descriptor == NO_DESCRIPTOR && links < MOST_LINKS; links++) {
        char link[PATH_MAX];
        ssize_t size = readlink(text_string(&current), link, sizeof link);
        if (size <= 0) {
            break;
        }
        current.count = *link == '/' ? 0 : (size_t)(path_last_part(current.items) - current.items);
        text_append(&current, link, (size_t)size);
        descriptor = descriptor_named(text_string(&current));
    }
    text_free(&current);
    return descriptor;
}

bool file_is_stream(const char *path) {
    struct stat status;
    return (stat(path, &status) == 0 && S_ISCHR(status.st_mode)) ||
           path_descriptor(path) != NO_DESCRIPTOR;
}

// Returns the path's last part, or NULL if its folder does not exist.
static const char *stat_folder(struct stat *status, const char *path) {
    Text folder = {0};
    const char *name = path_split(&folder, path);
    bool found = stat(text_string(&folder), status) == 0;
    text_free(&folder);
    return found ? name : NULL;
}

// Several outputs may add to one log.
static bool is_output_stream(const char *path) {
    int descriptor = path_descriptor(path);
    return descriptor >= 0 && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

bool file_same(const char *first, const char *second) {
    struct stat first_status;
    struct stat second_status;
    if (stat(first, &first_status) == 0 && stat(second, &second_status) == 0) {
        return S_ISREG(first_status.st_mode) && file_same_inode(&first_status, &second_status) &&
               !(is_output_stream(first) && is_output_stream(second));
    }
    const char *first_name = stat_folder(&first_status, first);
    const char *second_name = stat_folder(&second_status, second);
    return first_name && second_name && file_same_inode(&first_status, &second_status) &&
           strcmp(first_name, second_name) == 0;
}
