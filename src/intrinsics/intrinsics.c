#include "intrinsics/intrinsics.h"

#include <string.h>

// "llvm.trap." matches "llvm.trap" too.
static bool matches(const char *pattern, const char *name) {
    size_t length = strlen(pattern);
    if (pattern[length - 1] != '.') {
        return strcmp(pattern, name) == 0;
    }
    return strncmp(pattern, name, length - 1) == 0 &&
           (name[length - 1] == '.' || !name[length - 1]);
}

// The longest pattern wins.
const Intrinsic *intrinsics_find(const char *name) {
    static const Intrinsic *const FAMILIES[] = {
        OVERFLOW_INTRINSICS, INTEGER_INTRINSICS, VECTOR_INTRINSICS, MEMORY_INTRINSICS,
        CHECK_INTRINSICS,    MARKER_INTRINSICS,  HINT_INTRINSICS,   KNOWN_INTRINSICS,
        MODULAR_INTRINSICS,  LAYOUT_INTRINSICS,  PRINT_INTRINSICS,  UNDEFINED_INTRINSICS,
        FLOAT_INTRINSICS};
    const Intrinsic *best = NULL;
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++) {
        for (const Intrinsic *intrinsic = FAMILIES[i]; intrinsic->name; intrinsic++) {
            if (matches(intrinsic->name, name) &&
                (!best || strlen(intrinsic->name) > strlen(best->name))) {
                best = intrinsic;
            }
        }
    }
    return best;
}
