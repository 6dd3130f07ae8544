#include "halo2/proving.h"

#include <string.h>

#include "backend/plonk/files/files.h"

Statement statement_read(const Circuit *circuit, const Table *table) {
    Statement statement = {.count = table->columns[COLUMN_PUBLIC]};
    REQUIRE(statement.count <= MOST_PUBLIC_COLUMNS);
    for (uint32_t i = 0; i < statement.count; i++) {
        const size_t size =
            circuit->public_sizes.count ? circuit->public_sizes.items[i] : table->rows;
        Limb *elements = calloc(table->padded_rows, BRIDGE_LIMBS * sizeof(Limb));
        REQUIRE(elements);
        table->read(table->source, plonk_cell(COLUMN_PUBLIC, i, 0), (uint32_t)size, elements);
        statement.columns[i] = (PublicColumn){elements, size};
    }
    return statement;
}

void statement_free(Statement *statement) {
    for (size_t i = 0; i < MOST_PUBLIC_COLUMNS; i++) {
        free((void *)statement->columns[i].elements);
    }
}

Halo2Key *make_key(const Circuit *circuit, const Table *fixed, bool can_prove) {
    Diag diag = {0};
    Halo2Key *key = halo2_key_make(circuit, fixed, can_prove, &(Halo2Options){.threads = 1}, &diag);
    expect_diag(&diag, ASSIGNER_OK, "");
    REQUIRE(key);
    return key;
}

Text make_proof(const Halo2Key *key, const Table *table) {
    Diag diag = {0};
    Text proof = {0};
    const bool proved = halo2_prove(key, table, NO_CONTEXT, &proof, &diag);
    expect_diag(&diag, ASSIGNER_OK, "");
    REQUIRE(proved && proof.count);
    return proof;
}

bool verifies(const Halo2Key *key, const Statement *statement, const Text *proof) {
    Diag diag = {0};
    const bool holds = halo2_verify(key, statement->columns, statement->count, NO_CONTEXT,
                                    proof->items, proof->count, &diag);
    expect_diag(&diag, holds ? ASSIGNER_OK : ASSIGNER_FAILED, "");
    return holds;
}

bool convinces(const Halo2Key *prover, const Halo2Key *verifier, const Circuit *circuit,
               const Table *table) {
    Diag diag = {0};
    Text proof = {0};
    Statement statement = statement_read(circuit, table);
    const bool proved = halo2_prove(prover, table, NO_CONTEXT, &proof, &diag);
    expect_diag(&diag, proved ? ASSIGNER_OK : ASSIGNER_FAILED, "");
    const bool holds = proved && verifies(verifier, &statement, &proof);
    statement_free(&statement);
    text_free(&proof);
    return holds;
}

bool is_provable(const Circuit *circuit, const Table *table) {
    Halo2Key *key = make_key(circuit, table, true);
    const bool holds = convinces(key, key, circuit, table);
    halo2_key_free(key);
    return holds;
}

Scalar *compiled_cell(const Compiled *compiled, Cell cell) {
    return compiled->cells[cell.kind] + (size_t)cell.column * compiled->table.padded_rows +
           cell.row;
}

static void read_cells(const void *source, Cell first, uint32_t count, Limb *elements) {
    memcpy(elements, compiled_cell(source, first), count * sizeof(Scalar));
}

static void read_table(Compiled *compiled, const char *path) {
    Diag diag = {0};
    Table file = {0};
    REQUIRE(plonk_open_table(&file, compiled->field, path, &diag));
    compiled->table = file;
    compiled->table.source = compiled;
    compiled->table.read = read_cells;
    for (uint32_t kind = 0; kind < COLUMN_KINDS; kind++) {
        compiled->cells[kind] =
            calloc((size_t)file.columns[kind] * file.padded_rows + 1, sizeof(Scalar));
        REQUIRE(compiled->cells[kind]);
        for (uint32_t column = 0; column < file.columns[kind]; column++) {
            const Cell top = plonk_cell(kind, column, 0);
            file.read(file.source, top, file.padded_rows, (Limb *)compiled_cell(compiled, top));
        }
    }
    plonk_close_table(&file);
}

void compiled_open(Compiled *compiled, const char *name) {
    Diag diag = {0};
    Field *field = field_open_named("pallas", &diag);
    *compiled = (Compiled){.field = field, .circuit.field = field};
    Text path = {0};
    text_printf(&path, TABLES "/%s.crct", name);
    REQUIRE(field && plonk_read_circuit(&compiled->circuit, text_string(&path), &diag));
    path.count = 0;
    text_printf(&path, TABLES "/%s.tbl", name);
    read_table(compiled, text_string(&path));
    text_free(&path);
}

void compiled_close(Compiled *compiled) {
    for (size_t kind = 0; kind < COLUMN_KINDS; kind++) {
        free(compiled->cells[kind]);
    }
    circuit_free(&compiled->circuit);
    field_close(compiled->field);
}
