#include "front/source/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

// The cleaner has a session of its own, to outlast a signal for the whole job. A compiler that is
// still dying may add a file, hence the second try. The work can go on without a cleaner.
static void start_cleaner(Scratch *scratch) {
    const char *const words[] = {
        "sh", "-c",
        "trap '' HUP INT QUIT TERM; read -r _; rm -rf -- \"$0\" || { sleep 1; rm -rf -- \"$0\"; }",
        scratch->path.items, NULL};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return;
    }
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    (void)posix_spawn_file_actions_init(&files);
    (void)posix_spawnattr_init(&attributes);
    // Above the standard streams, which the host may have closed and may open again.
    scratch->lifeline = fcntl(ends[1], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    bool has_started = scratch->lifeline >= 0 &&
                       posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO) == 0 &&
                       posix_spawn_file_actions_addclosefrom_np(&files, STDIN_FILENO + 1) == 0 &&
                       posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID) == 0 &&
                       posix_spawn(&scratch->cleaner, "/bin/sh", &files, &attributes,
                                   (char *const *)words, environ) == 0;
    if (!has_started && scratch->lifeline >= 0) {
        close(scratch->lifeline);
    }
    scratch->cleaner = has_started ? scratch->cleaner : 0;
    (void)posix_spawnattr_destroy(&attributes);
    (void)posix_spawn_file_actions_destroy(&files);
    close(ends[0]);
    close(ends[1]);
}

bool scratch_make(Scratch *scratch, const char *start, Diag *diag) {
    Text *path = &scratch->path;
    const char *temporary = getenv("TMPDIR");
    if (!start) {
        text_printf(path, "%s", temporary && *temporary == '/' ? temporary : "/tmp");
    }
    text_printf(path, "%s.XXXXXX", start ? start : "/assigner");
    bool ok =
        (!path->failed || diag_out_of_memory(diag)) &&
        (mkdtemp(path->items) || DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, (Place){path->items, 0, 0},
                                           "cannot make this folder: %s", strerror(errno)));
    if (ok) {
        start_cleaner(scratch);
    } else {
        text_free(path);
    }
    return ok;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    (void)remove(path);
    return 0;
}

void folder_remove(const char *path) {
    enum { MOST_DESCRIPTORS = 4 };
    (void)nftw(path, remove_entry, MOST_DESCRIPTORS, FTW_DEPTH | FTW_PHYS);
}

void scratch_remove(Scratch *scratch) {
    if (scratch->path.count) {
        folder_remove(scratch->path.items);
    }
    if (scratch->cleaner) {
        // Unless the host has reaped it, when the number may be another's.
        if (waitpid(scratch->cleaner, NULL, WNOHANG) == 0) {
            (void)kill(scratch->cleaner, SIGKILL);
            (void)TEMP_FAILURE_RETRY(waitpid(scratch->cleaner, NULL, 0));
        }
        close(scratch->lifeline);
    }
    text_free(&scratch->path);
    *scratch = (Scratch){0};
}
