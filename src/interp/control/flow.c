// Gives the registers their slots.
#include "interp/control/flow.h"

#include <stdlib.h>

#include "support/sort.h"

// Stops counting past the limit, which flow_analyse then reports.
static uint32_t take_slots(Flow *flow, const IrType *type) {
    uint32_t first = flow->slot_count;
    if (type->leaves <= MAX_LEAVES && flow->slot_count <= MAX_LEAVES) {
        flow->slot_count += (uint32_t)type->leaves;
    }
    return first;
}

static bool needs_staging(const IrInstruction *instruction) {
    return instruction->opcode == IR_PHI ||
           (instruction->opcode == IR_CALL &&
            !instruction->operands[instruction->operand_count - 1].is_constant);
}

static void define_register(Flow *flow, const IrInstruction *instruction, uint32_t position) {
    if (instruction->result != IR_NONE) {
        flow->registers[instruction->result] = (FlowRegister){
            .definition = instruction,
            .slot = take_slots(flow, instruction->type),
            .staging = needs_staging(instruction) ? take_slots(flow, instruction->type) : IR_NONE,
            .kept = IR_NONE,
            .loop = flow->loop_at[position]};
    }
}

static void note_uses(Flow *flow, const IrInstruction *instruction, uint32_t position) {
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        IrOperand operand = instruction->operands[i];
        // A phi reads its operand at the end of the block that it comes from.
        uint32_t reader =
            instruction->opcode == IR_PHI ? flow->positions[instruction->blocks[i]] : position;
        if (operand.is_constant || reader == IR_NONE) {
            continue;
        }
        FlowRegister *used = &flow->registers[operand.index];
        used->is_used = true;
        if (used->loop != IR_NONE && used->kept == IR_NONE &&
            !loop_contains(&flow->loops[used->loop], reader)) {
            used->kept = take_slots(flow, operand.type);
            take_slots(flow, operand.type); // for the copy as one thread sees it
        }
    }
}

static void visit_instructions(Flow *flow, void (*visit)(Flow *, const IrInstruction *, uint32_t)) {
    for (uint32_t position = 0; position < flow->count; position++) {
        IrBlock block = flow->function->blocks[flow->blocks[position]];
        for (uint32_t i = 0; i < block.count; i++) {
            visit(flow, &flow->function->instructions[block.first + i], position);
        }
    }
}

static bool sort_edges(Flow *flow, Arena *arena) {
    enum { FEW_EDGES = 8 };
    for (uint32_t i = 0; i < flow->function->register_count; i++) {
        const IrInstruction *phi = flow->registers[i].definition;
        if (!phi || phi->opcode != IR_PHI || phi->block_count <= FEW_EDGES) {
            continue;
        }
        uint64_t *edges = ARENA_NEW(arena, uint64_t, phi->block_count);
        if (!edges) {
            return false;
        }
        for (uint32_t edge = 0; edge < phi->block_count; edge++) {
            edges[edge] = (uint64_t)phi->blocks[edge] << 32 | edge;
        }
        qsort(edges, phi->block_count, sizeof *edges, compare_u64);
        flow->registers[i].edges = edges;
    }
    return true;
}

IrOperand flow_incoming(const Flow *flow, const IrInstruction *phi, uint32_t block) {
    const uint64_t *edges = flow->registers[phi->result].edges;
    uint32_t low = 0;
    if (!edges) {
        while (phi->blocks[low] != block) {
            low++;
        }
        return phi->operands[low];
    }
    for (uint32_t high = phi->block_count - 1; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (edges[middle] >> 32 < block) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return phi->operands[(uint32_t)edges[low]];
}

static bool add_decisions(Flow *flow, Arena *arena) {
    Bound *bounds = flow->recursion = ARENA_NEW(arena, Bound, 1 + (size_t)flow->loop_count);
    LoopChoice *choices = ARENA_NEW(arena, LoopChoice, 1 + (size_t)flow->loop_count);
    flow->cursors = ARENA_NEW(arena, CursorNotes, 1);
    for (uint32_t i = 0; bounds && choices && i < flow->loop_count; i++) {
        flow->loops[i].bound = &bounds[1 + i];
        flow->loops[i].choice = &choices[i];
    }
    return bounds && choices && flow->cursors;
}

const Flow *flow_analyse(const IrFunction *function, Arena *arena, Diag *diag) {
    Flow *flow = ARENA_NEW(arena, Flow, 1);
    FlowRegister *registers = ARENA_NEW(arena, FlowRegister, function->register_count);
    if (!flow || !registers) {
        diag_out_of_memory(diag);
        return NULL;
    }
    *flow = (Flow){.function = function, .registers = registers};
    if (!flow_order_blocks(flow, arena, diag)) {
        return NULL;
    }
    bool fits = function->result->leaves <= MAX_LEAVES;
    for (uint32_t i = 0; i < function->register_count; i++) {
        bool is_parameter = i < function->parameter_count;
        uint32_t slot = is_parameter ? take_slots(flow, function->parameters[i].type) : 0;
        registers[i] = (FlowRegister){NULL, slot, IR_NONE, IR_NONE, IR_NONE, false, NULL};
        fits = fits && function->register_types[i]->leaves <= MAX_LEAVES;
    }
    flow->result_slot = take_slots(flow, function->result);
    visit_instructions(flow, define_register);
    visit_instructions(flow, note_uses);
    if (!fits || flow->slot_count > MAX_LEAVES) {
        diag_report(diag, ASSIGNER_UNSUPPORTED, function->place,
                    "the registers of '%s' hold more than %d values, which is the limit",
                    function->source_name, MAX_LEAVES);
        return NULL;
    }
    if (!sort_edges(flow, arena) || !add_decisions(flow, arena)) {
        diag_out_of_memory(diag);
        return NULL;
    }
    return flow;
}
