#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "backend/r1cs/check.h"
#include "backend/r1cs/files/files.h"
#include "r1cs/random_system.h"
#include "testing.h"

enum { SYSTEM, WITNESS, FILES };

typedef struct {
    char paths[FILES][32];
} Pair;

static Pair write_pair(const RandomSystem *made) {
    Pair pair = {{"/tmp/assigner-r1cs-XXXXXX", "/tmp/assigner-wtns-XXXXXX"}};
    Output outputs[FILES] = {0};
    Diag diag = {0};
    for (size_t i = 0; i < FILES; i++) {
        assert_int_equal(close(mkstemp(pair.paths[i])), 0);
        assert_true(output_open(&outputs[i], pair.paths[i], OUTPUT_PRIVATE, &diag));
    }
    assert_true(r1cs_write_system(&outputs[SYSTEM], &made->system, 0, &diag));
    Image image = r1cs_witness_image(&made->witness);
    assert_true(image_write(&outputs[WITNESS], &image, 1, &diag));
    assert_true(output_commit(outputs, FILES, &diag));
    output_close(&outputs[SYSTEM]);
    output_close(&outputs[WITNESS]);
    return pair;
}

static void remove_pair(const Pair *pair) {
    assert_int_equal(unlink(pair->paths[SYSTEM]), 0);
    assert_int_equal(unlink(pair->paths[WITNESS]), 0);
}

static Text contents_of(const char *path) {
    Text contents = {0};
    Diag diag = {0};
    assert_true(file_read(&contents, path, 1 << 24, &diag));
    return contents;
}

static Diag check_pair(const Pair *pair) {
    Diag diag = {0};
    Field *field = NULL;
    R1cs system;
    R1csWitness witness;
    bool holds = r1cs_read_system(&system, &field, pair->paths[SYSTEM], &diag) &&
                 r1cs_open_witness(&witness, field, pair->paths[WITNESS], &diag);
    if (holds) {
        holds = r1cs_check(1, &system, &witness, NOWHERE, &diag);
        r1cs_close_witness(&witness);
    }
    assert_int_equal(holds, diag_ok(&diag));
    r1cs_free(&system);
    field_close(field);
    return diag;
}

static Diag check_with(const Pair *pair, size_t file, const char *bytes, size_t size) {
    int descriptor = open(pair->paths[file], O_WRONLY);
    assert_int_equal(write(descriptor, bytes, size), size);
    assert_int_equal(close(descriptor), 0);
    assert_int_equal(truncate(pair->paths[file], (off_t)size), 0);
    return check_pair(pair);
}

static void expect_words(const char *path, const uint32_t *words, size_t size) {
    Text contents = contents_of(path);
    assert_int_equal(contents.count, size);
    assert_memory_equal(contents.items, words, size);
    text_free(&contents);
}

// (2 + 3 * w2) * w3 = 0, over a prime whose elements take two words.
TEST(the_bytes_are_those_of_the_formats) {
    // clang-format off
    static const uint32_t system_words[] = {
        0x73633172, 1, 3,
        1, 40, 0,  8, 1, 0xffffffff,  4, 1, 2, 0,  4, 0,  1,
        2, 48, 0,  2,  0, 2, 0,  2, 3, 0,  1,  3, 1, 0,  0,
        3, 32, 0,  0, 0,  1, 0,  2, 0,  3, 0};
    static const uint32_t witness_words[] = {
        0x736e7477, 2, 2,
        1, 16, 0,  8, 1, 0xffffffff,  4,
        2, 32, 0,  1, 0,  7, 0,  6, 5,  0, 0};
    // clang-format on
    Limb coefficients[] = {1, 2, 3};
    R1csTerm terms[] = {{0, 1}, {2, 2}, {3, 0}};
    size_t ends[] = {2, 3, 3};
    RandomSystem made;
    random_system_make(&made, SMALL_PRIME, 0);
    memcpy(made.values, (Limb[]){1, 7, 0x500000006, 0}, FREE_WIRES * sizeof(Limb));
    RandomSystem fixed = made;
    fixed.system.coefficients.items = coefficients;
    fixed.system.terms.items = terms;
    fixed.system.terms.count = COUNT_OF(terms);
    fixed.system.ends.items = ends;
    fixed.system.ends.count = COUNT_OF(ends);
    Pair pair = write_pair(&fixed);
    expect_words(pair.paths[SYSTEM], system_words, sizeof system_words);
    expect_words(pair.paths[WITNESS], witness_words, sizeof witness_words);
    remove_pair(&pair);
    random_system_free(&made);
}

TEST(files_of_no_constraints_and_of_many_blocks_read_back) {
    const char *moduli[] = {SMALL_PRIME, THREE_LIMB_PRIME, BN254_ORDER};
    for (size_t i = 0; i < 2 * COUNT_OF(moduli); i++) {
        RandomSystem made;
        random_system_make(&made, moduli[i / 2], i % 2 ? 5000 : 0);
        Pair pair = write_pair(&made);
        assert_int_equal(check_pair(&pair).status, ASSIGNER_OK);
        remove_pair(&pair);
        made.values[(made.system.wires - 1) * made.field->limbs] ^= 1;
        pair = write_pair(&made);
        assert_int_equal(check_pair(&pair).status, i % 2 ? ASSIGNER_FAILED : ASSIGNER_OK);
        remove_pair(&pair);
        random_system_free(&made);
    }
}

static void damage_everywhere(const Pair *pair, size_t file) {
    enum { SIGNATURE_SIZE = 12 };
    Text contents = contents_of(pair->paths[file]);
    for (size_t at = 0; at < contents.count; at++) {
        Diag diag = check_with(pair, file, contents.items, at);
        assert_int_equal(diag.status, ASSIGNER_BAD_INPUT);
        assert_non_null(strstr(diag.message, "at byte"));

        contents.items[at] = (char)~contents.items[at];
        diag = check_with(pair, file, contents.items, contents.count);
        assert_in_range(diag.status, at < SIGNATURE_SIZE ? ASSIGNER_BAD_INPUT : ASSIGNER_OK,
                        ASSIGNER_BAD_INPUT);
        contents.items[at] = (char)~contents.items[at];
    }
    assert_int_equal(check_with(pair, file, contents.items, contents.count).status, ASSIGNER_OK);
    text_free(&contents);
}

TEST(every_cut_is_refused_and_every_changed_byte_survived) {
    RandomSystem made;
    random_system_make(&made, BN254_ORDER, 3);
    Pair pair = write_pair(&made);
    damage_everywhere(&pair, SYSTEM);
    damage_everywhere(&pair, WITNESS);
    remove_pair(&pair);
    random_system_free(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_are_those_of_the_formats),
        cmocka_unit_test(files_of_no_constraints_and_of_many_blocks_read_back),
        cmocka_unit_test(every_cut_is_refused_and_every_changed_byte_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
