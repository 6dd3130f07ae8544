#include "plan/format/module_check.h"

// The interpreter recurses through constants.
enum { MOST_CONSTANT_HEIGHT = 2048 };

typedef struct {
    const IrFunction *function;
    bool *is_reached; // by block
    bool *is_defined; // by register: as a parameter, or in a block that is reached
    uint32_t *stack;
} Body;

static bool is_terminator(const IrInstruction *instruction) {
    return instruction->opcode >= IR_JUMP && instruction->opcode != IR_UNSUPPORTED;
}

static bool check_result(const IrFunction *function, const IrInstruction *instruction) {
    if (instruction->opcode == IR_RETURN && instruction->operand_count &&
        !same_leaves(instruction->operands[0].type, function->result)) {
        return false;
    }
    if (instruction->result == IR_NONE) {
        return !instruction->type->leaves;
    }
    return instruction->result < function->register_count &&
           same_leaves(function->register_types[instruction->result], instruction->type);
}

// Phis come first, but not in the entry, and a terminator last. Nothing goes to the entry.
static bool check_block(const IrFunction *function, uint32_t index) {
    IrBlock block = function->blocks[index];
    bool is_valid =
        block.count && (uint64_t)block.first + block.count <= function->instruction_count;
    bool may_be_phi = index > 0;
    for (uint32_t i = 0; is_valid && i < block.count; i++) {
        const IrInstruction *instruction = &function->instructions[block.first + i];
        bool is_phi = instruction->opcode == IR_PHI;
        is_valid =
            instruction_check(instruction) && check_result(function, instruction) &&
            (!is_phi || may_be_phi) &&
            (i + 1 < block.count ? !is_terminator(instruction) : instruction->opcode >= IR_JUMP);
        may_be_phi = may_be_phi && is_phi;
        for (uint32_t k = 0; k < instruction->block_count; k++) {
            uint32_t other = instruction->blocks[k];
            is_valid = is_valid && other < function->block_count && (other || is_phi);
        }
    }
    return is_valid;
}

static bool phis_expect(const IrFunction *function, uint32_t block, uint32_t predecessor) {
    bool is_expected = true;
    for (const IrInstruction *phi = &function->instructions[function->blocks[block].first];
         is_expected && phi->opcode == IR_PHI; phi++) {
        is_expected = false;
        for (uint32_t i = 0; i < phi->block_count; i++) {
            is_expected = is_expected || phi->blocks[i] == predecessor;
        }
    }
    return is_expected;
}

static bool define_results(Body *body, IrBlock block) {
    for (uint32_t i = 0; i < block.count; i++) {
        uint32_t result = body->function->instructions[block.first + i].result;
        if (result != IR_NONE && body->is_defined[result]) {
            return false;
        }
        if (result != IR_NONE) {
            body->is_defined[result] = true;
        }
    }
    return true;
}

static bool walk_blocks(Body *body) {
    const IrFunction *function = body->function;
    bool is_valid = body->is_reached[0] = true;
    for (uint32_t depth = 1; is_valid && depth;) {
        uint32_t block = body->stack[--depth];
        const IrInstruction *last = block_terminator(function, block);
        is_valid = define_results(body, function->blocks[block]);
        for (uint32_t i = 0; i < last->block_count; i++) {
            uint32_t next = last->blocks[i];
            is_valid = is_valid && phis_expect(function, next, block);
            if (!body->is_reached[next]) {
                body->is_reached[next] = true;
                body->stack[depth++] = next;
            }
        }
    }
    return is_valid;
}

// A register that is read too early holds zeros, but one that is never defined has no slot.
static bool check_uses(const Body *body, const IrInstruction *instruction) {
    bool is_valid = true;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        IrOperand operand = instruction->operands[i];
        is_valid = is_valid &&
                   (operand.is_constant || body->is_defined[operand.index] ||
                    (instruction->opcode == IR_PHI && !body->is_reached[instruction->blocks[i]]));
    }
    return is_valid;
}

static bool check_body(Body *body) {
    const IrFunction *function = body->function;
    bool is_valid = function->parameter_count <= function->register_count;
    for (uint32_t i = 0; is_valid && i < function->parameter_count; i++) {
        body->is_defined[i] = true;
        is_valid = same_leaves(function->parameters[i].type, function->register_types[i]);
    }
    for (uint32_t i = 0; is_valid && i < function->block_count; i++) {
        is_valid = check_block(function, i);
    }
    is_valid = is_valid && walk_blocks(body);
    for (uint32_t i = 0; is_valid && i < function->block_count; i++) {
        IrBlock block = function->blocks[i];
        for (uint32_t k = 0; is_valid && body->is_reached[i] && k < block.count; k++) {
            is_valid = check_uses(body, &function->instructions[block.first + k]);
        }
    }
    return is_valid;
}

static bool check_function(const IrFunction *function, Diag *diag) {
    Body body = {function, calloc(function->block_count, sizeof(bool)),
                 calloc((size_t)function->register_count + 1, sizeof(bool)),
                 calloc(function->block_count, sizeof(uint32_t))};
    bool is_valid = body.is_reached && body.is_defined && body.stack ? check_body(&body)
                                                                     : diag_out_of_memory(diag);
    free(body.is_reached);
    free(body.is_defined);
    free(body.stack);
    return is_valid;
}

static void rise_above(uint32_t *heights, uint32_t constant, uint32_t part) {
    heights[constant] = heights[part] < heights[constant] ? heights[constant] : heights[part] + 1;
}

static bool check_aggregate(const IrModule *module, uint32_t index, uint32_t *heights) {
    const IrConstant *constant = &module->constants[index];
    const IrType *type = constant->type;
    bool is_valid = type->element || type->kind == IR_TYPE_STRUCT;
    for (uint64_t i = 0; is_valid && i < type->count; i++) {
        uint32_t element = constant->elements[i];
        is_valid = element < index && same_leaves(module->constants[element].type,
                                                  type->element ? type->element : type->members[i]);
        rise_above(heights, index, is_valid ? element : index);
    }
    return is_valid;
}

static bool check_expression(const IrConstant *constant, uint32_t index, uint32_t *heights) {
    const IrInstruction *expression = constant->expression;
    bool is_valid = (expression->opcode < IR_ALLOCA || expression->opcode == IR_UNSUPPORTED) &&
                    instruction_check(expression) && same_leaves(expression->type, constant->type);
    for (uint32_t i = 0; i < expression->operand_count; i++) {
        const IrType *type = expression->operands[i].type;
        rise_above(heights, index, expression->operands[i].index);
        is_valid = is_valid && type->leaves <= MAX_LEAVES;
    }
    return is_valid;
}

static bool check_constant(const IrModule *module, uint32_t index, uint32_t *heights) {
    const IrConstant *constant = &module->constants[index];
    const IrType *type = constant->type;
    switch (constant->kind) {
    case IR_CONSTANT_NUMBER:
        return lane_of(type) == type;
    case IR_CONSTANT_DATA:
        return type->element && lane_of(type->element) == type->element &&
               type->count <= type->store_size / type->element->size;
    case IR_CONSTANT_AGGREGATE:
        return check_aggregate(module, index, heights);
    case IR_CONSTANT_GLOBAL:
        return type->kind == IR_TYPE_POINTER && constant->index < module->global_count;
    case IR_CONSTANT_FUNCTION:
        return type->kind == IR_TYPE_POINTER && constant->index < module->function_count;
    case IR_CONSTANT_EXPRESSION:
        return check_expression(constant, index, heights);
    default:
        return true;
    }
}

bool module_check(const IrModule *module, Diag *diag) {
    uint32_t *heights = calloc((size_t)module->constant_count + 1, sizeof *heights);
    bool is_valid = (heights || diag_out_of_memory(diag)) &&
                    (uint64_t)module->global_count + module->function_count < MAX_ALLOCATIONS / 2;
    for (uint32_t i = 0; is_valid && heights && i < module->constant_count; i++) {
        is_valid = check_constant(module, i, heights) && heights[i] <= MOST_CONSTANT_HEIGHT;
    }
    free(heights);
    for (uint32_t i = 0; is_valid && i < module->global_count; i++) {
        const IrGlobal *global = &module->globals[i];
        is_valid = global->initializer == IR_NONE ||
                   (global->initializer < module->constant_count &&
                    same_leaves(global->type, module->constants[global->initializer].type));
    }
    for (uint32_t i = 0; is_valid && i < module->function_count; i++) {
        is_valid = !module->functions[i].block_count || check_function(&module->functions[i], diag);
    }
    return is_valid;
}
