// Chooses the functions and the sites that hints and printing can need.
#include <string.h>

#include "intrinsics/intrinsics.h"
#include "plan/compile/make.h"

typedef struct {
    const IrModule *module;
    bool *is_kept;
    uint32_t *waiting; // kept functions whose calls are still to be followed
    uint32_t count;
} Keeper;

static void keep_constant(Keeper *keeper, uint32_t index) {
    const IrConstant *constant = &keeper->module->constants[index];
    if (constant->kind == IR_CONSTANT_FUNCTION && !keeper->is_kept[constant->index]) {
        keeper->is_kept[constant->index] = true;
        keeper->waiting[keeper->count++] = constant->index;
    }
}

static void keep_operands(Keeper *keeper, const IrInstruction *instruction, bool with_callee) {
    uint32_t count = instruction->operand_count - (instruction->opcode == IR_CALL && !with_callee);
    for (uint32_t i = 0; i < count; i++) {
        if (instruction->operands[i].is_constant) {
            keep_constant(keeper, instruction->operands[i].index);
        }
    }
}

static void keep_named_by(Keeper *keeper, const IrFunction *function, bool with_callees) {
    for (uint32_t i = 0; i < function->instruction_count; i++) {
        keep_operands(keeper, &function->instructions[i], with_callees);
    }
}

// A hint's memory may hold any function whose address is taken.
static void keep_addressed(Keeper *keeper) {
    const IrModule *module = keeper->module;
    for (uint32_t i = 0; i < module->function_count; i++) {
        keep_named_by(keeper, &module->functions[i], false);
    }
    for (uint32_t i = 0; i < module->global_count; i++) {
        if (module->globals[i].initializer != IR_NONE) {
            keep_constant(keeper, module->globals[i].initializer);
        }
    }
    for (uint32_t i = 0; i < module->constant_count; i++) {
        const IrConstant *constant = &module->constants[i];
        for (uint64_t k = 0; constant->kind == IR_CONSTANT_AGGREGATE && k < constant->type->count;
             k++) {
            keep_constant(keeper, constant->elements[k]);
        }
        if (constant->kind == IR_CONSTANT_EXPRESSION) {
            keep_operands(keeper, constant->expression, true);
        }
    }
}

static bool keep_functions(HostCalls *host, Arena *arena) {
    const IrModule *module = &host->module;
    Keeper keeper = {module, ARENA_NEW(arena, bool, module->function_count),
                     ARENA_NEW(arena, uint32_t, module->function_count), 0};
    if (!keeper.is_kept || !keeper.waiting) {
        return false;
    }
    bool runs_code = false;
    for (size_t i = 0; i < host->calls.count; i++) {
        const IrFunction *hint = host->calls.items[i].function;
        runs_code = runs_code || hint || strcmp(host->calls.items[i].name, PRINT_BY_CALL) == 0;
        if (hint && !keeper.is_kept[hint - module->functions]) {
            keeper.is_kept[hint - module->functions] = true;
            keeper.waiting[keeper.count++] = (uint32_t)(hint - module->functions);
        }
    }
    if (runs_code) {
        keep_addressed(&keeper);
    }
    while (keeper.count) {
        keep_named_by(&keeper, &module->functions[keeper.waiting[--keeper.count]], true);
    }
    host->is_kept = keeper.is_kept;
    return true;
}

// Every call is made by an instruction, and so is each call on the way to it.
static bool keep_sites(HostCalls *host, const Execution *execution, Arena *arena) {
    uint32_t *numbers = ARENA_NEW(arena, uint32_t, execution->sites.count);
    size_t count = 0;
    for (size_t i = 0; numbers && i < host->calls.count; i++) {
        for (uint32_t site = host->calls.items[i].site; site != IR_NONE && !numbers[site];
             site = execution->sites.items[site].caller) {
            numbers[site] = 1;
            count++;
        }
    }
    if (!numbers || !(host->sites.items = ARENA_NEW(arena, Site, count))) {
        return false;
    }
    for (size_t i = 0; i < execution->sites.count; i++) {
        Site site = execution->sites.items[i];
        if (numbers[i]) {
            numbers[i] = (uint32_t)host->sites.count;
            site.caller = site.caller == IR_NONE ? IR_NONE : numbers[site.caller];
            host->sites.items[host->sites.count++] = site;
        }
    }
    for (size_t i = 0; i < host->calls.count; i++) {
        host->calls.items[i].site = numbers[host->calls.items[i].site];
    }
    return true;
}

bool describe_host_calls(HostCalls *host, const PlanSource *source, Arena *arena) {
    const Execution *execution = source->execution;
    size_t count = execution->host_calls.count;
    if (!count) {
        return true;
    }
    *host = (HostCalls){.calls = {ARENA_NEW(arena, HostCall, count), count, count},
                        .module = *execution->job.module,
                        .limits = execution->job.limits,
                        .has_lookups = execution->job.has_lookups};
    for (size_t i = 0; host->calls.items && i < count; i++) {
        host->calls.items[i] = *execution->host_calls.items[i];
    }
    if (!host->calls.items || !keep_functions(host, arena) || !keep_sites(host, execution, arena)) {
        return diag_out_of_memory(source->numbers->diag);
    }
    return true;
}
