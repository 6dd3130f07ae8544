// Modular arithmetic that leaves its operands in memory, where passing them by value would take
// the interpreter several times the instructions. The including file first defines MODULUS.
#include <assert.h>
#include <assigner/modular.h>

typedef assigner_uint256 Element;

#ifdef __ASSIGNER__
#define APPLY(name, result, a, b) __assigner_mod_##name(result, a, b, &MODULUS, sizeof MODULUS)
#else
#define APPLY(name, result, a, b) (*(result) = assigner_mod_##name(*(a), *(b), MODULUS))
#endif

static inline void add(Element *sum, const Element *a, const Element *b) {
    APPLY(add, sum, a, b);
}

static inline void mul(Element *product, const Element *a, const Element *b) {
    APPLY(mul, product, a, b);
}

// Otherwise x and x plus the modulus would collide. A field element passes at no cost.
static inline Element hashable(const Element *input) {
    bool input_is_below_the_modulus = *input < MODULUS;
    assert(input_is_below_the_modulus);
    return *input;
}

// The result does not overlap the vector.
static inline void apply_matrix(Element result[], const Element matrix[], const Element vector[],
                                size_t width) {
    Element product;
    for (size_t i = 0; i < width; i++) {
        mul(&result[i], &vector[0], matrix++);
        for (size_t j = 1; j < width; j++) {
            mul(&product, &vector[j], matrix++);
            add(&result[i], &result[i], &product);
        }
    }
}
