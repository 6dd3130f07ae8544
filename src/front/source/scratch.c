#include "front/source/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

bool scratch_make(Text *path, const char *start, Diag *diag) {
    const char *temporary = getenv("TMPDIR");
    if (!start) {
        text_printf(path, "%s", temporary && *temporary == '/' ? temporary : "/tmp");
    }
    text_printf(path, "%s.XXXXXX", start ? start : "/assigner");
    bool ok =
        (!path->failed || diag_out_of_memory(diag)) &&
        (mkdtemp(path->items) || DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, (Place){path->items, 0, 0},
                                           "cannot make this folder: %s", strerror(errno)));
    if (!ok) {
        text_free(path);
    }
    return ok;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    (void)remove(path);
    return 0;
}

void scratch_remove(Text *path) {
    enum { MOST_DESCRIPTORS = 4 };
    if (path->count) {
        (void)nftw(path->items, remove_entry, MOST_DESCRIPTORS, FTW_DEPTH | FTW_PHYS);
    }
    text_free(path);
}
