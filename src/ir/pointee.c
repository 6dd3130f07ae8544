// Works out what a pointer parameter points to from the way the program uses it.
//
// The pointer is followed through address arithmetic, phis, selects, stack slots and direct calls.
// Every access is a clue, and all clues must fit one element type.
#include "ir/ir.h"
#include "support/vec.h"

// Ordered: what is known of a register only rises.
typedef enum {
    UNRELATED,
    AT_ELEMENT, // the parameter, moved by steps that are recorded as clues
    IN_ELEMENT  // some part of an element whose type a getelementptr has named
} Reach;

typedef struct {
    uint8_t *reach; // per register
    uint8_t *held;  // per alloca's register: the reach of the pointers stored in it
} Followed;

typedef struct {
    const IrModule *module;
    Followed *functions;
    VEC(const IrType *) types; // distinct types that are accessed or stepped over
    uint64_t step;             // divides every move in bytes; 0 if there is none
    bool has_changed;
    bool has_failed;
} Search;

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

static void add_step(Search *search, uint64_t bytes) {
    search->step = common_divisor(search->step, bytes >> 63 ? -bytes : bytes);
}

static void add_type(Search *search, const IrType *type) {
    for (size_t i = 0; i < search->types.count; i++) {
        if (search->types.items[i] == type) {
            return;
        }
    }
    search->has_failed = search->has_failed || !VEC_PUSH(&search->types, type);
}

static void raise_to(Search *search, uint8_t *known, uint8_t reach) {
    if (reach > *known) {
        *known = reach;
        search->has_changed = true;
    }
}

static void follow_parameter(Search *search, uint32_t function, uint32_t parameter, uint8_t reach) {
    Followed *followed = &search->functions[function];
    if (!followed->reach) {
        size_t count = search->module->functions[function].register_count;
        followed->reach = calloc(2, count);
        if (!followed->reach) {
            search->has_failed = true;
            return;
        }
        followed->held = followed->reach + count;
    }
    raise_to(search, &followed->reach[parameter], reach);
}

static uint8_t level_of(const uint8_t *levels, IrOperand operand) {
    return operand.is_constant ? UNRELATED : levels[operand.index];
}

static void follow_call(Search *search, const Followed *caller, const IrInstruction *call) {
    IrOperand target = call->operands[call->operand_count - 1];
    if (!target.is_constant ||
        search->module->constants[target.index].kind != IR_CONSTANT_FUNCTION) {
        return;
    }
    uint32_t index = search->module->constants[target.index].index;
    const IrFunction *callee = &search->module->functions[index];
    // The library's memcmp and its like read any object as bytes.
    if (!callee->block_count || callee->is_runtime) {
        return;
    }
    for (uint32_t i = 0; i + 1 < call->operand_count && i < callee->parameter_count; i++) {
        uint8_t reach = level_of(caller->reach, call->operands[i]);
        if (reach == AT_ELEMENT && callee->parameters[i].byval) {
            add_type(search, callee->parameters[i].byval);
        } else if (reach && !callee->parameters[i].byval) {
            follow_parameter(search, index, i, reach);
        }
    }
}

// LLVM writes any constant move as a count of bytes, which says nothing of the type.
static void follow_move(Search *search, Followed *followed, const IrInstruction *move) {
    uint8_t reach = level_of(followed->reach, move->operands[0]);
    const IrType *over = move->allocated;
    if (reach == AT_ELEMENT && type_is_byte(over)) {
        add_step(search, move->operand_count > 1 ? 1 : move->offset);
    } else if (reach == AT_ELEMENT) {
        add_type(search, over);
        bool is_aggregate = over->kind == IR_TYPE_STRUCT || over->kind == IR_TYPE_ARRAY;
        reach = is_aggregate ? IN_ELEMENT : AT_ELEMENT;
    }
    raise_to(search, &followed->reach[move->result], reach);
}

static void follow_instruction(Search *search, Followed *followed, const IrInstruction *at) {
    const IrOperand *operands = at->operands;
    switch (at->opcode) {
    case IR_GETELEMENTPTR:
        follow_move(search, followed, at);
        break;
    case IR_LOAD:
        if (level_of(followed->reach, operands[0]) == AT_ELEMENT) {
            add_type(search, at->type);
        }
        raise_to(search, &followed->reach[at->result], level_of(followed->held, operands[0]));
        break;
    case IR_STORE:
        if (level_of(followed->reach, operands[1]) == AT_ELEMENT) {
            add_type(search, operands[0].type);
        }
        if (!operands[1].is_constant) {
            raise_to(search, &followed->held[operands[1].index],
                     level_of(followed->reach, operands[0]));
        }
        break;
    case IR_PHI:
    case IR_SELECT:
    case IR_BITCAST:
    case IR_FREEZE:
        for (uint32_t i = 0; i < at->operand_count; i++) {
            raise_to(search, &followed->reach[at->result], level_of(followed->reach, operands[i]));
        }
        break;
    case IR_CALL:
        follow_call(search, followed, at);
        break;
    default:
        break;
    }
}

static void follow_functions(Search *search) {
    for (uint32_t i = 0; i < search->module->function_count; i++) {
        const IrFunction *function = &search->module->functions[i];
        for (uint32_t k = 0; search->functions[i].reach && k < function->instruction_count; k++) {
            follow_instruction(search, &search->functions[i], &function->instructions[k]);
        }
    }
}

// Whether `part` can be accessed at the start of `whole`.
static bool starts_with(const IrType *whole, const IrType *part) {
    if (whole == part || (part->kind == IR_TYPE_VECTOR && part->element == whole)) {
        return true;
    }
    if (whole->kind == IR_TYPE_STRUCT) {
        return whole->count && starts_with(whole->members[0], part);
    }
    return whole->kind == IR_TYPE_ARRAY && starts_with(whole->element, part);
}

// Whether `bytes` is the offset of a member of `type`, counted over an array of them.
static bool fits_step(const IrType *type, uint64_t bytes) {
    return type->size &&
           (bytes % type->size == 0 || type->kind == IR_TYPE_STRUCT || type->kind == IR_TYPE_ARRAY);
}

static const IrType *conclude(const Search *search) {
    for (size_t i = 0; i < search->types.count; i++) {
        const IrType *candidate = search->types.items[i];
        bool fits = fits_step(candidate, search->step) && !candidate->unsupported;
        for (size_t k = 0; fits && k < search->types.count; k++) {
            fits = starts_with(candidate, search->types.items[k]);
        }
        if (fits) {
            return candidate;
        }
    }
    return NULL;
}

const IrType *ir_pointee(const IrModule *module, const IrFunction *function, uint32_t parameter) {
    if (function->parameters[parameter].pointee) {
        return function->parameters[parameter].pointee;
    }
    if (!function->block_count) {
        return function->parameters[parameter].inferred;
    }
    Search search = {.module = module};
    search.functions = calloc(module->function_count, sizeof *search.functions);
    if (!search.functions) {
        return NULL;
    }
    follow_parameter(&search, (uint32_t)(function - module->functions), parameter, AT_ELEMENT);
    while (search.has_changed && !search.has_failed) {
        search.has_changed = false;
        follow_functions(&search);
    }
    const IrType *pointee = search.has_failed ? NULL : conclude(&search);
    for (uint32_t i = 0; i < module->function_count; i++) {
        free(search.functions[i].reach);
    }
    free(search.functions);
    VEC_FREE(&search.types);
    return pointee;
}
