// Run by the build: compile_builtin_field FIELD NAME OBJECT [CPU [TRIPLE]]
#include <string.h>

#include "kernels/builtin.h"
#include "kernels/emit/backend.h"
#include "support/file.h"

static const char *modulus_of(const char *field) {
#define MATCH(symbol, name, modulus)                                                               \
    if (strcmp(field, #symbol) == 0) {                                                             \
        return modulus;                                                                            \
    }
    BUILTIN_FIELDS(MATCH)
    return NULL;
}

int main(int argc, char **argv) {
    const char *digits = argc >= 4 ? modulus_of(argv[1]) : NULL;
    if (!digits) {
        (void)fputs("usage: compile_builtin_field FIELD NAME OBJECT [CPU [TRIPLE]]\n", stderr);
        return ASSIGNER_BAD_INPUT;
    }
    mpz_t modulus;
    mpz_init_set_str(modulus, digits, 0);
    KernelRequest request = {.modulus = modulus,
                             .name = argv[2],
                             .triple = argc > 5 ? argv[5] : NULL,
                             .cpu = argv[4],
                             .table_only = true};
    Diag diag = {0};
    Text object = {0};
    Output output = {0};
    bool ok = assigner_kernel_generator.generate(&request, ASSIGNER_KERNELS_OBJ, &object, &diag) &&
              output_open(&output, argv[3], OUTPUT_PUBLIC, &diag);
    if (ok) {
        output_write(&output, object.items, object.count);
        ok = output_commit(&output, 1, &diag);
    }
    if (!ok) {
        (void)fprintf(stderr, "%s\n", diag.message);
    }
    output_close(&output);
    text_free(&object);
    mpz_clear(modulus);
    return (int)diag.status;
}
