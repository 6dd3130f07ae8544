// A folder opens for reading only, so it takes only shared locks. Each party therefore takes one,
// then looks for another's, and withdraws if there is any: of two that overlap, the later sees the
// earlier. flock would be simpler, but would wait for ever under `flock FOLDER assigner ...`.
#include "support/file_lock.h"

#include <ctype.h>
#include <fcntl.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "support/checksum.h"
#include "support/file_system.h"

// Each folder is opened once, or our own locks would look like another's.
static int open_folder(NameLock *lock, const char *path) {
    LockedFolder folder = {.file = file_open(path, O_RDONLY | O_DIRECTORY, 0)};
    if (folder.file < 0) {
        return -1;
    }
    int known = -1;
    bool has_status = fstat(folder.file, &folder.status) == 0;
    for (size_t i = 0; has_status && i < lock->folders.count; i++) {
        if (file_same_inode(&folder.status, &lock->folders.items[i].status)) {
            known = lock->folders.items[i].file;
        }
    }
    if (has_status && known < 0 && VEC_PUSH(&lock->folders, folder)) {
        return folder.file;
    }
    (void)close(folder.file);
    return known;
}

bool name_lock_add(NameLock *lock, const char *path, Diag *diag) {
    Text folder = {0};
    const char *name = path_split(&folder, path);
    size_t length = strlen(name);
    while (length && isdigit((unsigned char)name[length - 1])) {
        length--;
    }
    bool done = !folder.failed && VEC_RESERVE(&lock->folders, lock->folders.count + 1);
    LockedName locked = {done ? open_folder(lock, folder.items) : -1,
                         (off_t)(checksum_bytes(name, length) % INT32_MAX), path};
    done = done && (locked.folder < 0 || VEC_PUSH(&lock->names, locked));
    text_free(&folder);
    return done || diag_out_of_memory(diag);
}

static struct flock byte_of(LockedName name, short type) {
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = name.byte, .l_len = 1};
}

// A lock with no end is some other program's, and means nothing to us.
static bool take(LockedName name) {
    struct flock ours = byte_of(name, F_RDLCK);
    struct flock other = byte_of(name, F_WRLCK);
    return fcntl(name.folder, F_OFD_SETLK, &ours) != 0 ||
           fcntl(name.folder, F_OFD_GETLK, &other) != 0 || other.l_type == F_UNLCK ||
           other.l_len == 0;
}

// Closing would not do: a child that another thread has just forked shares the descriptors.
static void release(const NameLock *lock) {
    for (size_t i = 0; i < lock->folders.count; i++) {
        (void)fcntl(lock->folders.items[i].file, F_OFD_SETLK, &(struct flock){.l_type = F_UNLCK});
    }
}

// The clock's last digits keep two parties from coming back in step. Returns the nanoseconds.
static long pause_briefly(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    long length = (1 + now.tv_nsec % 997) * 2000;
    (void)nanosleep(&(struct timespec){.tv_nsec = length}, NULL);
    return length;
}

// Takes all the names, or takes none and returns one that is busy.
static const LockedName *take_all(const NameLock *lock) {
    for (size_t i = 0; i < lock->names.count; i++) {
        if (!take(lock->names.items[i])) {
            release(lock);
            return &lock->names.items[i];
        }
    }
    return NULL;
}

// Only the pauses count, so a run that was itself stopped does not give up on waking.
bool name_lock_take(const NameLock *lock, Diag *diag) {
    enum { PATIENCE_SECONDS = 20, NANOSECONDS = 1000000000 };
    int64_t waited = 0;
    for (const LockedName *busy = NULL; (busy = take_all(lock)); waited += pause_briefly()) {
        if (waited / NANOSECONDS >= PATIENCE_SECONDS) {
            return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = busy->path},
                             "another run has been replacing this file for %d s, and may have been "
                             "stopped; resume or end it, and run again",
                             PATIENCE_SECONDS);
        }
    }
    return true;
}

void name_lock_free(NameLock *lock) {
    release(lock);
    for (size_t i = 0; i < lock->folders.count; i++) {
        (void)close(lock->folders.items[i].file);
    }
    VEC_FREE(&lock->folders);
    VEC_FREE(&lock->names);
}
