// Inputs in two files, a public and a private one.
#include "inputs/dealer.h"

static bool deal_file(Dealer *dealer, Json *json, InputChoice choice, bool is_private) {
    Source *source = &dealer->sources[is_private];
    *source = (Source){json, NULL, is_private, choice.is_optional && !choice.file.bytes};
    if (!choice.file.bytes) {
        return true;
    }
    if (!json_parse(json, choice.file, dealer->diag)) {
        return false;
    }
    source->list = json->root;
    return deal(dealer, source);
}

bool inputs_read_given(Inputs *inputs, const IrModule *module, const IrFunction *entry,
                       InputChoice public_file, InputChoice private_file, Diag *diag) {
    Dealer dealer = {.module = module, .entry = entry, .diag = diag, .origin = FROM_TWO_FILES};
    Json documents[2] = {0};
    bool ok = dealer_start(&dealer) && deal_file(&dealer, &documents[0], public_file, false) &&
              deal_file(&dealer, &documents[1], private_file, true) && dealer_read(&dealer, inputs);
    json_free(&documents[0]);
    json_free(&documents[1]);
    dealer_free(&dealer);
    return ok;
}

bool inputs_read(Inputs *inputs, const IrModule *module, const IrFunction *entry,
                 InputFile public_file, InputFile private_file, Diag *diag) {
    return inputs_read_given(inputs, module, entry, (InputChoice){public_file, false},
                             (InputChoice){private_file, false}, diag);
}

void inputs_free(Inputs *inputs) {
    for (size_t i = 0; i < inputs->leaves.count; i++) {
        mpz_clear(inputs->leaves.items[i].value);
    }
    VEC_FREE(&inputs->leaves);
    VEC_FREE(&inputs->arguments);
}
