#include "field/modulus.h"

#include <string.h>

#include "kernels/builtin.h"
#include "support/text.h"

enum {
    MAX_BITS = 64 * FIELD_MAX_LIMBS,
    PRIMALITY_ROUNDS = 25, // GMP runs Baillie-PSW, then Miller-Rabin for each round past 24
};

bool modulus_from_name(mpz_t modulus, const char *name, Diag *diag) {
    for (size_t i = 0; builtin_field(i); i++) {
        if (strcmp(builtin_field(i)->name, name) == 0) {
            mpz_set_str(modulus, builtin_field(i)->modulus, 0);
            return true;
        }
    }
    Text known = {0};
    for (size_t i = 0; builtin_field(i); i++) {
        text_printf(&known, "%s, ", builtin_field(i)->name);
    }
    diag_report(diag, ASSIGNER_BAD_INPUT, NOWHERE,
                "unknown field '%.80s'; choose %sor give a prime with --modulus", name,
                text_string(&known));
    text_free(&known);
    return false;
}

// GMP alone would accept signs and spaces, and read a leading zero as octal.
static bool parse(mpz_t modulus, const char *text) {
    bool hex = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    const char *digits = hex ? text + 2 : text;
    size_t length = strspn(digits, hex ? "0123456789abcdefABCDEF" : "0123456789");
    return digits[length] == '\0' && mpz_set_str(modulus, digits, hex ? 16 : 10) == 0;
}

static bool refuse(const char *text, const char *reason, Diag *diag) {
    enum { SHOWN = 100 };
    return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE,
                     "the modulus '%.*s%s' is %s; give an odd prime in decimal or 0x hex", SHOWN,
                     text, strlen(text) > SHOWN ? "..." : "", reason);
}

bool modulus_from_digits(mpz_t modulus, const char *text, Diag *diag) {
    if (!parse(modulus, text)) {
        return refuse(text, "malformed", diag);
    }
    size_t bits = mpz_sizeinbase(modulus, 2);
    if (bits > MAX_BITS) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                         "the modulus is too large: it has %zu bits, and the limit is %d", bits,
                         MAX_BITS);
    }
    if (mpz_even_p(modulus)) {
        return refuse(text, "even", diag);
    }
    return mpz_probab_prime_p(modulus, PRIMALITY_ROUNDS) || refuse(text, "not prime", diag);
}
