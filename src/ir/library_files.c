#include <string.h>

#include "ir/ir.h"
#include "support/text.h"
#include "support/vec.h"

bool ir_is_rust(const char *file) {
    return file && has_suffix(file, ".rs");
}

// A user's files may lie in folders of the same names.
bool ir_is_rust_library(const char *file) {
    static const char *const OURS[] = {"guest/rust/fields.rs", "guest/rust/hashes.rs",
                                       "guest/rust/hint.rs", "guest/rust/runtime.rs"};
    // Rustup and each distribution put something else before these.
    static const char *const FOLDERS[] = {"/library/core/src/", "/library/alloc/src/",
                                          "/library/std/src/", "/library/std_detect/src/"};
    if (!ir_is_rust(file)) {
        return false;
    }
    const char *toolchain = strstr(file, "rustc") ? strstr(file, "rustc") : strstr(file, "rustlib");
    bool is_library = strstr(file, "/hashbrown-") != NULL;
    for (size_t i = 0; i < COUNT_OF(OURS); i++) {
        is_library |= has_suffix(file, OURS[i]);
    }
    for (size_t i = 0; toolchain && i < COUNT_OF(FOLDERS); i++) {
        is_library |= strstr(toolchain, FOLDERS[i]) != NULL;
    }
    return is_library;
}

bool ir_is_library(const char *file) {
    return (strncmp(file, "/usr/", strlen("/usr/")) == 0 && strstr(file, "/include/")) ||
           strstr(file, "guest/include/") || ir_is_rust_library(file);
}
