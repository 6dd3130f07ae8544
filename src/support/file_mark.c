#include "support/file_mark.h"

#include <limits.h>
#include <string.h>
#include <sys/xattr.h>

#include "support/checksum.h"
#include "support/file_system.h"

#define ATTRIBUTE "user.assigner"

enum { MARK_SIZE = 16 };

// A hash is short enough to lie in the inode, where it takes no block of its own.
static void spell_mark(char mark[MARK_SIZE + 1], const struct stat *status, const char *path,
                       const char *family) {
    char facts[2 * NAME_MAX + 80];
    (void)snprintf(facts, sizeof facts, "%s/%s/%jd/%jd.%09ld", path_last_part(family),
                   path_last_part(path), (intmax_t)status->st_size,
                   (intmax_t)status->st_mtim.tv_sec, status->st_mtim.tv_nsec);
    (void)snprintf(mark, MARK_SIZE + 1, "%016jx", (uintmax_t)checksum_bytes(facts, strlen(facts)));
}

void file_mark(int file, const char *path, const char *family) {
    struct stat status;
    char mark[MARK_SIZE + 1];
    if (fstat(file, &status) == 0) {
        spell_mark(mark, &status, path, family);
        (void)fsetxattr(file, ATTRIBUTE, mark, MARK_SIZE, 0);
    }
}

bool file_has_mark(const char *path, const char *family) {
    struct stat status;
    char found[MARK_SIZE];
    char wanted[MARK_SIZE + 1];
    if (lstat(path, &status) != 0 || lgetxattr(path, ATTRIBUTE, found, MARK_SIZE) != MARK_SIZE) {
        return false;
    }
    spell_mark(wanted, &status, path, family);
    return memcmp(found, wanted, MARK_SIZE) == 0;
}
