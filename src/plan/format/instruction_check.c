#include "plan/format/module_check.h"

const IrType *lane_of(const IrType *type) {
    const IrType *lane = type->kind == IR_TYPE_VECTOR ? type->element : type;
    return lane->kind >= IR_TYPE_INTEGER && lane->kind <= IR_TYPE_FLOAT ? lane : NULL;
}

// Aggregates from the program and from the run-time library may be laid out differently.
bool same_leaves(const IrType *a, const IrType *b) {
    const IrType *first = lane_of(a);
    const IrType *second = lane_of(b);
    return a->leaves == b->leaves && a->kind == b->kind &&
           (first && second ? first->kind == second->kind && first->bits == second->bits
                            : first == second);
}

static bool is_scalar(const IrType *type, IrTypeKind kind) {
    return type->kind == kind;
}

static bool has_lanes(const IrType *type, uint64_t count) {
    return lane_of(type) && type->leaves == count;
}

// Or a scalar, which then applies to every lane.
static bool spans_lanes(const IrType *type, uint64_t count) {
    return has_lanes(type, type->kind == IR_TYPE_VECTOR ? count : 1);
}

static bool is_condition(const IrType *type, uint64_t lanes) {
    return spans_lanes(type, lanes) && lane_of(type)->bits == 1;
}

static bool check_lanewise(const IrInstruction *instruction) {
    const IrType *type = instruction->type;
    bool is_valid = lane_of(type) != NULL;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const IrType *operand = instruction->operands[i].type;
        is_valid = is_valid && spans_lanes(operand, type->leaves) &&
                   (instruction->opcode >= IR_ICMP || same_leaves(operand, type));
    }
    if (!is_valid || instruction->opcode == IR_GETELEMENTPTR) {
        return is_valid && instruction->operand_count && lane_of(type)->kind == IR_TYPE_POINTER;
    }
    if (instruction->opcode == IR_ICMP) {
        return instruction->operand_count == 2 && lane_of(type)->bits == 1 &&
               same_leaves(instruction->operands[0].type, instruction->operands[1].type);
    }
    return instruction->operand_count == (instruction->opcode < IR_ICMP ? 2 : 1) &&
           (instruction->opcode != IR_ITOGF || lane_of(type)->kind == IR_TYPE_FIELD) &&
           (instruction->opcode != IR_INTTOPTR || lane_of(type)->kind == IR_TYPE_POINTER);
}

static bool check_shuffle(const IrInstruction *instruction) {
    const IrType *source = instruction->operands[0].type;
    bool is_valid = source->kind == IR_TYPE_VECTOR && instruction->type->kind == IR_TYPE_VECTOR &&
                    same_leaves(source, instruction->operands[1].type) && lane_of(source) &&
                    same_leaves(source->element, instruction->type->element);
    for (uint64_t i = 0; is_valid && i < instruction->type->count; i++) {
        is_valid = instruction->mask[i] == IR_NONE || instruction->mask[i] < 2 * source->count;
    }
    return is_valid;
}

static bool lies_within(const IrType *part, uint64_t first_leaf, const IrType *whole) {
    return first_leaf <= whole->leaves && part->leaves <= whole->leaves - first_leaf;
}

static bool is_lane_of(const IrType *lane, const IrType *vector) {
    return vector->kind == IR_TYPE_VECTOR && lane_of(vector) && same_leaves(lane, vector->element);
}

static bool check_rearranging(const IrInstruction *instruction, const IrType *const *operands) {
    const IrType *type = instruction->type;
    uint32_t count = instruction->operand_count;
    switch (instruction->opcode) {
    case IR_BITCAST:
        return count == 1 && lane_of(type) && lane_of(operands[0]) &&
               type->leaves * lane_of(type)->bits ==
                   operands[0]->leaves * lane_of(operands[0])->bits;
    case IR_FREEZE:
        return count == 1 && same_leaves(type, operands[0]);
    case IR_SELECT:
        return count == 3 && is_condition(operands[0], type->leaves) &&
               same_leaves(type, operands[1]) && same_leaves(type, operands[2]);
    case IR_EXTRACTVALUE:
        return count == 1 && lies_within(type, instruction->offset, operands[0]);
    case IR_INSERTVALUE:
        return count == 2 && same_leaves(type, operands[0]) &&
               lies_within(operands[1], instruction->offset, type);
    case IR_EXTRACTELEMENT:
        return count == 2 && is_lane_of(type, operands[0]) && has_lanes(operands[1], 1);
    case IR_INSERTELEMENT:
        return count == 3 && same_leaves(type, operands[0]) && is_lane_of(operands[1], type) &&
               has_lanes(operands[2], 1);
    default:
        return count == 2 && check_shuffle(instruction);
    }
}

static bool are_alike(const IrInstruction *instruction, const IrType *type) {
    bool is_valid = instruction->block_count == instruction->operand_count;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        is_valid = is_valid && same_leaves(instruction->operands[i].type, type);
    }
    return is_valid;
}

static bool check_other(const IrInstruction *instruction, const IrType *const *operands) {
    const IrType *type = instruction->type;
    uint32_t count = instruction->operand_count;
    switch (instruction->opcode) {
    case IR_ALLOCA:
        return count == 1 && is_scalar(type, IR_TYPE_POINTER) && has_lanes(operands[0], 1);
    case IR_LOAD:
        return count == 1 && is_scalar(operands[0], IR_TYPE_POINTER) &&
               type->kind != IR_TYPE_VOID && instruction->alignment;
    case IR_STORE:
        return count == 2 && is_scalar(operands[1], IR_TYPE_POINTER) &&
               operands[0]->kind != IR_TYPE_VOID && instruction->alignment;
    case IR_CALL:
        return count && is_scalar(instruction->operands[count - 1].type, IR_TYPE_POINTER);
    case IR_PHI:
        return instruction->result != IR_NONE && are_alike(instruction, type);
    case IR_JUMP:
        return instruction->block_count == 1;
    case IR_BRANCH:
        return count == 1 && instruction->block_count == 2 && is_condition(operands[0], 1);
    case IR_SWITCH:
        return count && is_scalar(operands[0], IR_TYPE_INTEGER) &&
               are_alike(instruction, operands[0]);
    default:
        return count <= (instruction->opcode == IR_RETURN);
    }
}

static bool check_copied_arguments(const IrInstruction *call) {
    bool is_valid = true;
    for (uint32_t i = 0; call->byval && i + 1 < call->operand_count; i++) {
        is_valid = is_valid && (!call->byval[i] || call->operands[i].type->kind == IR_TYPE_POINTER);
    }
    return is_valid;
}

bool instruction_check(const IrInstruction *instruction) {
    IrOpcode opcode = instruction->opcode;
    const IrType *operands[3];
    for (uint32_t i = 0; i < COUNT_OF(operands); i++) {
        operands[i] =
            i < instruction->operand_count ? instruction->operands[i].type : instruction->type;
    }
    if (instruction->block_count && (opcode < IR_PHI || opcode > IR_SWITCH)) {
        return false;
    }
    if (opcode <= IR_INTTOPTR || opcode == IR_ITOGF || opcode == IR_GETELEMENTPTR) {
        return check_lanewise(instruction);
    }
    return opcode < IR_ALLOCA
               ? check_rearranging(instruction, operands)
               : check_other(instruction, operands) && check_copied_arguments(instruction);
}
