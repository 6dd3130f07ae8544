#include "report/quote.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#include "support/file.h"
#include "support/vec.h"

enum { LARGEST_FILE = 4 << 20 };

static bool has_source_name(const char *path) {
    static const char *const ENDINGS[] = {".c",  ".cpp", ".cc",  ".cxx", ".c++", ".C",   ".h",
                                          ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tcc"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(ENDINGS); i++) {
        if (strcmp(dot, ENDINGS[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_among(const struct stat *file, ReportPaths paths) {
    for (size_t i = 0; i < paths.count; i++) {
        struct stat other;
        if (paths.items[i] && stat(paths.items[i], &other) == 0 && other.st_dev == file->st_dev &&
            other.st_ino == file->st_ino) {
            return true;
        }
    }
    return false;
}

// The root folder holds everything, and so vouches for nothing.
static bool starts_with_folder(const char *path, const char *folder, size_t length) {
    return length > 1 && strncmp(path, folder, length) == 0 && path[length] == '/';
}

static bool is_nearby(const char *real_path, ReportPaths programs) {
    char other[PATH_MAX];
    bool is_found = realpath(".", other) && starts_with_folder(real_path, other, strlen(other));
    for (size_t i = 0; !is_found && i < programs.count; i++) {
        const char *slash = realpath(programs.items[i], other) ? strrchr(other, '/') : NULL;
        is_found = slash && starts_with_folder(real_path, other, (size_t)(slash - other));
    }
    return is_found;
}

const char *quote_read(Text *contents, const char *path, const Report *report) {
    char real_path[PATH_MAX];
    struct stat file;
    if (stat(path, &file) != 0) {
        return "the file was not found";
    }
    if (is_among(&file, report->inputs)) {
        return "it holds inputs";
    }
    if (!S_ISREG(file.st_mode) || !realpath(path, real_path)) {
        return "it is not a regular file";
    }
    bool is_program = is_among(&file, report->programs);
    if (!is_program && !has_source_name(real_path)) {
        return "it is not named like C or C++";
    }
    if (!is_program && !is_nearby(real_path, report->programs)) {
        return "it lies outside the current folder and the program's";
    }
    if (file.st_size > LARGEST_FILE) {
        return "it is larger than 4 MiB";
    }
    Diag diag = {0};
    if (!file_read(contents, real_path, LARGEST_FILE, &diag)) {
        return "the file cannot be read";
    }
    return memchr(text_string(contents), 0, contents->count) ? "it is not text" : NULL;
}
