#include "ir/installation.h"

#include "support/home.h"

bool installation_find(Text *path, const char *name, const char *folder) {
    (void)folder;
    return home_find(path, name, &(Diag){0});
}

bool installation_find_runtime(Text *path) {
    return installation_find(path, "assigner_runtime.bc", NULL);
}
