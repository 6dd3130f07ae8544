#include <string.h>

#include "ir/ir.h"

// Rustup and each distribution put something else before these.
bool ir_is_rust_library(const char *file) {
    static const char *const FOLDERS[] = {"library/core/src/", "library/alloc/src/",
                                          "library/std/src/",  "library/std_detect/src/",
                                          "/hashbrown-",       "guest/rust/"};
    size_t length = strlen(file);
    bool is_rust = length > strlen(".rs") && strcmp(file + length - strlen(".rs"), ".rs") == 0;
    for (size_t i = 0; is_rust && i < sizeof FOLDERS / sizeof *FOLDERS; i++) {
        if (strstr(file, FOLDERS[i])) {
            return true;
        }
    }
    return false;
}

bool ir_is_library(const char *file) {
    return (strncmp(file, "/usr/", strlen("/usr/")) == 0 && strstr(file, "/include/")) ||
           strstr(file, "guest/include/") || ir_is_rust_library(file);
}
