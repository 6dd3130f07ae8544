#include "support/home.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A line of /proc/self/maps reads "START-END ... /PATH".
static bool maps_address(const char *line, uintptr_t address) {
    char *rest = NULL;
    return strtoull(line, &rest, 16) <= address && *rest == '-' &&
           address < strtoull(rest + 1, NULL, 16);
}

// The folder of the executable or shared library that holds this code, with a final slash. Unlike
// dladdr's answer, the kernel's survives a change of directory and sees through symbolic links.
static void find_own_folder(Text *folder) {
    FILE *maps = fopen("/proc/self/maps", "re");
    if (!maps) {
        return;
    }
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, maps) > 0) {
        const char *path = strchr(line, '/');
        if (path && maps_address(line, (uintptr_t)find_own_folder)) {
            text_append(folder, path, (size_t)(strrchr(path, '/') - path) + 1);
            break;
        }
    }
    free(line);
    (void)fclose(maps);
}

static bool try_folder(Text *home, const char *start, const char *end) {
    home->count = 0;
    text_printf(home, "%s%s", start, end);
    return !home->failed && access(text_string(home), X_OK) == 0;
}

// A build folder is the home of the programs in it, even after a move, and of the tests below it.
// No other program looks there, since anyone may own that path by now.
static bool try_build_folder(Text *home, const char *own) {
    if (try_folder(home, own, "guest/include") && try_folder(home, own, "")) {
        home->items[--home->count] = '\0';
        return true;
    }
    return strncmp(own, BUILD_FOLDER "/", strlen(BUILD_FOLDER "/")) == 0 &&
           try_folder(home, BUILD_FOLDER, "");
}

static bool try_near_own_folder(Text *home) {
    Text own = {0};
    find_own_folder(&own);
    bool found = own.count && !own.failed &&
                 (try_folder(home, own.items, HOME_NAME) ||
                  try_folder(home, own.items, BIN_TO_LIB "/" HOME_NAME) ||
                  try_build_folder(home, own.items));
    text_free(&own);
    return found;
}

static bool find_home(Text *home) {
    const char *chosen = secure_getenv("ASSIGNER_HOME");
    if (chosen && *chosen) {
        text_printf(home, "%s", chosen);
        return true;
    }
    // The last two serve a program that is linked with the static library, and lives elsewhere.
    return try_near_own_folder(home) || try_folder(home, CONFIGURED_LIB, "/" HOME_NAME) ||
           try_folder(home, PACKAGED_LIB, "/" HOME_NAME);
}

bool home_find(Text *path, const char *name, Diag *diag) {
    path->count = 0;
    if (!find_home(path) && !path->failed) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                         "cannot find the folder " HOME_NAME ", which holds %s; install assigner, "
                         "or set ASSIGNER_HOME to that folder",
                         name);
    }
    text_printf(path, "/%s", name);
    if (path->failed) {
        return diag_out_of_memory(diag);
    }
    return access(path->items, R_OK) == 0 ||
           DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, (Place){.file = path->items},
                     "cannot read this part of assigner (%s); install it again, or correct "
                     "ASSIGNER_HOME",
                     strerror(errno));
}
