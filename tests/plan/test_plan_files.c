// The library's plans: damage, threads, and files written in blocks.
#include <string.h>
#include <unistd.h>

#include "assigner/plan.h"
#include "backend/image.h"
#include "intrinsics/intrinsics.h"
#include "plan/format/file_format.h"
#include "plan/format/module_check.h"
#include "support/pool.h"
#include "testing.h"

static Text contents_of(const char *path) {
    Text contents = {0};
    Diag diag = {0};
    assert_true(file_read(&contents, path, SIZE_MAX / 2, &diag));
    return contents;
}

static void change_each_byte(const char *path) {
    Text file = contents_of(path);
    assigner_error error;
    assigner_plan *plan = NULL;
    for (size_t i = 0; i < file.count; i++) {
        file.items[i] = (char)(file.items[i] ^ 1 << i % 8);
        assert_int_not_equal(assigner_plan_load_bytes(&plan, "x", file.items, file.count, &error),
                             ASSIGNER_OK);
        assert_null(plan);
        file.items[i] = (char)(file.items[i] ^ 1 << i % 8);
    }
    assert_int_equal(assigner_plan_load_bytes(&plan, "x", file.items, file.count, &error),
                     ASSIGNER_OK);
    assigner_plan_free(plan);
    text_free(&file);
}

TEST(a_change_to_any_byte_is_refused) {
    change_each_byte(FIXTURES "/table.plan");
    change_each_byte(VERSION2 "/table.plan");
}

// Receipts name a plan by it.
TEST(a_migrated_plan_keeps_its_checksum) {
    Text file = contents_of(FIXTURES "/table.plan");
    PlanHeader header;
    memcpy(&header, file.items, sizeof header);
    assigner_plan *plan = NULL;
    assigner_error error;
    assert_int_equal(assigner_plan_load(&plan, FIXTURES "/table.plan", &error), ASSIGNER_OK);
    assert_int_equal(header.version, 1);
    assert_int_equal(assigner_plan_checksum(plan), header.checksum);
    assigner_plan_free(plan);
    text_free(&file);
}

enum { ROOTS = 64 };

typedef struct {
    const assigner_plan *plan;
    uint64_t hashes[ROOTS]; // 0 if the root came out wrong
} Roots;

static uint64_t hash_for_root(const assigner_plan *plan, uint32_t root) {
    char input[32];
    size_t size = assigner_plan_file_size(plan, 0);
    assigner_assignment_options options = {
        .public_inputs = {NULL, "[2]", 3},
        .private_inputs = {NULL, input,
                           (size_t)snprintf(input, sizeof input, "[%u]", root * root)}};
    assigner_assignment *assignment = NULL;
    assigner_error error;
    uint8_t *bytes = malloc(size);
    bool is_right =
        bytes && assigner_plan_assign(&assignment, plan, &options, &error) == ASSIGNER_OK &&
        strtoul(assigner_assignment_result(assignment, 0, ASSIGNER_HEX), NULL, 16) == root &&
        assigner_assignment_copy(assignment, 1, bytes, &error) == ASSIGNER_BAD_INPUT &&
        assigner_assignment_copy(assignment, 0, bytes, &error) == ASSIGNER_OK;
    uint64_t hash = is_right ? hash_bytes(bytes, size) : 0;
    assigner_assignment_free(assignment);
    free(bytes);
    return hash;
}

static bool assign_root(void *context, PoolTask task, Diag *diag) {
    Roots *roots = context;
    (void)diag;
    roots->hashes[task.first] = hash_for_root(roots->plan, 100 + (uint32_t)task.first);
    return true;
}

TEST(threads_share_a_plan_with_hints) {
    assigner_plan *plan = NULL;
    assigner_error error;
    assert_int_equal(assigner_plan_load(&plan, FIXTURES "/witness.plan", &error), ASSIGNER_OK);
    Roots roots = {.plan = plan};
    assert_true(pool_run((PoolJob){&roots, assign_root, ROOTS, 1}, 4, &error));
    for (uint32_t i = 0; i < ROOTS; i++) {
        assert_true(roots.hashes[i] && roots.hashes[i] == hash_for_root(plan, 100 + i));
    }
    assigner_plan_free(plan);
}

TEST(every_intrinsic_of_llvm_has_a_shape) {
    const Intrinsic *const families[] = {OVERFLOW_INTRINSICS, INTEGER_INTRINSICS,
                                         VECTOR_INTRINSICS,   MEMORY_INTRINSICS,
                                         CHECK_INTRINSICS,    MARKER_INTRINSICS};
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        for (const Intrinsic *intrinsic = families[i]; intrinsic->name; intrinsic++) {
            Guarded guarded = {0};
            if (intrinsic_guard(intrinsic->name, &guarded) != intrinsic && !guarded.shape) {
                fail_msg("%s needs a row in src/plan/format/intrinsic_shapes.c", intrinsic->name);
            }
        }
    }
}

enum { ELEMENT_SIZE = 31 };

// The last two parts are blank, so the file ends in blocks that are never written.
static uint8_t byte_of(size_t part, uint64_t index) {
    return part < 2 ? (uint8_t)(index % 251 + part) : 0;
}

static void encode(const void *source, size_t part, uint64_t first, uint32_t count,
                   uint8_t *bytes) {
    (void)source;
    for (uint64_t i = 0; i < (uint64_t)count * ELEMENT_SIZE; i++) {
        bytes[i] = byte_of(part, first * ELEMENT_SIZE + i);
    }
}

TEST(threads_write_elements_that_straddle_blocks) {
    Field field = {.limbs = 4};
    Image image = {&field,
                   ELEMENT_SIZE,
                   {{"abc", 3, 200001}, {"", 0, 7}, {"de", 2, 0}, {"f", 1, 100000}},
                   NULL,
                   encode};
    char path[] = "image-XXXXXX";
    Output output;
    Diag diag = {0};
    assert_int_equal(close(mkstemp(path)), 0);
    assert_true(output_open(&output, path, OUTPUT_PRIVATE, &diag) &&
                image_write(&output, &image, 3, &diag) && output_commit(&output, 1, &diag));
    output_close(&output);
    Text file = contents_of(path);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(file.count, 6 + 300008 * ELEMENT_SIZE);
    const char *next = file.items;
    size_t wrong = 0;
    for (size_t part = 0; part < IMAGE_PARTS; part++) {
        wrong += memcmp(next, image.parts[part].heading, image.parts[part].heading_size) != 0;
        next += image.parts[part].heading_size;
        for (uint64_t i = 0; i < image.parts[part].count * ELEMENT_SIZE; i++) {
            wrong += (uint8_t)*next++ != byte_of(part, i);
        }
    }
    assert_int_equal(wrong, 0);
    text_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_to_any_byte_is_refused),
        cmocka_unit_test(a_migrated_plan_keeps_its_checksum),
        cmocka_unit_test(threads_share_a_plan_with_hints),
        cmocka_unit_test(every_intrinsic_of_llvm_has_a_shape),
        cmocka_unit_test(threads_write_elements_that_straddle_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
