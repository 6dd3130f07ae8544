#include "interp/run/intrinsic.h"

static bool suits(char letter, const IrType *type) {
    static const char LETTERS[IR_TYPE_UNSUPPORTED + 1] = {[IR_TYPE_VOID] = 'v',
                                                          [IR_TYPE_INTEGER] = 'i',
                                                          [IR_TYPE_POINTER] = 'p',
                                                          [IR_TYPE_FIELD] = 'f'};
    if (letter == 'l') {
        return type->kind == IR_TYPE_INTEGER && type->bits == 64;
    }
    return letter == '?' || (letter && letter == LETTERS[type->kind]);
}

static bool suits_signature(const Call *call, const char *signature) {
    if (!suits(*signature++, call->instruction->type)) {
        return false;
    }
    for (uint32_t i = 0; i < call->argument_count && *signature != '*'; i++) {
        if (!suits(*signature++, call_type(call, i))) {
            return false;
        }
    }
    return *signature == '\0' || *signature == '*';
}

const Intrinsic *intrinsic_for(Machine *machine, const IrFunction *function) {
    const Intrinsic **known =
        &machine->execution->intrinsics[function - machine->module->functions];
    *known = *known ? *known : machine->execution->job.find_intrinsic(function->name);
    return *known;
}

void intrinsic_run(Machine *machine, const Intrinsic *intrinsic, const IrFunction *callee,
                   const IrInstruction *instruction, Value *result) {
    Call call = {machine,
                 machine->trace,
                 callee,
                 instruction,
                 instruction->operand_count - 1,
                 intrinsic->variant,
                 result};
    if (intrinsic->signature && !suits_signature(&call, intrinsic->signature)) {
        machine_refuse(machine, "'%s' is called with other types than the standard ones",
                       callee->source_name);
        return;
    }
    for (uint32_t i = 0; i < call.argument_count; i++) {
        // Metadata operands have no leaves, and no intrinsic reads them.
        if (call_type(&call, i)->leaves && !machine_accepts(machine, call_type(&call, i))) {
            return;
        }
    }
    for (uint64_t i = 0; i < instruction->type->leaves; i++) {
        result[i] = (Value){0};
    }
    intrinsic->run(&call);
}
