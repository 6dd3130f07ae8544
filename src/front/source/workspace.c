#include "front/source/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// Above the standard streams, which the host may have closed and a child gets anew.
static int open_in_memory(void) {
    int first = memfd_create("assigner", MFD_CLOEXEC);
    if (first < 0) {
        return first;
    }
    int moved = fcntl(first, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(first);
    return moved;
}

static bool fill(int descriptor, const Text *contents) {
    for (size_t done = 0; contents && done < contents->count;) {
        ssize_t size =
            pwrite(descriptor, contents->items + done, contents->count - done, (off_t)done);
        if (size < 0 && errno != EINTR) {
            return false;
        }
        done += size > 0 ? (size_t)size : 0;
    }
    return true;
}

bool workspace_add_file(Workspace *workspace, WorkFile *file, const Text *contents, Diag *diag) {
    if ((contents && contents->failed) || !VEC_PUSH(&workspace->descriptors, -1)) {
        return diag_out_of_memory(diag);
    }
    file->descriptor = VEC_LAST(&workspace->descriptors) = open_in_memory();
    if (file->descriptor < 0 || !fill(file->descriptor, contents)) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE, "cannot make a file for clang: %s",
                         strerror(errno));
    }
    char number[sizeof "-2147483648"];
    (void)snprintf(number, sizeof number, "%d", file->descriptor);
    file->path = workspace_join(workspace, "/proc/self/fd/", number);
    return file->path || diag_out_of_memory(diag);
}

const char *workspace_join(Workspace *workspace, const char *first, const char *second) {
    size_t size = first && second ? strlen(first) + strlen(second) + 1 : 0;
    char *joined = size ? ARENA_NEW(&workspace->arena, char, size) : NULL;
    if (joined) {
        (void)snprintf(joined, size, "%s%s", first, second);
    }
    return joined;
}

void workspace_close(Workspace *workspace) {
    for (size_t i = 0; i < workspace->descriptors.count; i++) {
        if (workspace->descriptors.items[i] >= 0) {
            close(workspace->descriptors.items[i]);
        }
    }
    VEC_FREE(&workspace->descriptors);
    arena_free(&workspace->arena);
}
