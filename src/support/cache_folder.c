#include "support/cache_folder.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

// XDG's rules: a relative path in the variable is ignored.
bool cache_folder_find(Text *path) {
    const char *cache = secure_getenv("XDG_CACHE_HOME");
    const char *home = secure_getenv("HOME");
    if (cache && *cache == '/') {
        text_printf(path, "%s/assigner", cache);
    } else if (home && *home == '/') {
        text_printf(path, "%s/.cache/assigner", home);
    } else {
        return false;
    }
    return true;
}

bool cache_is_trusted(int file, struct stat *status) {
    return fstat(file, status) == 0 && (status->st_uid == geteuid() || status->st_uid == 0) &&
           !(status->st_mode & (S_IWGRP | S_IWOTH));
}

int cache_folder_open(char *path) {
    char *slash = strrchr(path, '/');
    *slash = '\0';
    const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    *slash = '/';
    struct stat status;
    if (folder >= 0 && !cache_is_trusted(folder, &status)) {
        (void)close(folder);
        return -1;
    }
    return folder;
}

bool cache_folder_make(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(path, S_IRWXU);
        *slash = '/';
    }
    const int folder = cache_folder_open(path);
    return folder >= 0 && close(folder) == 0;
}
