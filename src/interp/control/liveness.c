#include "interp/control/liveness.h"

#include <string.h>

static void add_use(uint64_t *set, IrOperand operand) {
    if (!operand.is_constant) {
        set[operand.index / 64] |= (uint64_t)1 << operand.index % 64;
    }
}

static const IrInstruction *first_instruction(const Flow *flow, uint32_t block) {
    return &flow->function->instructions[flow->function->blocks[block].first];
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

// A phi reads its operand at the end of the block that it comes from.
void liveness_before(const IrModule *scopes, const Flow *flow, const uint64_t *at_starts,
                     uint32_t position, const IrInstruction *instruction, uint64_t *set) {
    size_t words = liveness_words(flow);
    uint32_t block = flow->blocks[position];
    const IrInstruction *last = block_terminator(flow->function, block);
    memset(set, 0, words * sizeof *set);
    for (uint32_t i = 0; i < last->block_count; i++) {
        const uint64_t *next = at_starts + flow->positions[last->blocks[i]] * words;
        for (size_t k = 0; k < words; k++) {
            set[k] |= next[k];
        }
        for (const IrInstruction *phi = first_instruction(flow, last->blocks[i]);
             phi->opcode == IR_PHI; phi++) {
            add_use(set, flow_incoming(flow, phi, block));
        }
    }
    for (const IrInstruction *at = last + 1; at != instruction;) {
        at--;
        bool starts = false;
        uint32_t variable = scopes ? marked_variable(scopes, flow, at, &starts) : IR_NONE;
        uint32_t defined = variable != IR_NONE && starts ? variable : at->result;
        if (defined != IR_NONE) {
            liveness_remove(set, defined);
        }
        for (uint32_t i = 0; variable == IR_NONE && at->opcode != IR_PHI && i < at->operand_count;
             i++) {
            add_use(set, at->operands[i]);
        }
    }
}

const uint64_t *liveness_analyse(const IrModule *scopes, const Flow *flow, Arena *arena,
                                 uint64_t *steps) {
    size_t words = liveness_words(flow);
    uint64_t *at_starts = ARENA_NEW(arena, uint64_t, (flow->count + 1) * words);
    for (bool has_changed = at_starts != NULL; has_changed;) {
        uint64_t *set = at_starts + flow->count * words;
        has_changed = false;
        *steps += flow->count * words + flow->function->instruction_count;
        for (uint32_t position = flow->count; position-- > 0;) {
            liveness_before(scopes, flow, at_starts, position,
                            first_instruction(flow, flow->blocks[position]), set);
            has_changed |= memcmp(at_starts + position * words, set, words * sizeof *set) != 0;
            memcpy(at_starts + position * words, set, words * sizeof *set);
        }
    }
    return at_starts;
}
