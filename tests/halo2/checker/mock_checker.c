// An outside checker for tests/corpus/run.py: mock_checker check CIRCUIT TABLE --modulus P.
// It ends with the status that `assigner check` would, or with 77 for a field that halo2 lacks.
#include <stdio.h>
#include <string.h>

#include "backend/plonk/files/files.h"
#include "field/modulus.h"
#include "field/portable.h"
#include "halo2/bridge.h"
#include "halo2/halo2.h"

enum { SKIPPED = 77 };

// halo2's fields are built in, so no other needs kernels.
static Field *open_field(const char *digits, Diag *diag) {
    mpz_t modulus;
    mpz_init(modulus);
    Field *field =
        modulus_from_digits(modulus, digits, diag) ? field_open_portable(modulus, diag) : NULL;
    mpz_clear(modulus);
    return field;
}

static bool check(const Field *field, const char *circuit_path, const char *table_path,
                  Diag *diag) {
    Circuit circuit = {.field = field};
    Table table = {0};
    bool ok = plonk_read_circuit(&circuit, circuit_path, diag) &&
              plonk_open_table(&table, field, table_path, diag);
    if (ok) {
        ok = halo2_mock(&circuit, &table, diag);
        plonk_close_table(&table);
    }
    circuit_free(&circuit);
    return ok;
}

int main(int count, char **words) {
    if (count != 6 || strcmp(words[1], "check") != 0 || strcmp(words[4], "--modulus") != 0) {
        (void)fputs("usage: mock_checker check CIRCUIT TABLE --modulus P\n", stderr);
        return ASSIGNER_BAD_INPUT;
    }
    Diag diag = {0};
    BridgeField found = BRIDGE_PALLAS;
    Field *field = open_field(words[5], &diag);
    const bool is_skipped = field && !bridge_find_field(&found, field, &diag);
    if (!field || is_skipped || !check(field, words[2], words[3], &diag)) {
        (void)fprintf(stderr, "%s\n", diag.message);
    }
    field_close(field);
    return is_skipped ? SKIPPED : (int)diag.status;
}
