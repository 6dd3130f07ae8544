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
} LockedName;

// Starts as {0}.
typedef struct {
    VEC(LockedFolder) folders;
    VEC(LockedName) names;
} NameLock;

// A folder that cannot be read cannot be locked, and is left out.
MUST_USE bool name_lock_add(NameLock *lock, const char *path, Diag *diag);

// Takes all the names. If one is busy it takes none, pauses for a moment, and returns false.
bool name_lock_try(const NameLock *lock);

void name_lock_free(NameLock *lock);

#endif
