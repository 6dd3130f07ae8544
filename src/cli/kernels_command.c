#include <string.h>

#include "assigner/kernels.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/options.h"

static const char introduction[] =
    "Usage: assigner kernels (--modulus P | -e NAME) --emit FORMAT -o FILE [options]\n"
    "\n"
    "Generates the arithmetic of a prime field. No branch or address in it depends on a value.\n";

static assigner_kernels_format format_named(const char *name) {
    static const char *const names[] = {[ASSIGNER_KERNELS_LL] = "ll",
                                        [ASSIGNER_KERNELS_ASM] = "asm",
                                        [ASSIGNER_KERNELS_OBJ] = "obj"};
    assigner_kernels_format format = ASSIGNER_KERNELS_LL;
    while (format < ASSIGNER_KERNELS_HEADER && strcmp(names[format], name) != 0) {
        format++;
    }
    return format;
}

int kernels_command(int argc, char **argv) {
    assigner_kernels_options kernels = {0};
    const char *format = NULL;
    const char *path = NULL;
    const Option options[] = {
        {0, "modulus", "P", "an odd prime of at most 4096 bits, in decimal or 0x hex",
         .word = &kernels.modulus},
        {'e', "elliptic-curve-type", "NAME",
         "or pallas, vesta, ed25519, bls12381, bn254 or\nbls12381-scalar", .word = &kernels.field},
        {0, "emit", "ll|asm|obj|header", "LLVM IR, assembly, an object, or their C header",
         .word = &format},
        {'o', "output", "FILE", "the file to write, or - for standard output", .word = &path},
        {0, "name", "NAME", "starts each symbol (default fp: fp_add, fp_mul, ...)",
         .word = &kernels.name},
        {0, "target", "TRIPLE",
         "for x86_64, aarch64, riscv64, wasm32, amdgcn or\nnvptx64 (default: this machine's)",
         .word = &kernels.target},
        {0, "cpu", "NAME",
         "a processor's name in LLVM, or native (default: the\ntarget's baseline, which is slower)",
         .word = &kernels.cpu},
        {0},
    };
    int status = ASSIGNER_OK;
    if (!options_parse(&(Syntax){introduction, options, NULL, NULL}, argc, argv, &status)) {
        return status;
    }
    if (!format || !path) {
        usage_error("kernels needs %s", format ? "-o FILE" : "--emit ll, asm, obj or header");
        return ASSIGNER_BAD_INPUT;
    }
    kernels.format = format_named(format);
    assigner_error error = {0};
    assigner_kernels_write(&kernels, strcmp(path, "-") == 0 ? "/dev/stdout" : path, &error);
    return finish(&error);
}
