// The forms that blocks, strings and sorts take under a budget, against the system's functions.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "guest.h"

enum { ROUNDS = 3000, SIZE = 48 };

TEST(moves_and_fills_at_every_overlap) {
    __typeof__(memmove) *move = GUEST_AS(memmove, "__assigner_pooled_memmove");
    __typeof__(memset) *fill = GUEST_AS(memset, "__assigner_pooled_memset");
    for (size_t i = 0; i < (size_t)20 * 20 * 28; i++) {
        size_t to = i % 20;
        size_t from = i / 20 % 20;
        size_t size = i / 400;
        unsigned char ours[SIZE];
        unsigned char theirs[SIZE];
        for (size_t at = 0; at < SIZE; at++) {
            ours[at] = theirs[at] = (unsigned char)at;
        }
        assert_ptr_equal(move(ours + to, ours + from, size), ours + to);
        memmove(theirs + to, theirs + from, size);
        assert_memory_equal(ours, theirs, SIZE);
        assert_ptr_equal(fill(ours + to, (int)from, size), ours + to);
        memset(theirs + to, (int)from, size);
        assert_memory_equal(ours, theirs, SIZE);
    }
}

#ifndef __SANITIZE_ADDRESS__ // whose malloc ends the process in place of failing
TEST(realloc_keeps_what_fits) {
    __typeof__(realloc) *resize = GUEST_AS(realloc, "__assigner_pooled_realloc");
    static const char TEXT[] = "more than one piece";
    char *block = resize(NULL, 0);
    assert_non_null(block);
    block = memcpy(resize(block, sizeof TEXT), TEXT, sizeof TEXT);
    block = resize(block, 1000);
    assert_null(resize(block, SIZE_MAX / 2));
    assert_int_equal(errno, ENOMEM);
    assert_string_equal(block, TEXT);
    block = resize(block, 9);
    assert_memory_equal(block, TEXT, 9);
    assert_null(resize(block, 0));
}
#endif

static int sign(int value) {
    return (value > 0) - (value < 0);
}

static void sample_text(uint64_t *seed, char *text, uint32_t most) {
    memset(text, 0, SIZE);
    for (uint32_t i = 0, length = random_below(seed, most); i < length; i++) {
        text[i] = "aaabA\xe9"[random_below(seed, 6)];
    }
}

#define EXPECT_SAME(function, ...)                                                                 \
    assert_true(GUEST(function)(__VA_ARGS__) == function(__VA_ARGS__))
#define EXPECT_ORDER(function, ...)                                                                \
    assert_int_equal(sign(GUEST(function)(__VA_ARGS__)), sign(function(__VA_ARGS__)))

TEST(searches_and_comparisons) {
    uint64_t seed = 1;
    guest_set_pooled(true);
    for (int round = 0; round < ROUNDS; round++) {
        char a[SIZE];
        char b[SIZE];
        sample_text(&seed, a, 20);
        sample_text(&seed, b, 5);
        size_t size = random_below(&seed, 24);
        EXPECT_SAME(strlen, a);
        EXPECT_SAME(strnlen, a, size);
        EXPECT_SAME(memchr, a, *b, size);
        EXPECT_SAME(memrchr, a, *b, size);
        EXPECT_SAME(strrchr, a, *b);
        EXPECT_SAME(strspn, a, b);
        EXPECT_SAME(strpbrk, a, b);
        EXPECT_SAME(strstr, a, b);
        EXPECT_SAME(memmem, a, size, b, strlen(b));
        EXPECT_ORDER(memcmp, a, b, size);
        EXPECT_ORDER(strcmp, a, b);
        EXPECT_ORDER(strncasecmp, a, b, size);
        assert_int_equal(!GUEST_AS(memcmp, "bcmp")(a, b, size), !memcmp(a, b, size));
    }
}

static int by_first_byte(const void *a, const void *b) {
    return *(const unsigned char *)a - *(const unsigned char *)b;
}

TEST(sorts_of_every_count) {
    enum { MOST = 150, WIDEST = 9 };
    uint64_t seed = 2;
    guest_set_pooled(true);
    for (size_t round = 0; round < (size_t)MOST * WIDEST; round++) {
        size_t count = round / WIDEST;
        size_t size = round % WIDEST + 1;
        unsigned char ours[MOST * WIDEST];
        unsigned char theirs[sizeof ours];
        for (size_t i = 0; i < sizeof ours / size; i++) {
            memset(ours + i * size, (int)random_below(&seed, 200), size);
        }
        memcpy(theirs, ours, sizeof ours);
        GUEST(qsort)(ours, count, size, by_first_byte);
        qsort(theirs, count, size, by_first_byte);
        assert_memory_equal(ours, theirs, sizeof ours / size * size);
        unsigned char key = (unsigned char)random_below(&seed, 200);
        const unsigned char *found = GUEST(bsearch)(&key, ours, count, size, by_first_byte);
        assert_int_equal(found && *found == key, memchr(ours, key, count * size) != NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_and_fills_at_every_overlap),
#ifndef __SANITIZE_ADDRESS__
        cmocka_unit_test(realloc_keeps_what_fits),
#endif
        cmocka_unit_test(searches_and_comparisons),
        cmocka_unit_test(sorts_of_every_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
