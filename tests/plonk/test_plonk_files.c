#include <string.h>
#include <unistd.h>

#include "backend/plonk/files/files.h"
#include "plonk/sample.h"

// In the test's working folder.
#define CIRCUIT_PATH "test_plonk_files.crct"
#define TABLE_PATH "test_plonk_files.tbl"

typedef struct {
    Text circuit;
    Text table;
} Files;

static Files write_files(const Circuit *circuit, const Table *table) {
    Diag diag = {0};
    Output outputs[2];
    Files files = {0};
    REQUIRE(output_open(&outputs[0], CIRCUIT_PATH, OUTPUT_PUBLIC, &diag) &&
            output_open(&outputs[1], TABLE_PATH, OUTPUT_PRIVATE, &diag) &&
            plonk_write_circuit(&outputs[0], circuit, &diag) &&
            plonk_write_table(&outputs[1], table, 1, &diag) && output_commit(outputs, 2, &diag) &&
            file_read(&files.circuit, CIRCUIT_PATH, SIZE_MAX, &diag) &&
            file_read(&files.table, TABLE_PATH, SIZE_MAX, &diag));
    output_close(&outputs[0]);
    output_close(&outputs[1]);
    return files;
}

static void free_files(Files *files) {
    text_free(&files->circuit);
    text_free(&files->table);
}

static void replace_file(const char *path, const char *bytes, size_t size) {
    (void)unlink(path);
    FILE *stream = fopen(path, "wb");
    REQUIRE(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

static Diag check_files(const Field *field) {
    Diag diag = {0};
    Circuit circuit = {.field = field};
    Table table = {0};
    bool satisfied = plonk_read_circuit(&circuit, CIRCUIT_PATH, &diag) &&
                     plonk_open_table(&table, field, TABLE_PATH, &diag) &&
                     plonk_check(1, &circuit, &table, NOWHERE, &diag);
    assert_int_equal(satisfied, diag_ok(&diag));
    plonk_close_table(&table);
    circuit_free(&circuit);
    return diag;
}

static void expect_files(const Field *field, assigner_status status, const char *fragment) {
    Diag diag = check_files(field);
    expect_diag(&diag, status, fragment);
}

static void expect_round_trip(const Sample *sample) {
    Files first = write_files(&sample->circuit, &sample->table);
    Diag diag = {0};
    Circuit circuit = {.field = sample->field};
    Table table;
    REQUIRE(plonk_read_circuit(&circuit, CIRCUIT_PATH, &diag));
    REQUIRE(plonk_open_table(&table, sample->field, TABLE_PATH, &diag));
    Files second = write_files(&circuit, &table);
    assert_int_equal(first.circuit.count, second.circuit.count);
    assert_memory_equal(first.circuit.items, second.circuit.items, first.circuit.count);
    assert_int_equal(first.table.count, second.table.count);
    assert_memory_equal(first.table.items, second.table.items, first.table.count);
    plonk_close_table(&table);
    circuit_free(&circuit);
    free_files(&first);
    free_files(&second);
}

TEST(files_survive_a_round_trip_at_any_element_size) {
    const char *fields[] = {"pallas", "bls12381", "1009", "18446744073709551557",
                            "0x1ffffffffffffffffffffff"};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        Sample sample;
        sample_open(&sample, fields[i]);
        expect_round_trip(&sample);
        expect_files(sample.field, ASSIGNER_OK, "");
        sample_close(&sample);
    }
}

TEST(files_longer_than_a_block_keep_every_cell) {
    enum { ROWS = 1 << 13 };
    Sample sample;
    sample_open_blank(&sample, "bls12381", ROWS - 1, ROWS);
    sample_term(&sample, 1, (Cell[]){WITNESS(0, 0)}, 1);
    sample_end_expression(&sample);
    REQUIRE(VEC_PUSH(&sample.circuit.gates, (Gate){0, {0, 1}}));
    for (uint32_t row = 0; row < ROWS - 1; row++) {
        uint32_t mirrored = ROWS - 2 - row;
        sample_set(&sample, COLUMN_WITNESS, 2, row, -(long)row);
        sample_set(&sample, COLUMN_CONSTANT, 4, mirrored, -(long)row);
        REQUIRE(VEC_PUSH(&sample.circuit.copies,
                         (Copy){WITNESS(2, (int32_t)row), CONSTANT(4, (int32_t)mirrored)}));
    }
    expect_round_trip(&sample);
    expect_files(sample.field, ASSIGNER_OK, "");
    sample_set(&sample, COLUMN_WITNESS, 2, ROWS - 2, 1);
    expect_round_trip(&sample);
    expect_files(sample.field, ASSIGNER_FAILED, "copy 8190");
    sample_close(&sample);
}

#define U32(byte) "\0\0\0" byte
#define U64(byte) "\0\0\0\0" U32(byte)
#define NODE(array, index) array U32(index)
// One gate on selector 1, with one expression; elements take two bytes. Its terms are
// 0x0102 * w2[-1] and 5.
#define FIRST_TERM "\1\2" U64("\1") U64("\2") "\xff\xff\xff\xff\1\0"
#define SECOND_TERM "\0\5" U64("\0")
#define GATE_START U64("\1") U64("\1") U64("\1") U64("\2") FIRST_TERM SECOND_TERM
#define NOTHING_ELSE U64("\0") U64("\0") U64("\0") U64("\0")

TEST(the_bytes_are_as_the_prover_reads_them) {
    Sample sample;
    sample_open_blank(&sample, "1009", SAMPLE_ROWS, SAMPLE_PADDED_ROWS);
    sample_term(&sample, 0x0102, (Cell[]){WITNESS(2, -1)}, 1);
    sample_node(&sample, EXPR_POWER, 0, 7);
    sample_node(&sample, EXPR_SUB, 1, sample_term(&sample, 5, NULL, 0));
    sample_end_expression(&sample);
    REQUIRE(VEC_PUSH(&sample.circuit.gates, (Gate){1, {0, 1}}));
    sample_set(&sample, COLUMN_WITNESS, 0, 1, 0x0304);
    Files files = write_files(&sample.circuit, &sample.table);
    // clang-format off
    static const char circuit[] = GATE_START
        U64("\1") U64("\7") NODE("\0", "\0")
        U64("\1") "\1" NODE("\1", "\0") NODE("\0", "\1")
        NODE("\2", "\0") NOTHING_ELSE;
    static const char table[] =
        U64("\3") U64("\1") U64("\5") U64("\4") U64("\7") U64("\10") U64("\30") "\0\0\3\4";
    // clang-format on
    assert_int_equal(files.circuit.count, sizeof circuit - 1);
    assert_memory_equal(files.circuit.items, circuit, sizeof circuit - 1);
    assert_int_equal(files.table.count, 10 * 8 + 13 * SAMPLE_PADDED_ROWS * 2);
    assert_memory_equal(files.table.items, table, sizeof table - 1);
    free_files(&files);
    sample_close(&sample);
}

#define EXPECT_GATE(status, fragment, nodes)                                                       \
    do {                                                                                           \
        static const char bytes[] = GATE_START nodes NOTHING_ELSE;                                 \
        replace_file(CIRCUIT_PATH, bytes, sizeof bytes - 1);                                       \
        expect_files(sample.field, status, fragment);                                              \
    } while (0)

TEST(nodes_come_in_any_order_but_without_cycles) {
    Sample sample;
    sample_open_blank(&sample, "1009", SAMPLE_ROWS, SAMPLE_PADDED_ROWS);
    sample_set(&sample, COLUMN_SELECTOR, 1, 1, 1);
    Files files = write_files(&sample.circuit, &sample.table);
    // clang-format off
    // Binary 0 is (5 + t) - 5, by way of binary 1; t is zero.
#define BINARIES U64("\2") "\1" NODE("\2", "\1") NODE("\0", "\1") "\0" NODE("\0", "\1") NODE("\0", "\0")
    EXPECT_GATE(ASSIGNER_OK, "", U64("\0") BINARIES NODE("\2", "\0"));
    EXPECT_GATE(ASSIGNER_OK, "", U64("\0") BINARIES NODE("\0", "\0"));
    EXPECT_GATE(ASSIGNER_FAILED, "gate 0", U64("\0") BINARIES NODE("\2", "\1"));
    EXPECT_GATE(ASSIGNER_BAD_INPUT, "at byte 104: the expression has no such node",
                U64("\0") BINARIES NODE("\2", "\2"));
    EXPECT_GATE(ASSIGNER_BAD_INPUT, "a node's array", U64("\0") BINARIES NODE("\3", "\0"));
    EXPECT_GATE(ASSIGNER_BAD_INPUT, "cycle",
                U64("\1") U64("\2") NODE("\2", "\0")
                U64("\1") "\0" NODE("\0", "\0") NODE("\1", "\0") NODE("\2", "\0"));
    EXPECT_GATE(ASSIGNER_BAD_INPUT, "an exponent",
                U64("\1") U64("\0") NODE("\0", "\0") U64("\0") NODE("\1", "\0"));
    EXPECT_GATE(ASSIGNER_BAD_INPUT, "an operator",
                U64("\0") U64("\1") "\3" NODE("\0", "\0") NODE("\0", "\0") NODE("\2", "\0"));
    // clang-format on
    free_files(&files);
    sample_close(&sample);
}

static Diag check_with_byte(const Field *field, const char *path, Text file, size_t at, int byte) {
    const char original = file.items[at];
    file.items[at] = (char)byte;
    replace_file(path, file.items, file.count);
    Diag diag = check_files(field);
    file.items[at] = original;
    replace_file(path, file.items, file.count);
    return diag;
}

TEST(a_damaged_byte_is_named) {
    Sample sample;
    sample_open(&sample, "1009");
    Files files = write_files(&sample.circuit, &sample.table);
    // From the end: the public lengths, the lookup table, the lookup gate, then the last copy.
    const size_t last_copied_cell = files.circuit.count - 16 - 88 - 146 - 14;
    const struct {
        bool in_table;
        uint8_t byte;
        size_t at;
        const char *fragment;
    } damages[] = {
        {false, 1, 0, ".crct: error: at byte 0: the length of a list"},
        {false, 1, 5, "at byte 0: the file ends too early"},
        {false, 4, 32, "at byte 32: a field element is not below the modulus"},
        {false, 0, 54, "at byte 42: a cell in a gate or lookup must be relative"},
        {false, 2, 54, "at byte 54: a cell's relative flag"},
        {false, 4, 55, "at byte 55: a column's kind"},
        {false, 1, last_copied_cell + 12, "a cell in a copy constraint must be absolute"},
        {true, 0, 47, ".tbl: error: at byte 40: the number of padded rows"},
        {true, 25, 55, "at byte 48: the number of witness cells"},
        {true, 4, 58, "at byte 58: a field element is not below the modulus"},
        {true, 0xf1, 77, "at byte 76: a field element is not below the modulus"},
    };
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        Diag diag = check_with_byte(sample.field, damages[i].in_table ? TABLE_PATH : CIRCUIT_PATH,
                                    damages[i].in_table ? files.table : files.circuit,
                                    damages[i].at, damages[i].byte);
        expect_diag(&diag, ASSIGNER_BAD_INPUT, damages[i].fragment);
    }
    free_files(&files);
    sample_close(&sample);
}

static void damage_everywhere(const Field *field, const char *path, Text file) {
    uint64_t seed = 1;
    for (size_t at = 0; at < file.count; at++) {
        replace_file(path, file.items, at);
        expect_files(field, ASSIGNER_BAD_INPUT, "at byte");
        const int bytes[] = {file.items[at] ^ 1, 0xff, (int)random_below(&seed, 256)};
        for (size_t i = 0; i < COUNT_OF(bytes); i++) {
            Diag diag = check_with_byte(field, path, file, at, bytes[i]);
            assert_in_range(diag.status, ASSIGNER_OK, ASSIGNER_BAD_INPUT);
        }
    }
    replace_file(path, file.items, file.count + 1);
    expect_files(field, ASSIGNER_BAD_INPUT, "goes on after its last item");
    (void)unlink(path);
    expect_files(field, ASSIGNER_BAD_INPUT, "cannot read the file");
    replace_file(path, file.items, file.count);
    expect_files(field, ASSIGNER_OK, "");
}

TEST(files_cut_or_changed_at_any_byte_get_a_verdict) {
    Sample sample;
    sample_open(&sample, "1009");
    Files files = write_files(&sample.circuit, &sample.table);
    damage_everywhere(sample.field, CIRCUIT_PATH, files.circuit);
    damage_everywhere(sample.field, TABLE_PATH, files.table);
    free_files(&files);
    sample_close(&sample);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_survive_a_round_trip_at_any_element_size),
        cmocka_unit_test(files_longer_than_a_block_keep_every_cell),
        cmocka_unit_test(the_bytes_are_as_the_prover_reads_them),
        cmocka_unit_test(nodes_come_in_any_order_but_without_cycles),
        cmocka_unit_test(a_damaged_byte_is_named),
        cmocka_unit_test(files_cut_or_changed_at_any_byte_get_a_verdict),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    (void)unlink(CIRCUIT_PATH);
    (void)unlink(TABLE_PATH);
    return failures;
}
