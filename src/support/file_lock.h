// Makes the threads and processes of one machine take turns at changing a set of names. Names that
// differ only in their final digits count as one. The lock is no file, and ends with its process.
#ifndef ASSIGNER_SUPPORT_FILE_LOCK_H
#define ASSIGNER_SUPPORT_FILE_LOCK_H

#include <sys/stat.h>

#include "support/diag.h"
#include "support/vec.h"

typedef struct {
    int file;
    struct stat status;
} LockedFolder;

typedef struct {
    int folder;
    off_t byte; // stands for the name
    const char *path;
} LockedName;

// Starts as {0}.
typedef struct {
    VEC(LockedFolder) folders;
    VEC(LockedName) names;
} NameLock;

// A folder that cannot be read cannot be locked, and is left out. The path is not copied.
MUST_USE bool name_lock_add(NameLock *lock, const char *path, Diag *diag);

// Takes all the names. Fails if one stays busy far longer than a commit takes.
MUST_USE bool name_lock_take(const NameLock *lock, Diag *diag);

void name_lock_free(NameLock *lock);

#endif
