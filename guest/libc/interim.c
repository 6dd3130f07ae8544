#include <assigner/known.h>

size_t __assigner_extent(const void *pointer) {
    (void)pointer;
    return (size_t)1 << 32;
}

int __assigner_is_certain(uintptr_t value) {
    (void)value;
    return 0;
}

size_t __assigner_bound(size_t value) {
    return value;
}
