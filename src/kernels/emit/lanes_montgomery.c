// Elements are cut into digits short enough that a 64-bit lane can sum a whole column of their
// products, so carries move only once per column. Digits do not divide R: the last round of the
// reduction is a short one, and the result is read off at a bit offset.
#include "kernels/emit/arrays.h"
#include "kernels/emit/lanes.h"

enum {
    PLAIN_DIGIT_BITS = 29, // 63 products of 58 bits fit a lane
    IFMA_DIGIT_BITS = 52,
    MAX_UNROLLED_DIGITS = 10,
    MAX_UNROLLED_SCALAR_DIGITS = 14,
    MAX_DIGITS = 64 * MAX_LANE_LIMBS / PLAIN_DIGIT_BITS + 1,
    MAX_COLUMNS = 2 * MAX_DIGITS + 1,
};

static bool has_ifma(const Emitter *e) {
    return e->target->vectors == VECTORS_IFMA;
}

static unsigned digit_bits(const Emitter *e) {
    return has_ifma(e) ? IFMA_DIGIT_BITS : PLAIN_DIGIT_BITS;
}

static unsigned digits_for(const Emitter *e, unsigned bits) {
    return (bits + digit_bits(e) - 1) / digit_bits(e);
}

static unsigned digit_count(const Emitter *e) {
    return digits_for(e, 64 * e->limbs - e->spare_bits);
}

// Longer code is no faster, and overflows the cache of decoded instructions that two threads share.
// Without vectors, the limit is that of montgomery.c: 384 bits.
static bool is_unrolled(const Emitter *e) {
    return digit_count(e) <= (lane_count(e) ? MAX_UNROLLED_DIGITS : MAX_UNROLLED_SCALAR_DIGITS);
}

bool lanes_have_own_form(const Emitter *e, Operation operation) {
    // A doubled digit would not fit IFMA's multiplier.
    return is_unrolled(e) && (operation == OPERATION_FROM_MONTGOMERY ||
                              (operation == OPERATION_SQUARE && !has_ifma(e)));
}

static Value low_bits(Emitter *e, Value lanes, unsigned count) {
    return LLVMBuildAnd(e->builder, lanes, lane_constant(e, (UINT64_C(1) << count) - 1), "");
}

// Shifts left, or right by a negative count.
static Value shift(Emitter *e, Value lanes, int count) {
    LLVMOpcode opcode = count > 0 ? LLVMShl : LLVMLShr;
    Value amount = lane_constant(e, (uint64_t)(count > 0 ? count : -count));
    return count ? LLVMBuildBinOp(e->builder, opcode, lanes, amount, "") : lanes;
}

// NULL stands for zero.
static Value combine(Emitter *e, LLVMOpcode opcode, Value a, Value b) {
    if (!a || !b) {
        return a ? a : b;
    }
    return LLVMBuildBinOp(e->builder, opcode, a, b, "");
}

// Up to 64 bits from `first` on, of the number that `count` parts of `part_bits` bits make up.
static Value gather_bits(Emitter *e, const Value *parts, unsigned count, unsigned part_bits,
                         unsigned first, unsigned bits) {
    Value gathered = NULL;
    for (unsigned i = first / part_bits; i < count && i * part_bits < first + bits; i++) {
        Value moved = shift(e, parts[i], (int)(i * part_bits) - (int)first);
        gathered = combine(e, LLVMOr, gathered, moved);
    }
    return gathered;
}

static void load_digits(Emitter *e, Value *digits, Value pointer) {
    Value limbs[MAX_LANE_LIMBS];
    load_lanes(e, limbs, pointer);
    unsigned bits = digit_bits(e);
    for (unsigned i = 0; i < digit_count(e); i++) {
        digits[i] = low_bits(e, gather_bits(e, limbs, e->limbs, 64, i * bits, bits), bits);
    }
}

static Value ifma(Emitter *e, const char *intrinsic, Value sum, Value a, Value b) {
    return call_intrinsic(e, intrinsic, NULL, (Value[]){sum ? sum : lane_constant(e, 0), a, b}, 3);
}

static const char ifma_low[] = "llvm.x86.avx512.vpmadd52l.uq.512";
static const char ifma_high[] = "llvm.x86.avx512.vpmadd52h.uq.512";

// The product of the low 32 bits of each.
static Value multiply_halves(Emitter *e, Value a, Value b) {
    if (!lane_count(e)) { // the factors are digits, or only the low bits are kept
        return LLVMBuildMul(e->builder, a, b, "");
    }
    if (e->target->vectors != VECTORS_NEON) {
        a = low_bits(e, a, 32);
        return LLVMBuildMul(e->builder, a, low_bits(e, b, 32), "");
    }
    // From a plain multiplication, LLVM moves half of these products to the scalar unit.
    LLVMTypeRef halves = LLVMVectorType(integer_type(e, 32), lane_count(e));
    Value factors[] = {a, b};
    for (unsigned i = 0; i < 2; i++) {
        factors[i] = LLVMBuildTrunc(e->builder, factors[i], halves, "");
    }
    return call_intrinsic(e, "llvm.aarch64.neon.umull", LLVMTypeOf(a), factors, 2);
}

static void add_product(Emitter *e, Value *column, Value a, Value b) {
    if (has_ifma(e)) {
        column[0] = ifma(e, ifma_low, column[0], a, b);
        column[1] = ifma(e, ifma_high, column[1], a, b);
    } else {
        column[0] = combine(e, LLVMAdd, column[0], multiply_halves(e, a, b));
    }
}

static Value quotient_digit(Emitter *e, Value column, unsigned bits) {
    uint64_t factor = montgomery_factor(e) & ((UINT64_C(1) << bits) - 1);
    if (factor + 1 == UINT64_C(1) << bits) {
        return low_bits(e, LLVMBuildNeg(e->builder, column, ""), bits);
    }
    Value product = has_ifma(e) ? ifma(e, ifma_low, NULL, column, lane_constant(e, factor))
                                : multiply_halves(e, column, lane_constant(e, factor));
    return low_bits(e, product, bits);
}

static void pass_carry(Emitter *e, Value *column) {
    column[1] = combine(e, LLVMAdd, column[1], shift(e, column[0], -(int)digit_bits(e)));
}

static unsigned round_count(const Emitter *e) {
    return digits_for(e, 64 * e->limbs);
}

static void reduce_column(Emitter *e, Value *columns, unsigned round) {
    unsigned bits = digit_bits(e);
    unsigned left = 64 * e->limbs - round * bits;
    Value quotient = quotient_digit(e, columns[round], left < bits ? left : bits);
    for (unsigned i = 0; i < digit_count(e); i++) {
        uint64_t digit = bits_of(e->modulus, i * bits, bits);
        if (digit == 1) {
            columns[round + i] = combine(e, LLVMAdd, columns[round + i], quotient);
        } else if (digit) {
            add_product(e, &columns[round + i], quotient, lane_constant(e, digit));
        }
    }
    pass_carry(e, &columns[round]);
}

static void store_columns(Emitter *e, Value result, Value *columns) {
    if (lane_count(e)) {
        // Many digits live on the stack, and LLVM would let half of them straddle two cache lines.
        add_attribute(e, current_function(e), "alignstack", 8UL * lane_count(e));
    }
    unsigned bits = digit_bits(e);
    unsigned first = 64 * e->limbs;
    unsigned count = digits_for(e, 2 * first - e->spare_bits + 1);
    for (unsigned i = round_count(e); i + 1 < count; i++) {
        pass_carry(e, &columns[i]);
    }
    for (unsigned i = round_count(e) - 1; i + 1 < count; i++) {
        columns[i] = low_bits(e, columns[i], bits);
    }
    Value limbs[MAX_LANE_LIMBS];
    for (unsigned i = 0; i < e->limbs; i++) {
        limbs[i] = gather_bits(e, columns, count, bits, first + 64 * i, 64);
    }
    Value overflow = NULL;
    if (!e->spare_bits) {
        overflow =
            LLVMBuildIsNotNull(e->builder, gather_bits(e, columns, count, bits, 2 * first, 1), "");
    }
    store_lanes_reduced(e, result, limbs, overflow);
}

static void add_digit_row(Emitter *e, Value *columns, const Value *digits, Value factor) {
    for (unsigned i = 0; factor && i < digit_count(e); i++) {
        add_product(e, &columns[i], digits[i], factor);
    }
}

// Runs the first `rounds` rounds as a loop, whose window of columns slides up by one each time.
static void loop_over_rounds(Emitter *e, Value *columns, const Value *a, const Value *b,
                             unsigned rounds) {
    LLVMTypeRef vector = LLVMTypeOf(a[0]);
    unsigned bytes = 8 * (lane_count(e) ? lane_count(e) : 1);
    Value factors = stack_array(e, vector, rounds);
    for (unsigned i = 0; i < rounds; i++) {
        LLVMBuildStore(e->builder, b[i], offset_pointer(e, factors, index_constant(e, i), bytes));
    }
    unsigned width = digit_count(e) - (has_ifma(e) ? 0 : 1);
    Value window[MAX_COLUMNS] = {0};
    for (unsigned i = 0; i < width; i++) {
        window[i] = lane_constant(e, 0);
    }
    Loop loop;
    loop_begin(e, &loop, index_constant(e, 0), window, width);
    Value factor =
        LLVMBuildLoad2(e->builder, vector, offset_pointer(e, factors, loop.index, bytes), "");
    add_digit_row(e, window, a, factor);
    reduce_column(e, window, 0);
    loop_end(e, &loop, index_constant(e, rounds), index_constant(e, 1), window + 1);
    for (unsigned i = 0; i < width; i++) {
        columns[rounds + i] = window[1 + i];
    }
}

void emit_lanes_mul(Emitter *e, Value result, Value a, Value b) {
    Value a_digits[MAX_DIGITS] = {0};
    Value b_digits[MAX_DIGITS] = {0};
    Value columns[MAX_COLUMNS] = {0};
    load_digits(e, a_digits, a);
    load_digits(e, b_digits, b);
    unsigned looped = is_unrolled(e) ? 0 : digit_count(e) - 1;
    if (looped) {
        loop_over_rounds(e, columns, a_digits, b_digits, looped);
    }
    for (unsigned round = looped; round < round_count(e); round++) {
        add_digit_row(e, columns + round, a_digits, b_digits[round]);
        reduce_column(e, columns, round);
    }
    store_columns(e, result, columns);
}

void emit_lanes_square(Emitter *e, Value result, Value a) {
    Value digits[MAX_DIGITS] = {0};
    Value columns[MAX_COLUMNS] = {0};
    load_digits(e, digits, a);
    for (unsigned round = 0; round < round_count(e); round++) {
        Value digit = digits[round];
        Value doubled = digit ? shift(e, digit, 1) : NULL;
        for (unsigned i = round; i < digit_count(e); i++) {
            add_product(e, &columns[round + i], digits[i], i == round ? digit : doubled);
        }
        reduce_column(e, columns, round);
    }
    store_columns(e, result, columns);
}

void emit_lanes_from_montgomery(Emitter *e, Value result, Value a) {
    Value columns[MAX_COLUMNS] = {0};
    load_digits(e, columns, a);
    for (unsigned round = 0; round < round_count(e); round++) {
        reduce_column(e, columns, round);
    }
    store_columns(e, result, columns);
}
