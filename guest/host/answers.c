// Natively every value is known, no allocation's end is, and there is no layout to advise.
#include <assigner/hint.h>
#include <assigner/known.h>
#include <assigner/layout.h>
#include <stdio.h>
#include <stdlib.h>

#include "host.h"

REPLACEABLE void __assigner_fail(const char *cause) {
    (void)fprintf(stderr, "assigner: %s\n", cause);
    abort();
}

REPLACEABLE void __assigner_hint(void (*function)(void), const void *input, void *output, size_t) {
    ((void (*)(const void *, void *))function)(input, output);
}

REPLACEABLE size_t __assigner_extent(const void *) {
    return PTRDIFF_MAX;
}

REPLACEABLE size_t __assigner_bound(size_t value) {
    return value;
}

int __assigner_is_certain(uintptr_t) {
    return true;
}

int __assigner_is_pooled(void) {
    return false;
}

void __assigner_gate(unsigned) {
}

void __assigner_prover(unsigned) {
}

REPLACEABLE bool __assigner_is_native(const void *, unsigned long) {
    return false;
}

REPLACEABLE bool __assigner_has_lookups(void) {
    return false;
}

// assigner::most_nodes, of bits/stl_tree.h.
size_t _ZN8assigner10most_nodesEm(size_t) {
    return SIZE_MAX;
}
