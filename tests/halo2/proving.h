// Proves and verifies with no help from our own checker.
#ifndef ASSIGNER_TESTS_HALO2_PROVING_H
#define ASSIGNER_TESTS_HALO2_PROVING_H

#include "halo2/halo2.h"
#include "halo2/translation.h"
#include "plonk/sample.h"

#define NO_CONTEXT ((Halo2Context){0})

enum { MOST_PUBLIC_COLUMNS = 4 };

typedef struct {
    PublicColumn columns[MOST_PUBLIC_COLUMNS];
    size_t count;
} Statement;

// Each column has zeros after its elements, up to the padded rows.
Statement statement_read(const Circuit *circuit, const Table *table);
void statement_free(Statement *statement);

Halo2Key *make_key(const Circuit *circuit, const Table *fixed, bool can_prove);
Text make_proof(const Halo2Key *key, const Table *table);

// Asserts that a refusal has status 1.
bool verifies(const Halo2Key *key, const Statement *statement, const Text *proof);

// Whether the prover gets a proof that the verifier accepts for the table's public columns.
bool convinces(const Halo2Key *prover, const Halo2Key *verifier, const Circuit *circuit,
               const Table *table);

// The same, for a prover and a verifier who both have this table's fixed columns.
bool is_provable(const Circuit *circuit, const Table *table);

// What the build made of one of programs/. Must not move, since its table points to it.
typedef struct {
    Field *field;
    Circuit circuit;
    Table table;
    Scalar *cells[COLUMN_KINDS];
} Compiled;

void compiled_open(Compiled *compiled, const char *name);
void compiled_close(Compiled *compiled);
Scalar *compiled_cell(const Compiled *compiled, Cell cell);

#endif
