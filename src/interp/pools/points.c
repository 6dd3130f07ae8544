// Which registers a thread holds at a point: those that may be read again, and its variables.
#include "interp/pools/state.h"

// A parameter, or a register from outside the loops that is live in one.
static bool is_held_for_long(const Machine *machine, const Flow *flow, uint32_t index) {
    const IrFunction *function = flow->function;
    const uint64_t *live_in = machine->pools->live_in[function - machine->module->functions];
    const IrType *type = function->register_types[index];
    bool is_long = index < function->parameter_count;
    for (uint32_t i = 0; !is_long && i < flow->loop_count; i++) {
        is_long = liveness_has(live_in + flow->loops[i].first * liveness_words(flow), index);
    }
    return is_long && flow->registers[index].loop == IR_NONE && type->kind != IR_TYPE_FIELD &&
           !type->element && type->bits && type->bits <= 8 * CELL_BYTES;
}

static void list_registers(Machine *machine, Point *point, const uint64_t *live) {
    const IrFunction *function = point->flow->function;
    VEC(HeldRegister) held = {0};
    for (uint32_t i = 0; i < function->register_count; i++) {
        const IrInstruction *definition = point->flow->registers[i].definition;
        bool is_defined = point->flow->blocks[point->position] || definition < point->instruction;
        bool is_variable = instruction_is_variable(function, definition) && is_defined;
        bool is_owned = i < function->parameter_count && function->parameters[i].byval;
        if (is_variable || is_owned || liveness_has(live, i)) {
            bool is_invariant = is_variable || is_held_for_long(machine, point->flow, i);
            MACHINE_PUSH(machine, &held,
                         (HeldRegister){i, is_variable, is_invariant, liveness_has(live, i)});
            point->leaf_count += is_invariant ? 0 : function->register_types[i]->leaves;
        }
    }
    machine_spend(machine, function->register_count);
    point->registers =
        arena_copy(&machine->pools->arena, held.items, held.count, sizeof *held.items);
    point->register_count = machine_got_memory(machine, point->registers) ? held.count : 0;
    VEC_FREE(&held);
}

Point point_before(Machine *machine, const IrInstruction *instruction, bool skips_result) {
    Pools *pools = machine->pools;
    const Frame *frame = machine_frame(machine);
    const Flow *flow = frame->flow;
    KnownPoint key = {
        instruction, skips_result, {instruction, NULL, flow, frame->position, 0, NULL, 0}};
    const KnownPoint *known = INTERN_FIND(&pools->points, &key, instruction, skips_result);
    if (known) {
        return known->point;
    }
    const uint64_t **live_in = &pools->live_in[flow->function - machine->module->functions];
    *live_in = *live_in
                   ? *live_in
                   : liveness_analyse(machine->module, flow, &pools->arena, &machine->budget.steps);
    uint64_t *live = *live_in ? malloc(liveness_words(flow) * sizeof *live) : NULL;
    if (!machine_got_memory(machine, live)) {
        return key.point;
    }
    liveness_before(machine->module, flow, *live_in, frame->position, instruction, live);
    if (skips_result && instruction[-1].result != IR_NONE) {
        liveness_remove(live, instruction[-1].result);
    }
    list_registers(machine, &key.point, live);
    free(live);
    machine_got_memory(machine, INTERN(&pools->points, &key, instruction, skips_result));
    return key.point;
}

const IrInstruction *point_landmark(Point point) {
    const IrInstruction *last =
        block_terminator(point.flow->function, point.flow->blocks[point.position]);
    const IrInstruction *at = point.instruction - (point.callee != NULL);
    while (!at->place.line && at < last) {
        at++;
    }
    return at;
}
