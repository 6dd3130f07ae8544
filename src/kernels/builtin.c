#include "kernels/builtin.h"

#include "support/vec.h"

#define TABLE(symbol, variant) assigner_##symbol##_##variant##_table

#define DECLARE(symbol, name, modulus)                                                             \
    extern const FieldKernels TABLE(symbol, baseline), TABLE(symbol, avx2), TABLE(symbol, adx),    \
        TABLE(symbol, ifma);
BUILTIN_FIELDS(DECLARE)

#ifdef __x86_64__
#define DESCRIBE(symbol, name, modulus)                                                            \
    {name,                                                                                         \
     modulus,                                                                                      \
     {&TABLE(symbol, baseline), &TABLE(symbol, avx2), &TABLE(symbol, adx), &TABLE(symbol, ifma)}},
#else
#define DESCRIBE(symbol, name, modulus) {name, modulus, {&TABLE(symbol, baseline)}},
#endif
static const BuiltinField fields[] = {BUILTIN_FIELDS(DESCRIBE)};

const BuiltinField *builtin_field(size_t index) {
    return index < COUNT_OF(fields) ? &fields[index] : NULL;
}
