#include "assigner/kernels.h"

#include <string.h>

#include "field/modulus.h"
#include "kernels/generator.h"
#include "support/file.h"
#include "support/llvm_module.h"

static bool read_modulus(mpz_t modulus, const assigner_kernels_options *options, Diag *diag) {
    if (!options->field == !options->modulus) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE,
                         "give either a field's name (-e) or a modulus (--modulus)");
    }
    return options->field ? modulus_from_name(modulus, options->field, diag)
                          : modulus_from_digits(modulus, options->modulus, diag);
}

static bool check_name(const char *name, Diag *diag) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    if (length == 0 || length > KERNEL_MAX_NAME || name[length] || strspn(name, "0123456789")) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE,
                         "the name '%.80s' must be a C identifier of at most %d characters", name,
                         KERNEL_MAX_NAME);
    }
    return true;
}

static bool generate(Text *contents, const assigner_kernels_options *options, Diag *diag) {
    if ((unsigned)options->format > ASSIGNER_KERNELS_HEADER) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE, "unknown format of kernels");
    }
    mpz_t modulus;
    mpz_init(modulus);
    KernelRequest request = {.modulus = modulus,
                             .name = options->name ? options->name : "fp",
                             .triple = options->target,
                             .cpu = options->cpu};
    bool ok = read_modulus(modulus, options, diag) && check_name(request.name, diag);
    if (ok) {
        const KernelGenerator *generator = llvm_module_find(KERNEL_GENERATOR_TABLE, diag);
        ok = generator && generator->generate(&request, options->format, contents, diag);
    }
    mpz_clear(modulus);
    return ok;
}

assigner_status assigner_kernels_write(const assigner_kernels_options *options, const char *path,
                                       assigner_error *error) {
    Text contents = {0};
    Output output = {0};
    bool ok =
        generate(&contents, options, error) && output_open(&output, path, OUTPUT_PUBLIC, error);
    if (ok) {
        output_write(&output, contents.items, contents.count);
        ok = output_commit(&output, 1, error);
    }
    output_close(&output);
    text_free(&contents);
    return ok ? ASSIGNER_OK : error->status;
}
