// print_signals PLAN PUBLIC PRIVATE takes inputs as JSON text, in any spelling that a plan reads,
// and prints the signals that give a generator the same. Status 2 says that the reader refuses
// them.
#include <stdio.h>

#include "inputs/inputs.h"
#include "support/file_view.h"
#include "wasm/runtime/signal_names.h"

static void print_leaf(const Field *field, const InputLeaf *leaf, const char **separator) {
    const uint32_t limb_bits = signal_limb_bits(field, leaf->type);
    const uint32_t bits = limb_bits ? limb_bits : leaf->type->bits;
    mpz_t limb;
    mpz_init(limb);
    for (uint32_t offset = 0; offset < leaf->type->bits; offset += bits, *separator = ", ") {
        mpz_fdiv_q_2exp(limb, leaf->value, offset);
        mpz_fdiv_r_2exp(limb, limb, bits);
        gmp_printf("%s\"%Zd\"", *separator, limb);
    }
    mpz_clear(limb);
}

static void print_signals(const Plan *plan, const Inputs *inputs) {
    const IrFunction *entry = &plan->description.entry;
    size_t leaf = 0;
    printf("{");
    for (uint32_t i = 0, position = 0; i < entry->parameter_count; i++) {
        if (entry->parameters[i].sret) {
            continue;
        }
        const char *name = signal_parameter_name(entry, i);
        const char *separator = "";
        printf("%s\"", position++ ? ", " : "");
        name ? printf("%s:bits\": [", name) : printf("%u:bits\": [", position);
        for (; leaf < inputs->leaves.count && inputs->leaves.items[leaf].parameter == i; leaf++) {
            print_leaf(plan->field, &inputs->leaves.items[leaf], &separator);
        }
        printf("]");
    }
    puts("}");
}

static InputFile file_of(const char *text) {
    return (InputFile){"inputs", text, strlen(text)};
}

int main(int argc, char **argv) {
    Diag diag = {0};
    FileView view;
    if (argc != 4) {
        return ASSIGNER_INTERNAL;
    }
    void *bytes = file_view_open(&view, argv[1], &diag) ? malloc(view.size) : NULL;
    Plan plan = {0};
    Inputs inputs = {0};
    int status = ASSIGNER_INTERNAL;
    if (bytes && file_view_copy(&view, 0, view.size, bytes) &&
        stored_open(&plan, argv[1], bytes, view.size, &diag)) {
        const IrFunction *entry = &plan.description.entry;
        const IrModule module = {
            .byte_type = plan.description.byte_type, .function_count = 1, .functions = entry};
        if (inputs_read(&inputs, &module, entry, file_of(argv[2]), file_of(argv[3]), &diag)) {
            print_signals(&plan, &inputs);
        }
        status = (int)diag.status;
    }
    inputs_free(&inputs);
    stored_close(&plan);
    file_view_close(&view);
    free(bytes);
    return status;
}
