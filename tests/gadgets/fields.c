#include "fields.h"

#include <stdlib.h>

#include "testing.h"

int fields_setup(void **state) {
    *state = calloc(FIELD_COUNT, sizeof(Field *));
    return *state ? 0 : -1;
}

int fields_teardown(void **state) {
    Field **fields = *state;
    for (size_t i = 0; i < FIELD_COUNT; i++) {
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
