#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "support/intern.h"

typedef struct {
    uint32_t arrival;
    const char *name;
    uint32_t number;
    uint32_t unrelated;
} Item;

static void an_item_keeps_the_place_of_its_first_arrival(void **state) {
    enum { NUMBERS = 500 };
    (void)state;
    char names[][2] = {"a", "b", "a", "b"}; // equal strings at different addresses
    INTERNED(Item) set = {0};
    for (uint32_t i = 0; i < COUNT_OF(names) * NUMBERS; i++) {
        Item item = {i, names[i / NUMBERS], i % NUMBERS, i};
        const Item *known = INTERN_FIND(&set, &item, name, number);
        assert_int_equal(known != NULL, i >= 2 * NUMBERS);
        const Item *stored = INTERN(&set, &item, name, number);
        assert_ptr_equal(stored, set.items + i % (2 * NUMBERS));
        assert_int_equal(stored->arrival, i % (2 * NUMBERS));
    }
    const Item *found = INTERN_FIND(&set, (&(Item){.name = "b", .number = 7}), name, number);
    assert_ptr_equal(found, set.items + NUMBERS + 7);
    assert_int_equal(set.count, 2 * NUMBERS);
    INTERN_FREE(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_keeps_the_place_of_its_first_arrival),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
