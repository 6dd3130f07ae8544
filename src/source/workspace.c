#include "source/workspace.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool workspace_open(Workspace *workspace, Diag *diag) {
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent == '/' ? parent : "/tmp";
    text_printf(&workspace->folder, "%s/assigner-XXXXXX", parent);
    if (workspace->folder.failed || !mkdtemp(workspace->folder.items)) {
        diag_report(diag, ASSIGNER_BAD_INPUT, (Place){parent, 0, 0},
                    "cannot make a temporary folder here (%s); set TMPDIR", strerror(errno));
        text_free(&workspace->folder);
        return false;
    }
    return true;
}

const char *workspace_join(Workspace *workspace, const char *first, const char *second) {
    size_t size = first && second ? strlen(first) + strlen(second) + 1 : 0;
    char *joined = size ? ARENA_NEW(&workspace->arena, char, size) : NULL;
    if (joined) {
        (void)snprintf(joined, size, "%s%s", first, second);
    }
    return joined;
}

const char *workspace_new_path(Workspace *workspace) {
    char name[32];
    (void)snprintf(name, sizeof name, "/%zu", workspace->file_count++);
    return workspace_join(workspace, workspace->folder.items, name);
}

void workspace_close(Workspace *workspace) {
    DIR *folder = workspace->folder.count ? opendir(workspace->folder.items) : NULL;
    if (folder) {
        int descriptor = dirfd(folder);
        for (const struct dirent *entry = NULL; descriptor >= 0 && (entry = readdir(folder));) {
            (void)unlinkat(descriptor, entry->d_name, 0);
        }
        closedir(folder);
        (void)rmdir(workspace->folder.items);
    }
    text_free(&workspace->folder);
    arena_free(&workspace->arena);
}
