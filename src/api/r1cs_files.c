// Checking circom's files.
#include "api/handles.h"
#include "assigner/r1cs.h"
#include "backend/r1cs/check.h"
#include "backend/r1cs/files/files.h"

bool assigner_is_r1cs_file(const char *path) {
    return r1cs_recognises_file(path);
}

static bool is_expected(const Field *field, const assigner_field *expected, const char *path,
                        Diag *diag) {
    return !expected || mpz_cmp(field->modulus, expected->field->modulus) == 0 ||
           DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = path},
                     "the file is over %s, not over %s; leave out -e and --modulus",
                     field->name ? field->name : "another prime",
                     expected->field->name ? expected->field->name : "the given modulus");
}

assigner_status assigner_check_r1cs_files(const assigner_field *expected, const char *r1cs,
                                          const char *wtns, assigner_error *error) {
    R1cs system;
    R1csWitness witness;
    Field *field = NULL;
    *error = (assigner_error){0};
    bool is_open = r1cs_read_system(&system, &field, r1cs, error) &&
                   is_expected(field, expected, r1cs, error) &&
                   r1cs_open_witness(&witness, field, wtns, error);
    bool holds = is_open && r1cs_check(0, &system, &witness, (Place){.file = wtns}, error);
    if (is_open) {
        r1cs_close_witness(&witness);
    }
    r1cs_free(&system);
    field_close(field);
    return holds ? ASSIGNER_OK : error->status;
}
