// Reductions, reorderings and masked memory access.
#include <string.h>

#include "intrinsics/intrinsics.h"
#include "trace/word.h"

enum { ADD = EXTREME_SMAX + 1, MUL, AND, OR, XOR };

static void reduce(Call *call) {
    static WordOperation *const OPERATIONS[] = {word_add, word_mul, word_and, word_or, word_xor};
    uint32_t bits = call_lane_bits(call, 0);
    const Value *lanes = call_leaves(call, 0);
    Term total = lanes[0].bits;
    for (uint64_t i = 1; i < call_type(call, 0)->count; i++) {
        total = call->variant >= ADD
                    ? OPERATIONS[call->variant - ADD](call->trace, total, lanes[i].bits, bits)
                    : word_extreme(call->trace, (Extreme)call->variant, total, lanes[i].bits, bits);
    }
    call->result->bits = total;
}

static void reverse(Call *call) {
    uint64_t count = call_type(call, 0)->count;
    for (uint64_t i = 0; i < count; i++) {
        call->result[i] = call_leaves(call, 0)[count - 1 - i];
    }
}

// Only the total of the result's lanes is defined.
static void partial_sums(Call *call) {
    uint64_t count = call_type(call, 0)->count;
    memmove(call->result, call_leaves(call, 0), count * sizeof(Value));
    for (uint64_t i = 0; i < call_type(call, 1)->count; i++) {
        Term *sum = &call->result[i % count].bits;
        *sum = word_add(call->trace, *sum, call_leaves(call, 1)[i].bits, call_lane_bits(call, 0));
    }
}

static void first_set_lane(Call *call) {
    Trace *trace = call->trace;
    uint64_t lane = call_type(call, 0)->count;
    Term count = num_small((int64_t)lane);
    while (lane--) {
        Term is_set = trace_less(trace, NUM_ZERO, call_leaves(call, 0)[lane].bits);
        count = trace_select(trace, is_set, num_small((int64_t)lane), count);
    }
    call->result->bits = word_wrap(trace, count, call->instruction->type->bits);
}

static void last_active_lane(Call *call) {
    Value last = *call_leaves(call, 2);
    for (uint64_t i = 0; i < call_type(call, 0)->count; i++) {
        last =
            value_merge(call->trace, call_leaves(call, 1)[i].bits, call_leaves(call, 0)[i], last);
    }
    *call->result = last;
}

static void active_lane_mask(Call *call) {
    for (uint64_t i = 0; i < call->instruction->type->count; i++) {
        Term index = trace_add(call->trace, call_bits(call, 0), num_small((int64_t)i));
        call->result[i].bits = trace_less(call->trace, index, call_bits(call, 1));
    }
}

// The lanes lie side by side, or each at its own pointer; or only the enabled ones lie side by
// side.
enum { ADJACENT = 0, SCATTERED = 1, COMPRESSED = 2, STORES = 4 };

static void masked(Call *call) {
    Trace *trace = call->trace;
    uint32_t pointers = call->variant & STORES ? 1 : 0;
    // In a plan from before LLVM 22, an alignment precedes the mask.
    uint32_t mask = pointers + (!(call->variant & COMPRESSED) && call->argument_count > 3 ? 2 : 1);
    const IrType *type = pointers ? call_type(call, 0) : call->instruction->type;
    uint32_t size = type->element->bits / 8;
    Term offset = NUM_ZERO;
    if (type->element->bits % 8 || type->element->kind == IR_TYPE_FIELD) {
        machine_refuse(call->machine, "masked access to lanes of %s is not supported",
                       type->element->name);
    }
    for (uint64_t i = 0; i < type->count && machine_is_running(call->machine); i++) {
        Term enabled = call_leaves(call, mask)[i].bits;
        Value at = call->variant & SCATTERED
                       ? call_leaves(call, pointers)[i]
                       : pointer_add(trace, *call_leaves(call, pointers), offset);
        if (pointers) {
            machine_store_bytes(call->machine, enabled, at, size, 1, call_leaves(call, 0)[i]);
        } else {
            Value loaded = machine_load_bytes(call->machine, enabled, at, size, 1);
            call->result[i] = value_merge(trace, enabled, loaded, call_leaves(call, mask + 1)[i]);
        }
        Term advances = call->variant & COMPRESSED ? enabled : NUM_ONE;
        offset = trace_add(trace, offset, trace_mul(trace, advances, num_small(size)));
    }
}

const Intrinsic VECTOR_INTRINSICS[] = {
    {"llvm.vector.reduce.add.", NULL, reduce, ADD},
    {"llvm.vector.reduce.mul.", NULL, reduce, MUL},
    {"llvm.vector.reduce.and.", NULL, reduce, AND},
    {"llvm.vector.reduce.or.", NULL, reduce, OR},
    {"llvm.vector.reduce.xor.", NULL, reduce, XOR},
    {"llvm.vector.reduce.umin.", NULL, reduce, EXTREME_UMIN},
    {"llvm.vector.reduce.umax.", NULL, reduce, EXTREME_UMAX},
    {"llvm.vector.reduce.smin.", NULL, reduce, EXTREME_SMIN},
    {"llvm.vector.reduce.smax.", NULL, reduce, EXTREME_SMAX},
    {"llvm.vector.reverse.", NULL, reverse, 0},
    {"llvm.vector.partial.reduce.add.", NULL, partial_sums, 0},
    {"llvm.experimental.cttz.elts.", NULL, first_set_lane, 0},
    {"llvm.experimental.vector.extract.last.active.", NULL, last_active_lane, 0},
    {"llvm.get.active.lane.mask.", NULL, active_lane_mask, 0},
    {"llvm.masked.load.", NULL, masked, ADJACENT},
    {"llvm.masked.gather.", NULL, masked, SCATTERED},
    {"llvm.masked.expandload.", NULL, masked, COMPRESSED},
    {"llvm.masked.store.", NULL, masked, ADJACENT | STORES},
    {"llvm.masked.scatter.", NULL, masked, SCATTERED | STORES},
    {"llvm.masked.compressstore.", NULL, masked, COMPRESSED | STORES},
    {0},
};
