// Which registers a thread holds at a point: those that may be read again, and its variables.
#include "interp/pools/state.h"

enum { SET_BITS = 64 };

static size_t set_words(const IrFunction *function) {
    return function->register_count / SET_BITS + 1;
}

static bool set_has(const uint64_t *set, uint32_t index) {
    return set[index / SET_BITS] >> index % SET_BITS & 1;
}

static void set_put(uint64_t *set, uint32_t index, bool is_member) {
    uint64_t bit = (uint64_t)1 << index % SET_BITS;
    set[index / SET_BITS] = is_member ? set[index / SET_BITS] | bit : set[index / SET_BITS] & ~bit;
}

bool instruction_is_variable(const IrFunction *function, const IrInstruction *instruction) {
    return instruction && instruction->opcode == IR_ALLOCA && instruction->result != IR_NONE &&
           instruction->operands[0].is_constant &&
           (size_t)(instruction - function->instructions) - function->blocks[0].first <
               function->blocks[0].count;
}

uint32_t marked_variable(const IrModule *module, const Flow *flow, const IrInstruction *instruction,
                         bool *starts) {
    const IrFunction *callee = instruction->opcode == IR_CALL && instruction->operand_count == 2
                                   ? ir_direct_callee(module, instruction)
                                   : NULL;
    if (!callee || callee->block_count || instruction->operands[0].is_constant) {
        return IR_NONE;
    }
    uint32_t index = instruction->operands[0].index;
    *starts = strcmp(callee->name, "__assigner_scope_start") == 0;
    return (*starts || strcmp(callee->name, "__assigner_scope_end") == 0) &&
                   instruction_is_variable(flow->function, flow->registers[index].definition)
               ? index
               : IR_NONE;
}

// A variable counts as live while its contents are: the start of its scope clears those.
static void step_back(const IrModule *module, const Flow *flow, const IrInstruction *instruction,
                      uint64_t *live) {
    bool starts = false;
    uint32_t variable = marked_variable(module, flow, instruction, &starts);
    if (variable != IR_NONE) {
        set_put(live, variable, !starts && set_has(live, variable));
        return;
    }
    if (instruction->result != IR_NONE) {
        set_put(live, instruction->result, false);
    }
    for (uint32_t i = 0; instruction->opcode != IR_PHI && i < instruction->operand_count; i++) {
        if (!instruction->operands[i].is_constant) {
            set_put(live, instruction->operands[i].index, true);
        }
    }
}

static bool gather_live_out(const Flow *flow, uint32_t position, const uint64_t *live_in,
                            uint64_t *live) {
    const IrFunction *function = flow->function;
    const IrInstruction *last = block_terminator(function, flow->blocks[position]);
    size_t words = set_words(function);
    bool has_grown = false;
    for (uint32_t i = 0; i < last->block_count; i++) {
        const uint64_t *next = live_in + flow->positions[last->blocks[i]] * words;
        for (size_t k = 0; k < words; k++) {
            has_grown |= (next[k] & ~live[k]) != 0;
            live[k] |= next[k];
        }
        const IrInstruction *phi = &function->instructions[function->blocks[last->blocks[i]].first];
        for (; phi->opcode == IR_PHI; phi++) {
            IrOperand incoming = flow_incoming(flow, phi, flow->blocks[position]);
            if (!incoming.is_constant) {
                set_put(live, incoming.index, true);
            }
        }
    }
    return has_grown;
}

static uint64_t *find_live_out(Machine *machine, const Flow *flow) {
    const IrFunction *function = flow->function;
    size_t words = set_words(function);
    machine_spend(machine, flow->count * words);
    if (!diag_ok(machine->diag)) {
        return NULL;
    }
    uint64_t *live_out = ARENA_NEW(&machine->pools->arena, uint64_t, flow->count *words);
    uint64_t *live_in = calloc(flow->count * words, sizeof *live_in);
    bool has_grown = machine_got_memory(machine, live_out && live_in);
    for (bool is_first = true; has_grown && diag_ok(machine->diag); is_first = false) {
        has_grown = is_first;
        for (uint32_t position = flow->count; position-- > 0;) {
            IrBlock block = function->blocks[flow->blocks[position]];
            uint64_t *live = live_in + position * words;
            has_grown |= gather_live_out(flow, position, live_in, live_out + position * words);
            memcpy(live, live_out + position * words, words * sizeof *live);
            for (uint32_t i = block.count; i-- > 0;) {
                step_back(machine->module, flow, &function->instructions[block.first + i], live);
            }
            machine_spend(machine, block.count + words);
        }
    }
    free(live_in);
    return live_out;
}

// A parameter, or a register from outside the loops that is live in one.
static bool is_held_for_long(const Machine *machine, const Flow *flow, uint32_t index) {
    const IrFunction *function = flow->function;
    const uint64_t *live_out = machine->pools->live_out[function - machine->module->functions];
    const IrType *type = function->register_types[index];
    bool is_long = index < function->parameter_count;
    for (uint32_t i = 0; !is_long && i < flow->loop_count; i++) {
        is_long = set_has(live_out + flow->loops[i].first * set_words(function), index);
    }
    return is_long && flow->registers[index].loop == IR_NONE && type->kind != IR_TYPE_FIELD &&
           !type->element && type->bits && type->bits <= 8 * CELL_BYTES && !getenv("NOINV");
}

static void list_registers(Machine *machine, Point *point, const uint64_t *live) {
    const IrFunction *function = point->flow->function;
    VEC(HeldRegister) held = {0};
    for (uint32_t i = 0; i < function->register_count; i++) {
        const IrInstruction *definition = point->flow->registers[i].definition;
        bool is_defined = point->flow->blocks[point->position] || definition < point->instruction;
        bool is_variable = instruction_is_variable(function, definition) && is_defined;
        bool is_owned = i < function->parameter_count && function->parameters[i].byval;
        if (is_variable || is_owned || set_has(live, i)) {
            bool is_invariant = is_variable || is_held_for_long(machine, point->flow, i);
            MACHINE_PUSH(machine, &held,
                         (HeldRegister){i, is_variable, is_invariant, set_has(live, i)});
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
    uint64_t **live_out = &pools->live_out[flow->function - machine->module->functions];
    *live_out = *live_out ? *live_out : find_live_out(machine, flow);
    size_t words = set_words(flow->function);
    uint64_t *live = *live_out ? malloc(words * sizeof *live) : NULL;
    if (!machine_got_memory(machine, live)) {
        return key.point;
    }
    memcpy(live, *live_out + frame->position * words, words * sizeof *live);
    const IrInstruction *at = block_terminator(flow->function, flow->blocks[frame->position]) + 1;
    while (at-- > instruction) {
        step_back(machine->module, flow, at, live);
    }
    if (skips_result && instruction[-1].result != IR_NONE) {
        set_put(live, instruction[-1].result, false);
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
