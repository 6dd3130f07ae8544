#include "kernels/builtin.h"

#include "support/vec.h"

#if defined(__x86_64__)
#define MODERN(symbol) assigner_##symbol##_modern_table
#else
#define MODERN(symbol) assigner_##symbol##_baseline_table
#endif

#define DECLARE(symbol, name, modulus)                                                             \
    extern const FieldKernels assigner_##symbol##_baseline_table, MODERN(symbol);
BUILTIN_FIELDS(DECLARE)

#define DESCRIBE(symbol, name, modulus)                                                            \
    {name, modulus, &assigner_##symbol##_baseline_table, &MODERN(symbol)},
static const BuiltinField fields[] = {BUILTIN_FIELDS(DESCRIBE)};

const BuiltinField *builtin_field(size_t index) {
    return index < COUNT_OF(fields) ? &fields[index] : NULL;
}
