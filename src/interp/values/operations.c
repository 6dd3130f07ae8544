// Instructions that work lane by lane.
#include "interp/values/values.h"
#include "ir/causes.h"
#include "trace/modular.h"
#include "trace/word.h"

static const IrType *lane_type(const IrType *type) {
    return type->kind == IR_TYPE_VECTOR ? type->element : type;
}

// A scalar operand of a vector instruction applies to every lane.
static Value lane(Machine *machine, IrOperand operand, uint64_t index) {
    return machine_operand(machine, operand)[operand.type->kind == IR_TYPE_VECTOR ? index : 0];
}

static Term field_operation(Machine *machine, IrOpcode opcode, Num prime, Term a, Term b) {
    Trace *trace = machine->trace;
    switch (opcode) {
    case IR_ADD:
        return trace_mod_add(trace, a, b, prime);
    case IR_SUB:
        return trace_mod_sub(trace, a, b, prime);
    case IR_MUL:
        return trace_mod_mul(trace, a, b, prime);
    case IR_UDIV:
    case IR_SDIV:
        return machine_divide(machine, a, b, prime);
    default:
        machine_refuse(machine, "this instruction is not defined on field elements");
        return NUM_ZERO;
    }
}

// Returns a divisor that is also safe for the threads that are not real.
static Term check_division(Machine *machine, IrOpcode opcode, Term a, Term b, uint32_t bits) {
    Trace *trace = machine->trace;
    Term is_zero = trace_is_zero(trace, b);
    machine_fail_if(machine, is_zero, CAUSE_DIVISOR);
    if (opcode == IR_SDIV || opcode == IR_SREM) {
        Term is_least = word_equal(trace, a, num_power_of_two(trace->numbers, bits - 1), bits);
        Term is_minus_one = word_equal(trace, b, num_all_ones(trace->numbers, bits), bits);
        machine_fail_if(machine, trace_and(trace, is_least, is_minus_one), CAUSE_QUOTIENT);
    }
    return machine->guard == GUARD_ALWAYS ? b : trace_select(trace, is_zero, NUM_ONE, b);
}

// An address stays in its allocation when an integer moves or masks it.
static Term combined_origin(IrOpcode opcode, Value a, Value b) {
    bool commutes = opcode == IR_ADD || opcode == IR_AND || opcode == IR_OR;
    if (num_is(b.origin, 0)) {
        return commutes || opcode == IR_SUB ? a.origin : NUM_ZERO;
    }
    return commutes && num_is(a.origin, 0) ? b.origin : NUM_ZERO;
}

// Whether the code shows that the integer may have been a pointer.
static bool is_address(const Flow *flow, IrOperand operand, int *effort) {
    const IrInstruction *source =
        operand.is_constant || --*effort < 0 ? NULL : flow->registers[operand.index].definition;
    bool copies = source && (source->opcode == IR_PHI || source->opcode == IR_SELECT ||
                             source->opcode == IR_FREEZE);
    for (uint32_t i = source && source->opcode == IR_SELECT; copies && i < source->operand_count;
         i++) {
        if (is_address(flow, source->operands[i], effort)) {
            return true;
        }
    }
    return source && source->opcode == IR_PTRTOINT;
}

static Value binary(Machine *machine, const IrInstruction *instruction, Value a, Value b) {
    enum { EFFORT = 32 };
    IrOpcode opcode = instruction->opcode;
    const IrType *type = lane_type(instruction->operands[0].type);
    static WordOperation *const OPERATIONS[] = {
        [IR_ADD] = word_add,   [IR_SUB] = word_sub,   [IR_MUL] = word_mul,   [IR_UDIV] = word_udiv,
        [IR_SDIV] = word_sdiv, [IR_UREM] = word_urem, [IR_SREM] = word_srem, [IR_SHL] = word_shl,
        [IR_LSHR] = word_lshr, [IR_ASHR] = word_ashr, [IR_AND] = word_and,   [IR_OR] = word_or,
        [IR_XOR] = word_xor};
    if (type->kind == IR_TYPE_FIELD) {
        Num prime = machine_modulus(machine, type);
        return (Value){field_operation(machine, opcode, prime, a.bits, b.bits), NUM_ZERO};
    }
    Term distance;
    if (opcode == IR_SUB && type->bits == IR_POINTER_BITS &&
        pointer_distance(machine, a, b, &distance)) {
        return (Value){distance, NUM_ZERO};
    }
    if (opcode >= IR_UDIV && opcode <= IR_SREM) {
        b.bits = check_division(machine, opcode, a.bits, b.bits, type->bits);
    }
    Term bits = OPERATIONS[opcode](machine->trace, a.bits, b.bits, type->bits);
    Term origin = combined_origin(opcode, a, b);
    // An address that has passed between segments as an integer has no origin, but this is still a
    // distance. What any other number moves keeps its origin, or could reach another allocation.
    if (machine->segment && opcode == IR_SUB && !num_is(origin, 0) && term_is_node(b.bits) &&
        !trace_fits(machine->trace, b.bits, OFFSET_BITS) &&
        is_address(machine_frame(machine)->flow, instruction->operands[1], &(int){EFFORT})) {
        machine->pooler->share(machine, origin);
        return (Value){bits, NUM_ZERO};
    }
    // The low bits of an address are no address.
    return (Value){bits, num_is(origin, 0) || trace_fits(machine->trace, bits, OFFSET_BITS)
                             ? NUM_ZERO
                             : origin};
}

// Field elements compare as their least residues, which never look negative.
static Term compare(Machine *machine, IrPredicate predicate, const IrType *type, Term a, Term b) {
    Trace *trace = machine->trace;
    uint32_t bits = type->bits + (type->kind == IR_TYPE_FIELD);
    if (term_is_constant(a) && term_is_constant(b)) {
        machine->last_comparison = hash_mix(hash_mix(1, num_low_u64(a)), num_low_u64(b));
    }
    if (predicate == IR_EQ || predicate == IR_NE) {
        Term equal = word_equal(trace, a, b, bits);
        return predicate == IR_EQ ? equal : trace_not(trace, equal);
    }
    bool swaps =
        predicate == IR_UGT || predicate == IR_ULE || predicate == IR_SGT || predicate == IR_SLE;
    bool negates =
        predicate == IR_UGE || predicate == IR_ULE || predicate == IR_SGE || predicate == IR_SLE;
    Term left = swaps ? b : a;
    Term right = swaps ? a : b;
    Term less = predicate >= IR_SGT ? word_signed_less(trace, left, right, bits)
                                    : trace_less(trace, left, right);
    return negates ? trace_not(trace, less) : less;
}

static Value cast(Machine *machine, const IrInstruction *instruction, Value a) {
    Trace *trace = machine->trace;
    uint32_t from = lane_type(instruction->operands[0].type)->bits;
    if (instruction->opcode == IR_ITOGF) {
        Num prime = machine_modulus(machine, lane_type(instruction->type));
        return (Value){trace_mod_reduce(trace, a.bits, prime), NUM_ZERO};
    }
    Term value = instruction->opcode == IR_SEXT ? word_signed(trace, a.bits, from) : a.bits;
    uint32_t to = lane_type(instruction->type)->bits;
    Value result = {word_wrap(trace, value, to), to >= IR_POINTER_BITS ? a.origin : NUM_ZERO};
    return instruction->opcode == IR_INTTOPTR ? pointer_from_integer(machine, result) : result;
}

static Value element_pointer(Machine *machine, const IrInstruction *instruction, uint64_t index) {
    Trace *trace = machine->trace;
    Term offset = num_signed(trace->numbers, num_from_u64(trace->numbers, instruction->offset),
                             IR_POINTER_BITS);
    for (uint32_t i = 1; i < instruction->operand_count; i++) {
        IrOperand operand = instruction->operands[i];
        uint32_t bits = lane_type(operand.type)->bits;
        Term steps = lane(machine, operand, index).bits;
        steps = bits < IR_POINTER_BITS ? word_signed(trace, steps, bits)
                                       : word_congruent(trace, steps, bits);
        Num scale = num_from_u64(trace->numbers, instruction->scales[i]);
        offset = trace_add(trace, offset, trace_mul(trace, steps, scale));
    }
    return pointer_add(trace, lane(machine, instruction->operands[0], index), offset);
}

static Value compute_lane(Machine *machine, const IrInstruction *instruction, uint64_t index) {
    const IrOperand *operands = instruction->operands;
    if (instruction->opcode == IR_GETELEMENTPTR) {
        return element_pointer(machine, instruction, index);
    }
    Value a = lane(machine, operands[0], index);
    if (instruction->opcode > IR_ICMP) {
        return cast(machine, instruction, a);
    }
    Value b = lane(machine, operands[1], index);
    const IrType *type = lane_type(operands[0].type);
    bool tests_equality = instruction->opcode == IR_ICMP &&
                          (instruction->predicate == IR_EQ || instruction->predicate == IR_NE);
    if (tests_equality && type->bits == IR_POINTER_BITS && pointer_offsets(machine, &a, &b)) {
        Term equal = trace_equal(machine->trace, a.bits, b.bits);
        return (Value){instruction->predicate == IR_EQ ? equal : trace_not(machine->trace, equal),
                       NUM_ZERO};
    }
    return instruction->opcode == IR_ICMP
               ? (Value){compare(machine, instruction->predicate, type, a.bits, b.bits), NUM_ZERO}
               : binary(machine, instruction, a, b);
}

void machine_compute(Machine *machine, const IrInstruction *instruction, Value *result) {
    IrOpcode opcode = instruction->opcode;
    if (opcode == IR_UNSUPPORTED) {
        machine_refuse(machine, "%s is not supported", instruction->unsupported);
    } else if (opcode <= IR_INTTOPTR || opcode == IR_ITOGF || opcode == IR_GETELEMENTPTR) {
        for (uint64_t i = 0; i < instruction->type->leaves; i++) {
            result[i] = compute_lane(machine, instruction, i);
        }
    } else {
        machine_rearrange(machine, instruction, result);
    }
}
