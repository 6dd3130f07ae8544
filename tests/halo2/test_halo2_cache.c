// The cache of public parameters saves time, and can change nothing else.
#include <ftw.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "halo2/cache.h"
#include "halo2/proving.h"
#include "support/file.h"

// Each test runs in an empty folder.
#define CACHED "kept/halo2-v1-pallas-4.params"

typedef struct {
    char folder[sizeof P_tmpdir "/assigner-cache-XXXXXX"];
    Sample sample;
    Statement statement;
    Text proof;
} Fixture;

static int enter(void **state) {
    Fixture *fixture = malloc(sizeof *fixture);
    REQUIRE(fixture);
    *fixture = (Fixture){.folder = P_tmpdir "/assigner-cache-XXXXXX"};
    REQUIRE(mkdtemp(fixture->folder) && chdir(fixture->folder) == 0);
    REQUIRE(unsetenv("HOME") == 0 && unsetenv("XDG_CACHE_HOME") == 0);
    sample_open(&fixture->sample, "pallas");
    Halo2Key *key = make_key(&fixture->sample.circuit, &fixture->sample.table, true);
    fixture->statement = statement_read(&fixture->sample.circuit, &fixture->sample.table);
    fixture->proof = make_proof(key, &fixture->sample.table);
    halo2_key_free(key);
    *state = fixture;
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static int leave(void **state) {
    Fixture *fixture = *state;
    REQUIRE(chdir("/") == 0 && nftw(fixture->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
    text_free(&fixture->proof);
    statement_free(&fixture->statement);
    sample_close(&fixture->sample);
    free(fixture);
    return 0;
}

static void note_activity(void *made, const char *activity) {
    *(bool *)made |= strcmp(activity, "making public parameters") == 0;
}

static bool verify_with(const Fixture *fixture, const char *cache, bool *made) {
    const Halo2Options options = {.cache = cache, .progress = {note_activity, made}};
    Diag diag = {0};
    Halo2Key *key =
        halo2_key_make(&fixture->sample.circuit, &fixture->sample.table, false, &options, &diag);
    const bool holds = key && halo2_verify(key, fixture->statement.columns, 1, NO_CONTEXT,
                                           fixture->proof.items, fixture->proof.count, &diag);
    halo2_key_free(key);
    return holds;
}

// Whether a verifier had to make the parameters. It must accept the proof either way.
static bool makes_them(const Fixture *fixture, const char *cache) {
    bool made = false;
    assert_true(verify_with(fixture, cache, &made));
    return made;
}

static void expect_mended(const Fixture *fixture) {
    assert_true(makes_them(fixture, "kept"));
    assert_false(makes_them(fixture, "kept"));
}

static void write_file(const char *path, const char *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    REQUIRE(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static void damage_is_mended(void **state) {
    expect_mended(*state);
    Text good = {0};
    REQUIRE(file_read(&good, CACHED, SIZE_MAX / 2, &(Diag){0}));
    // The second is a point's sign, which leaves a valid point.
    const size_t places[] = {0, 4 + 31, good.count / 2, good.count - 9, good.count - 1};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        ((unsigned char *)good.items)[places[i]] ^= 0x80;
        write_file(CACHED, good.items, good.count);
        ((unsigned char *)good.items)[places[i]] ^= 0x80;
        expect_mended(*state);
    }
    const size_t sizes[] = {0, good.count - 1, good.count + 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        write_file(CACHED, good.items, sizes[i]);
        expect_mended(*state);
    }
    text_free(&good);
}

static void a_good_checksum_is_not_enough(void **state) {
    const CacheEntry entry = {"kept", BRIDGE_PALLAS, 4};
    expect_mended(*state);
    Text parameters = {0};
    REQUIRE(cache_load(entry, &parameters));

    cache_store((CacheEntry){"kept", BRIDGE_VESTA, 4}, &parameters);
    REQUIRE(rename("kept/halo2-v1-vesta-4.params", CACHED) == 0);
    expect_mended(*state);

    memset(parameters.items + 4, 0xff, 32);
    cache_store(entry, &parameters);
    expect_mended(*state);

    REQUIRE(chmod(CACHED, 0666) == 0);
    expect_mended(*state);
    text_free(&parameters);
}

static void a_pipe_in_its_place_is_replaced(void **state) {
    REQUIRE(mkdir("kept", 0700) == 0 && mkfifo(CACHED, 0600) == 0);
    expect_mended(*state);
}

static void a_link_is_replaced_and_not_followed(void **state) {
    expect_mended(*state);
    REQUIRE(rename(CACHED, "elsewhere") == 0 && symlink("../elsewhere", CACHED) == 0);
    expect_mended(*state);
}

static void a_folder_that_others_may_write_is_not_used(void **state) {
    expect_mended(*state);
    REQUIRE(chmod("kept", 0777) == 0);
    assert_true(makes_them(*state, "kept"));
    REQUIRE(unlink(CACHED) == 0);
    assert_true(makes_them(*state, "kept"));
    assert_int_equal(rmdir("kept"), 0);
}

static void a_folder_that_cannot_be_written_only_costs_time(void **state) {
    write_file("plain", "", 0);
    REQUIRE(mkdir("kept", 0700) == 0 && mkdir(CACHED, 0700) == 0);
    for (size_t i = 0; i < 2; i++) {
        assert_true(makes_them(*state, "plain/below"));
        assert_true(makes_them(*state, "kept"));
    }
}

static void the_environment_names_the_folder(void **state) {
    const Fixture *fixture = *state;
    REQUIRE(setenv("HOME", fixture->folder, 1) == 0 &&
            setenv("XDG_CACHE_HOME", "relative", 1) == 0);
    assert_true(makes_them(fixture, NULL));
    assert_false(makes_them(fixture, ".cache/assigner"));
    REQUIRE(setenv("XDG_CACHE_HOME", fixture->folder, 1) == 0);
    assert_true(makes_them(fixture, NULL));
    assert_false(makes_them(fixture, "assigner"));
}

static void *race(void *fixture) {
    bool made = false;
    return verify_with(fixture, "kept", &made) ? fixture : NULL;
}

static void racing_runs_leave_one_good_file(void **state) {
    pthread_t threads[6];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        REQUIRE(pthread_create(&threads[i], NULL, race, *state) == 0);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *result = NULL;
        assert_int_equal(pthread_join(threads[i], &result), 0);
        assert_non_null(result);
    }
    assert_false(makes_them(*state, "kept"));
    assert_int_equal(unlink(CACHED), 0);
    assert_int_equal(rmdir("kept"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(damage_is_mended, enter, leave),
        cmocka_unit_test_setup_teardown(a_good_checksum_is_not_enough, enter, leave),
        cmocka_unit_test_setup_teardown(a_pipe_in_its_place_is_replaced, enter, leave),
        cmocka_unit_test_setup_teardown(a_folder_that_cannot_be_written_only_costs_time, enter,
                                        leave),
        cmocka_unit_test_setup_teardown(a_link_is_replaced_and_not_followed, enter, leave),
        cmocka_unit_test_setup_teardown(a_folder_that_others_may_write_is_not_used, enter, leave),
        cmocka_unit_test_setup_teardown(the_environment_names_the_folder, enter, leave),
        cmocka_unit_test_setup_teardown(racing_runs_leave_one_good_file, enter, leave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
