#include "ir/installation.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

static bool try_folder(Text *path, const char *folder, const char *name) {
    path->count = 0;
    text_printf(path, "%s/%s", folder, name);
    return !path->failed && access(path->items, R_OK) == 0;
}

bool installation_find(Text *path, const char *name, const char *folder) {
    char executable[PATH_MAX] = {0};
    char *slash = NULL;
    if (readlink("/proc/self/exe", executable, sizeof executable - 1) > 0) {
        slash = strrchr(executable, '/');
    }
    if (slash) {
        *slash = '\0';
    }
    return (slash && try_folder(path, executable, name)) || try_folder(path, folder, name);
}

bool installation_find_runtime(Text *path) {
    return installation_find(path, "assigner_runtime.bc", BUILD_FOLDER);
}
