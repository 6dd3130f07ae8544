#include "kernels/emit/lanes.h"

unsigned lane_count(const Emitter *e) {
    static const unsigned counts[] = {[VECTORS_NONE] = 0,
                                      [VECTORS_NEON] = 2,
                                      [VECTORS_AVX2] = 4,
                                      [VECTORS_AVX512] = 8,
                                      [VECTORS_IFMA] = 8};
    return counts[e->target->vectors];
}

Value lane_constant(const Emitter *e, uint64_t value) {
    if (!lane_count(e)) {
        return LLVMConstInt(integer_type(e, 64), value, false);
    }
    Value lanes[MAX_LANES];
    for (unsigned i = 0; i < lane_count(e); i++) {
        lanes[i] = word_constant(e, value);
    }
    return LLVMConstVector(lanes, lane_count(e));
}

static Value shuffle(Emitter *e, Value a, Value b, const unsigned *picks, unsigned count) {
    Value mask[MAX_LANES];
    for (unsigned i = 0; i < count; i++) {
        mask[i] = LLVMConstInt(integer_type(e, 32), picks[i], false);
    }
    return LLVMBuildShuffleVector(e->builder, a, b, LLVMConstVector(mask, count), "");
}

// Items `half` of each pair in a and b, alternating: one cheap instruction on every target.
static Value unpack(Emitter *e, Value a, Value b, unsigned half) {
    unsigned picks[MAX_LANES] = {0};
    for (unsigned i = 0; i < lane_count(e); i++) {
        picks[i] = i / 2 * 2 + half + i % 2 * lane_count(e);
    }
    return shuffle(e, a, b, picks, lane_count(e));
}

static Value pair_address(Emitter *e, Value pointer, unsigned element, unsigned limb) {
    return offset_pointer(e, pointer, index_constant(e, element * e->limbs + limb), 8);
}

// Limbs `limb` and `limb + 1` of `count` elements, which are every second from `element` on.
static Value load_pairs(Emitter *e, Value pointer, unsigned element, unsigned count,
                        unsigned limb) {
    if (count == 1) {
        Value address = pair_address(e, pointer, element, limb);
        Value pair = LLVMBuildLoad2(e->builder, LLVMVectorType(e->word, 2), address, "");
        LLVMSetAlignment(pair, 8);
        return pair;
    }
    static const unsigned both[MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    Value low = load_pairs(e, pointer, element, count / 2, limb);
    Value high = load_pairs(e, pointer, element + count, count / 2, limb);
    return shuffle(e, low, high, both, 2 * count);
}

// With an odd number of limbs, the last pair overlaps the one before.
static unsigned pair_start(const Emitter *e, unsigned limb) {
    return limb + 1 < e->limbs ? limb : limb - 1;
}

void load_lanes(Emitter *e, Value *limbs, Value pointer) {
    if (!lane_count(e)) {
        for (unsigned i = 0; i < e->limbs; i++) {
            limbs[i] =
                LLVMBuildLoad2(e->builder, integer_type(e, 64), pair_address(e, pointer, 0, i), "");
        }
        return;
    }
    for (unsigned i = 0; i < e->limbs; i += 2) {
        unsigned limb = pair_start(e, i);
        Value even = load_pairs(e, pointer, 0, lane_count(e) / 2, limb);
        Value odd = load_pairs(e, pointer, 1, lane_count(e) / 2, limb);
        for (unsigned half = i - limb; half < 2; half++) {
            limbs[limb + half] = unpack(e, even, odd, half);
        }
    }
}

static void store_lanes(Emitter *e, Value pointer, const Value *limbs) {
    if (!lane_count(e)) {
        for (unsigned i = 0; i < e->limbs; i++) {
            LLVMBuildStore(e->builder, limbs[i], pair_address(e, pointer, 0, i));
        }
        return;
    }
    for (unsigned i = 0; i < e->limbs; i += 2) {
        unsigned limb = pair_start(e, i);
        for (unsigned half = 0; half < 2; half++) {
            Value pairs = unpack(e, limbs[limb], limbs[limb + 1], half);
            for (unsigned first = 0; first < lane_count(e); first += 2) {
                Value pair = shuffle(e, pairs, pairs, (unsigned[]){first, first + 1}, 2);
                Value address = pair_address(e, pointer, first + half, limb);
                LLVMSetAlignment(LLVMBuildStore(e->builder, pair, address), 8);
            }
        }
    }
}

static Value all_ones_where(Emitter *e, Value condition) {
    return LLVMBuildSExt(e->builder, condition, LLVMTypeOf(lane_constant(e, 0)), "");
}

static Value is_below(Emitter *e, Value a, Value b) {
    return LLVMBuildICmp(e->builder, LLVMIntULT, a, b, "");
}

// Vectors have no carry flag. A limb carries if it wrapped, or if it was about to and takes one in.
static Value add_limb(Emitter *e, Value a, Value b, Value *carry) {
    LLVMBuilderRef builder = e->builder;
    Value sum = LLVMBuildAdd(builder, a, b, "");
    Value carry_in = *carry;
    *carry = is_below(e, sum, a);
    if (carry_in) {
        Value full = LLVMBuildICmp(builder, LLVMIntEQ, sum, lane_constant(e, UINT64_MAX), "");
        *carry = LLVMBuildOr(builder, *carry, LLVMBuildAnd(builder, full, carry_in, ""), "");
        sum = LLVMBuildSub(builder, sum, all_ones_where(e, carry_in), "");
    }
    return sum;
}

static Value sub_limb(Emitter *e, Value a, Value b, Value *borrow) {
    LLVMBuilderRef builder = e->builder;
    Value difference = LLVMBuildSub(builder, a, b, "");
    Value borrow_in = *borrow;
    *borrow = is_below(e, a, b);
    if (borrow_in) {
        Value empty = LLVMBuildICmp(builder, LLVMIntEQ, a, b, "");
        *borrow = LLVMBuildOr(builder, *borrow, LLVMBuildAnd(builder, empty, borrow_in, ""), "");
        difference = LLVMBuildAdd(builder, difference, all_ones_where(e, borrow_in), "");
    }
    return difference;
}

static Value modulus_limb(const Emitter *e, unsigned index) {
    return lane_constant(e, bits_of(e->modulus, 64 * index, 64));
}

// A limb of the modulus with the carry added to it, which saves comparing twice. All ones would
// wrap, so they leave the carry alone.
static Value absorb_carry(Emitter *e, unsigned index, Value *carry) {
    Value limb = modulus_limb(e, index);
    if (*carry && bits_of(e->modulus, 64 * index, 64) != UINT64_MAX) {
        limb = LLVMBuildSub(e->builder, limb, all_ones_where(e, *carry), "");
        *carry = NULL;
    }
    return limb;
}

void store_lanes_reduced(Emitter *e, Value pointer, const Value *limbs, Value overflow) {
    Value reduced[MAX_LANE_LIMBS] = {0};
    Value borrow = NULL;
    for (unsigned i = 0; i < e->limbs; i++) {
        Value limb = absorb_carry(e, i, &borrow);
        reduced[i] = sub_limb(e, limbs[i], limb, &borrow);
    }
    if (overflow) {
        borrow = LLVMBuildAnd(e->builder, borrow, LLVMBuildNot(e->builder, overflow, ""), "");
    }
    for (unsigned i = 0; i < e->limbs; i++) {
        reduced[i] = LLVMBuildSelect(e->builder, borrow, limbs[i], reduced[i], "");
    }
    store_lanes(e, pointer, reduced);
}

void emit_lanes_add(Emitter *e, Value result, Value a, Value b) {
    Value sum[MAX_LANE_LIMBS] = {0};
    Value other[MAX_LANE_LIMBS] = {0};
    load_lanes(e, sum, a);
    load_lanes(e, other, b);
    Value carry = NULL;
    for (unsigned i = 0; i < e->limbs; i++) {
        sum[i] = add_limb(e, sum[i], other[i], &carry);
    }
    store_lanes_reduced(e, result, sum, NULL);
}

void emit_lanes_sub(Emitter *e, Value result, Value a, Value b) {
    Value limbs[MAX_LANE_LIMBS] = {0};
    Value other[MAX_LANE_LIMBS] = {0};
    if (a) {
        load_lanes(e, limbs, a);
    }
    load_lanes(e, other, b);
    Value borrow = NULL;
    for (unsigned i = 0; i < e->limbs; i++) {
        limbs[i] = sub_limb(e, a ? limbs[i] : lane_constant(e, 0), other[i], &borrow);
    }
    Value carry = NULL;
    for (unsigned i = 0; i < e->limbs; i++) {
        Value limb = absorb_carry(e, i, &carry);
        Value raised = add_limb(e, limbs[i], limb, &carry);
        limbs[i] = LLVMBuildSelect(e->builder, borrow, raised, limbs[i], "");
    }
    store_lanes(e, result, limbs);
}
