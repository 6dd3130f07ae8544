#include "fields.h"

#include <stdlib.h>

#include "testing.h"

enum { SLOTS = FIELD_COUNT + 2 * (MOST_NEAR_BITS + 1) };

int fields_setup(void **state) {
    *state = calloc(SLOTS, sizeof(Field *));
    return *state ? 0 : -1;
}

int fields_teardown(void **state) {
    Field **fields = *state;
    for (size_t i = 0; i < SLOTS; i++) {
        if (fields[i]) {
            field_close(fields[i]);
        }
    }
    free(*state);
    return 0;
}

const Field *shared_field(void **state, FieldName name) {
    static const char *const MODULI[] = {
        "17", "31", "37", "61", "257", "0x7fffffff", "0xffffffff00000001"};
    Field **field = (Field **)*state + name;
    Diag diag = {0};
    if (!*field) {
        *field = name == F_PALLAS ? field_open_named("pallas", &diag)
                                  : field_open_modulus(MODULI[name], &diag);
    }
    assert_string_equal(diag.message, "");
    return *field;
}

const Field *field_near(void **state, uint32_t bits, bool is_above) {
    enum { ROUNDS = 16 };
    assert_in_range(bits, 3, MOST_NEAR_BITS);
    Field **field = (Field **)*state + FIELD_COUNT + 2 * (size_t)bits + is_above;
    if (!*field) {
        char digits[16];
        mpz_t prime;
        mpz_init_set_ui(prime, (1U << bits) + 3 - (is_above ? 0 : 4));
        while (!mpz_probab_prime_p(prime, ROUNDS)) {
            (is_above ? mpz_add_ui : mpz_sub_ui)(prime, prime, 4);
        }
        *field = field_open_modulus(mpz_get_str(digits, 10, prime), &(Diag){0});
        mpz_clear(prime);
    }
    assert_non_null(*field);
    return *field;
}
