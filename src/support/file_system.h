// What the file*.c share: the system's calls, and the parts of paths.
#ifndef ASSIGNER_SUPPORT_FILE_SYSTEM_H
#define ASSIGNER_SUPPORT_FILE_SYSTEM_H

#include <sys/stat.h>

#include "support/file.h"

// file.c

// As open, with O_CLOEXEC.
int file_open(const char *path, int flags, mode_t mode);

// Reports "cannot ACTION the file", and yields false.
bool file_fail(Diag *diag, const char *path, const char *action, int error);

// Appends the rest of an open file, as file_read does.
MUST_USE bool file_read_rest(Text *contents, int file, const char *path, size_t limit, Diag *diag);

// Fails if a regular file was written to since `before`. Replacing or removing it is harmless.
MUST_USE bool file_is_unchanged(int file, const struct stat *before, const char *path, Diag *diag);

static inline bool file_same_inode(const struct stat *first, const struct stat *second) {
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

// file_path.c

// Appends a name for the folder of the path, and returns the path's last part.
const char *path_split(Text *folder, const char *path);

enum { NO_DESCRIPTOR = -1, FOREIGN_DESCRIPTOR = -2 }; // the latter is another process's

// The descriptor that the path leads to, open or not.
int path_descriptor(const char *path);

// Sets `name` to TARGET.PID-ATTEMPT.tmp. False, with errno set, once there were too many attempts.
MUST_USE bool path_temporary(Text *name, const char *target, int attempt);

// file_output.c

// Closes a complete file, under a temporary name unless it is written directly.
void output_finish(Output *output);

#endif
