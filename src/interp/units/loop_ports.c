// What one round of a loop hands to the next, and what it takes from before the loop. Nothing else
// in a frame's registers matters at the start of a round: a loop with one entry sets whatever it
// defines before anything reads it again.
#include <string.h>

#include "interp/units/recording.h"

typedef struct {
    const IrModule *module;
    const Flow *flow;
    const FlowLoop *loop;
    bool *is_inside;  // by block: of the loop, or doomed and reached from it
    bool *is_settled; // by register: set inside, or listed
    LoopPorts *ports;
} Search;

static bool add_doomed_blocks(Search *search) {
    const Flow *flow = search->flow;
    VEC(uint32_t) blocks = {0};
    bool done = true;
    for (uint32_t position = search->loop->first; done && position <= search->loop->last;
         position++) {
        search->is_inside[flow->blocks[position]] = true;
        done = VEC_PUSH(&blocks, flow->blocks[position]);
    }
    while (done && blocks.count) {
        const IrInstruction *end = block_terminator(flow->function, blocks.items[--blocks.count]);
        for (uint32_t i = 0; done && i < end->block_count; i++) {
            uint32_t next = end->blocks[i];
            if (flow->positions[next] < flow->doomed_count && !search->is_inside[next]) {
                search->is_inside[next] = true;
                done = VEC_PUSH(&blocks, next);
            }
        }
    }
    VEC_FREE(&blocks);
    return done;
}

static bool has_one_entry(const Flow *flow, const FlowLoop *loop) {
    for (uint32_t position = 0; position < flow->count; position++) {
        const IrInstruction *end = block_terminator(flow->function, flow->blocks[position]);
        for (uint32_t i = 0; !loop_contains(loop, position) && i < end->block_count; i++) {
            uint32_t target = flow->positions[end->blocks[i]];
            if (loop_contains(loop, target) && target != loop->first) {
                return false;
            }
        }
    }
    return true;
}

// Such an instruction works on the frame's stack or its further arguments, which stay behind.
static bool needs_frame(const IrModule *module, const IrInstruction *instruction) {
    if (instruction->opcode != IR_CALL) {
        return instruction->opcode == IR_ALLOCA;
    }
    const IrFunction *callee = ir_direct_callee(module, instruction);
    const char *name = callee ? callee->name : "";
    return strncmp(name, "llvm.stack", strlen("llvm.stack")) == 0 ||
           strncmp(name, "llvm.va_start", strlen("llvm.va_start")) == 0;
}

static bool note_definition(Search *search, const IrInstruction *instruction) {
    if (instruction->result != IR_NONE) {
        search->is_settled[instruction->result] = true;
    }
    return !needs_frame(search->module, instruction);
}

static bool note_operands(Search *search, const IrInstruction *instruction) {
    bool done = true;
    for (uint32_t i = 0; done && i < instruction->operand_count; i++) {
        IrOperand operand = instruction->operands[i];
        if (!operand.is_constant && !search->is_settled[operand.index] &&
            (instruction->opcode != IR_PHI || search->is_inside[instruction->blocks[i]])) {
            search->is_settled[operand.index] = true;
            done = VEC_PUSH(&search->ports->registers, operand);
        }
    }
    return done;
}

static bool for_each_instruction(Search *search, bool (*visit)(Search *, const IrInstruction *)) {
    const IrFunction *function = search->flow->function;
    bool done = true;
    for (uint32_t block = 0; block < function->block_count; block++) {
        for (uint32_t i = 0; done && search->is_inside[block] && i < function->blocks[block].count;
             i++) {
            done = visit(search, &function->instructions[function->blocks[block].first + i]);
        }
    }
    return done;
}

static bool list_phis(LoopPorts *ports, const Flow *flow, const FlowLoop *loop) {
    const IrFunction *function = flow->function;
    const IrInstruction *phi =
        &function->instructions[function->blocks[flow->blocks[loop->first]].first];
    bool done = true;
    for (; done && phi->opcode == IR_PHI; phi++, ports->phi_count++) {
        done = VEC_PUSH(&ports->registers, (IrOperand){.type = phi->type, .index = phi->result});
    }
    return done;
}

bool loop_ports_find(LoopPorts *ports, const IrModule *module, const Flow *flow,
                     const FlowLoop *loop) {
    Search search = {.module = module,
                     .flow = flow,
                     .loop = loop,
                     .is_inside = calloc(flow->function->block_count, sizeof(bool)),
                     .is_settled = calloc(flow->function->register_count + 1, sizeof(bool)),
                     .ports = ports};
    bool done = search.is_inside && search.is_settled && loop->first >= flow->doomed_count &&
                has_one_entry(flow, loop) && add_doomed_blocks(&search) &&
                list_phis(ports, flow, loop) && for_each_instruction(&search, note_definition) &&
                for_each_instruction(&search, note_operands);
    free(search.is_inside);
    free(search.is_settled);
    for (size_t i = 0; done && i < ports->registers.count; i++) {
        done = !ports->registers.items[i].type->unsupported;
    }
    return done;
}

void loop_ports_get(Machine *machine, const LoopPorts *ports, size_t count, ValueList *values) {
    const FlowRegister *registers = machine_frame(machine)->flow->registers;
    for (size_t i = 0; i < count; i++) {
        IrOperand operand = ports->registers.items[i];
        const Value *leaves = i < ports->phi_count
                                  ? machine_slots(machine, registers[operand.index].staging)
                                  : machine_operand(machine, operand);
        for (uint64_t k = 0; k < operand.type->leaves; k++) {
            MACHINE_PUSH(machine, values, leaves[k]);
        }
    }
}

void loop_ports_set(Machine *machine, const LoopPorts *ports, size_t count, const Value *values) {
    const FlowRegister *registers = machine_frame(machine)->flow->registers;
    for (size_t i = 0; i < count; i++) {
        IrOperand operand = ports->registers.items[i];
        FlowRegister target = registers[operand.index];
        bool is_phi = i < ports->phi_count;
        for (uint64_t k = 0; k < operand.type->leaves; k++, values++) {
            machine_slots(machine, is_phi ? target.staging : target.slot)[k] = *values;
            if (!is_phi && target.kept != IR_NONE) {
                machine_slots(machine, target.kept)[k] = *values;
            }
        }
    }
}
