// Looks for private cells in proofs of a program that uses its private input in 40 products.
#include <string.h>

#include "halo2/proving.h"
#include "support/file.h"

enum { PROOFS = 100 };

typedef VEC(uint64_t) Words;

static bool is_known(const Compiled *compiled, Scalar value) {
    for (uint32_t kind = COLUMN_PUBLIC; kind < COLUMN_KINDS; kind++) {
        const size_t count = (size_t)compiled->table.columns[kind] * compiled->table.padded_rows;
        for (size_t i = 0; i < count; i++) {
            if (memcmp(&compiled->cells[kind][i], &value, sizeof value) == 0) {
                return true;
            }
        }
    }
    return false;
}

static int compare_words(const void *first, const void *second) {
    const uint64_t left = *(const uint64_t *)first;
    const uint64_t right = *(const uint64_t *)second;
    return (left > right) - (left < right);
}

// The low word of each private cell, in both byte orders, plain and in Montgomery form. Eight bytes
// are too many to match by chance.
static Words private_words(const Compiled *compiled) {
    Words words = {0};
    const size_t count =
        (size_t)compiled->table.columns[COLUMN_WITNESS] * compiled->table.padded_rows;
    for (size_t i = 0; i < count; i++) {
        Scalar forms[2] = {compiled->cells[COLUMN_WITNESS][i]};
        if (is_known(compiled, forms[0])) {
            continue;
        }
        compiled->field->kernels.to_montgomery(forms[1].limbs, forms[0].limbs);
        for (size_t form = 0; form < COUNT_OF(forms); form++) {
            REQUIRE(VEC_PUSH(&words, forms[form].limbs[0]) &&
                    VEC_PUSH(&words, __builtin_bswap64(forms[form].limbs[0])));
        }
    }
    REQUIRE(words.count > 40);
    qsort(words.items, words.count, sizeof *words.items, compare_words);
    return words;
}

static bool shows_any(const Text *bytes, const Words *words) {
    for (size_t at = 0; at + sizeof(uint64_t) <= bytes->count; at++) {
        uint64_t word = 0;
        memcpy(&word, bytes->items + at, sizeof word);
        if (bsearch(&word, words->items, words->count, sizeof word, compare_words)) {
            return true;
        }
    }
    return false;
}

static bool share_a_word(const Text *first, const Text *second) {
    for (size_t at = 0; at < first->count; at += sizeof(Scalar)) {
        if (memmem(second->items, second->count, first->items + at, sizeof(Scalar))) {
            return true;
        }
    }
    return false;
}

TEST(no_proof_shows_a_private_cell) {
    Compiled compiled;
    compiled_open(&compiled, "products");
    Words words = private_words(&compiled);
    Statement statement = statement_read(&compiled.circuit, &compiled.table);
    Halo2Key *key = make_key(&compiled.circuit, &compiled.table, true);
    Text previous = {0};
    for (size_t i = 0; i < PROOFS; i++) {
        Text proof = make_proof(key, &compiled.table);
        assert_true(verifies(key, &statement, &proof));
        assert_false(shows_any(&proof, &words));
        assert_false(share_a_word(&previous, &proof));
        text_free(&previous);
        previous = proof;
    }

    // The search does find the input in a proof that holds it, and cells in the table's file.
    const uint64_t secret = 11400714819323198485U;
    memcpy(previous.items + previous.count / 2 + 3, &secret, sizeof secret);
    assert_true(shows_any(&previous, &words));
    Diag diag = {0};
    previous.count = 0;
    assert_true(file_read(&previous, TABLES "/products.tbl", SIZE_MAX / 2, &diag));
    assert_true(shows_any(&previous, &words));

    text_free(&previous);
    halo2_key_free(key);
    statement_free(&statement);
    VEC_FREE(&words);
    compiled_close(&compiled);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_proof_shows_a_private_cell)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
