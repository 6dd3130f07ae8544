#include "testing.h"
#include "trace/waksman.h"

enum { MOST_ITEMS = 130 };

typedef struct {
    NumList settings;
    size_t used;
} Switches;

static void follow_setting(void *context, Num *first, Num *second) {
    Switches *switches = context;
    assert_true(switches->used < switches->settings.count);
    if (num_is(switches->settings.items[switches->used++], 1)) {
        Num held = *first;
        *first = *second;
        *second = held;
    }
}

// The known size of Waksman's network: the sum of ceil(log2 i) for i up to the count.
static size_t fewest_switches(size_t count) {
    size_t total = 0;
    for (size_t power = 1; power < count; power *= 2) {
        total += count - power;
    }
    return total;
}

static void assert_sorts(const int64_t *permutation, size_t count) {
    Num items[MOST_ITEMS] = {0};
    Switches switches = {0};
    for (size_t i = 0; i < count; i++) {
        items[i] = num_small(permutation[i]);
    }
    assert_true(waksman_route(items, count, &switches.settings));
    assert_true(waksman_apply(items, count, follow_setting, &switches));
    assert_int_equal(switches.used, switches.settings.count);
    assert_int_equal(switches.used, fewest_switches(count));
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(num_small_value(items[i]), i);
    }
    VEC_FREE(&switches.settings);
}

// Each number below count! gives another permutation.
static void permute(int64_t *items, size_t count, uint64_t number, uint64_t *seed) {
    for (size_t i = 0; i < count; i++) {
        size_t other = (seed ? random_next(seed) : number) % (i + 1);
        number /= i + 1;
        items[i] = (int64_t)i;
        items[i] = items[other];
        items[other] = (int64_t)i;
    }
}

TEST(every_small_permutation_has_a_route) {
    int64_t items[MOST_ITEMS];
    for (size_t count = 0, permutations = 1; count <= 8; permutations *= ++count) {
        for (uint64_t number = 0; number < permutations; number++) {
            permute(items, count, number, NULL);
            assert_sorts(items, count);
        }
    }
}

TEST(random_permutations_of_every_size_have_routes) {
    int64_t items[MOST_ITEMS];
    uint64_t seed = 0;
    for (size_t count = 9; count <= MOST_ITEMS; count++) {
        for (int run = 0; run < 20; run++) {
            permute(items, count, 0, &seed);
            assert_sorts(items, count);
        }
    }
}

TEST(any_setting_keeps_every_item) {
    uint64_t seed = 0;
    for (size_t count = 1; count <= MOST_ITEMS; count++) {
        Num items[MOST_ITEMS];
        bool is_seen[MOST_ITEMS] = {0};
        Switches switches = {0};
        for (size_t i = 0; i < fewest_switches(count); i++) {
            assert_true(VEC_PUSH(&switches.settings, num_small(random_below(&seed, 2))));
        }
        for (size_t i = 0; i < count; i++) {
            items[i] = num_small((int64_t)i);
        }
        assert_true(waksman_apply(items, count, follow_setting, &switches));
        for (size_t i = 0; i < count; i++) {
            assert_false(is_seen[num_small_value(items[i])]);
            is_seen[num_small_value(items[i])] = true;
        }
        VEC_FREE(&switches.settings);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_permutation_has_a_route),
        cmocka_unit_test(random_permutations_of_every_size_have_routes),
        cmocka_unit_test(any_setting_keeps_every_item),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
