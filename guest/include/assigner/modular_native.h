// The functions of modular.h for a program that is built natively. Not constant-time.
#ifndef ASSIGNER_MODULAR_NATIVE_H
#define ASSIGNER_MODULAR_NATIVE_H

#define ASSIGNER_MOD_NATIVE(type, name)                                                            \
    __attribute__((overloadable, unused)) static type assigner_mod_##name(type a, type b,          \
                                                                          type modulus)

#define ASSIGNER_MOD_WIDE(type, value) ((unsigned _BitInt(16 * sizeof(type)))(value))

// Division is by Fermat's little theorem.
#define ASSIGNER_DEFINE_MODULAR(type)                                                              \
    ASSIGNER_MOD_NATIVE(type, add) {                                                               \
        return (type)((ASSIGNER_MOD_WIDE(type, a) + b) % modulus);                                 \
    }                                                                                              \
    ASSIGNER_MOD_NATIVE(type, sub) {                                                               \
        return assigner_mod_add(a, (type)(modulus - b % modulus), modulus);                        \
    }                                                                                              \
    ASSIGNER_MOD_NATIVE(type, mul) {                                                               \
        return (type)(ASSIGNER_MOD_WIDE(type, a) * b % modulus);                                   \
    }                                                                                              \
    ASSIGNER_MOD_NATIVE(type, ratio) {                                                             \
        if (b % modulus == 0) {                                                                    \
            __builtin_trap();                                                                      \
        }                                                                                          \
        for (type exponent = modulus - 2; exponent; exponent >>= 1) {                              \
            a = exponent & 1 ? assigner_mod_mul(a, b, modulus) : a;                                \
            b = assigner_mod_mul(b, b, modulus);                                                   \
        }                                                                                          \
        return a % modulus;                                                                        \
    }                                                                                              \
    ASSIGNER_MOD_NATIVE(type, div) {                                                               \
        return assigner_mod_ratio(a, b, modulus);                                                  \
    }

#endif
