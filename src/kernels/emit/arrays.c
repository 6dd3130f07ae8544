#include "kernels/emit/arrays.h"

#include "kernels/emit/lanes.h"
#include "kernels/emit/scalar.h"
#include "kernels/emit/words.h"

enum { MAX_INLINED_LIMBS = 6, MAX_ADDITIVE_LANE_LIMBS = 8 };

static bool is_additive(Operation operation) {
    return operation == OPERATION_ADD || operation == OPERATION_SUB || operation == OPERATION_NEG;
}

static void locate_elements(Emitter *e, Value *at, const KernelShape *shape,
                            const Value *parameters, Value index) {
    for (unsigned i = 0; i <= shape->operands; i++) {
        bool is_factor = shape->operation == OPERATION_SCALE && i == 2;
        at[i] = is_factor ? parameters[i] : offset_pointer(e, parameters[i], index, 8 * e->limbs);
    }
}

// A call costs much beside an addition or a tiny product, and on a GPU.
static bool inlining_pays(const Emitter *e, Operation operation) {
    return e->limbs <= MAX_INLINED_LIMBS &&
           (is_additive(operation) || e->limbs <= 2 || target_is_gpu(e->target));
}

void emit_element_loop(Emitter *e, const KernelShape *shape, const Value *parameters, Value first,
                       Value step, bool is_hot) {
    Value count = parameters[shape->operands + 1];
    Operation operation = shape->operation == OPERATION_SCALE ? OPERATION_MUL : shape->operation;
    LLVMBasicBlockRef after = if_begin(e, LLVMBuildICmp(e->builder, LLVMIntULT, first, count, ""));
    Loop loop;
    loop_begin(e, &loop, first, NULL, 0);
    Value at[MAX_PARAMETERS] = {0};
    locate_elements(e, at, shape, parameters, loop.index);
    if (is_hot && inlining_pays(e, operation)) {
        emit_scalar(e, operation, at);
    } else {
        call_function(e, e->scalar[operation], at);
    }
    loop_end(e, &loop, count, step, NULL);
    if_end(e, after);
}

// multiplier(result, a, b, count, b_stride) serves three array forms, since it is long to compile.
// The count is a positive multiple of the lanes; b moves on by `b_stride` elements, 0 or 1, each.
static Value lanes_multiplier(Emitter *e) {
    if (e->lanes_multiplier) {
        return e->lanes_multiplier;
    }
    LLVMBasicBlockRef caller = LLVMGetInsertBlock(e->builder);
    Value parameters[MAX_PARAMETERS];
    e->lanes_multiplier = begin_function(e, "multiply.lanes", 3, 2, parameters);
    Loop loop;
    loop_begin(e, &loop, index_constant(e, 0), NULL, 0);
    Value at[3];
    for (unsigned i = 0; i < 3; i++) {
        Value index = i < 2 ? loop.index : LLVMBuildMul(e->builder, loop.index, parameters[4], "");
        at[i] = offset_pointer(e, parameters[i], index, 8 * e->limbs);
    }
    emit_lanes_mul(e, at[0], at[1], at[2]);
    loop_end(e, &loop, parameters[3], index_constant(e, lane_count(e)), NULL);
    LLVMBuildRetVoid(e->builder);
    LLVMPositionBuilderAtEnd(e->builder, caller);
    return e->lanes_multiplier;
}

static Value copy_per_lane(Emitter *e, Value element) {
    Value copies = stack_elements(e, lane_count(e));
    Value words[MAX_WORDS];
    load_words(e, words, element);
    for (unsigned i = 0; i < lane_count(e); i++) {
        store_words(e, offset_pointer(e, copies, index_constant(e, i), 8 * e->limbs), words);
    }
    return copies;
}

static void multiply_in_lanes(Emitter *e, Operation operation, const Value *at, Value count) {
    Value b = operation == OPERATION_SQUARE ? at[1] : at[2];
    if (operation == OPERATION_TO_MONTGOMERY || operation == OPERATION_FROM_MONTGOMERY) {
        b = conversion_factor(e, operation);
    }
    bool has_one_factor = operation != OPERATION_MUL && operation != OPERATION_SQUARE;
    Value arguments[] = {at[0], at[1], has_one_factor ? copy_per_lane(e, b) : b, count,
                         index_constant(e, has_one_factor ? 0 : 1)};
    call_function(e, lanes_multiplier(e), arguments);
}

static void emit_lanes(Emitter *e, const KernelShape *shape, const Value *parameters, Value count) {
    Operation operation = shape->operation;
    if (!is_additive(operation) && !lanes_have_own_form(e, operation)) {
        multiply_in_lanes(e, operation, parameters, count);
        return;
    }
    Loop loop;
    loop_begin(e, &loop, index_constant(e, 0), NULL, 0);
    Value at[MAX_PARAMETERS] = {0};
    locate_elements(e, at, shape, parameters, loop.index);
    switch (operation) {
    case OPERATION_ADD:
        emit_lanes_add(e, at[0], at[1], at[2]);
        break;
    case OPERATION_SUB:
        emit_lanes_sub(e, at[0], at[1], at[2]);
        break;
    case OPERATION_NEG:
        emit_lanes_sub(e, at[0], NULL, at[1]);
        break;
    case OPERATION_SQUARE:
        emit_lanes_square(e, at[0], at[1]);
        break;
    default:
        emit_lanes_from_montgomery(e, at[0], at[1]);
        break;
    }
    loop_end(e, &loop, count, index_constant(e, lane_count(e)), NULL);
}

static bool lanes_pay(const Emitter *e, Operation operation) {
    if (e->limbs > MAX_LANE_LIMBS) {
        return false;
    }
    if (is_additive(operation)) { // two lanes do not make up for the lack of a carry flag
        return lane_count(e) >= 4 && e->limbs >= 2 && e->limbs <= MAX_ADDITIVE_LANE_LIMBS &&
               e->spare_bits;
    }
    return lane_count(e) && e->limbs >= 3;
}

void emit_array(Emitter *e, const KernelShape *shape, const Value *parameters) {
    Value done = index_constant(e, 0);
    bool in_lanes = lanes_pay(e, shape->operation);
    if (in_lanes) {
        Value whole_vectors = index_constant(e, -(uint64_t)lane_count(e));
        done = LLVMBuildAnd(e->builder, parameters[shape->operands + 1], whole_vectors, "");
        LLVMBasicBlockRef after = if_begin(e, LLVMBuildIsNotNull(e->builder, done, ""));
        emit_lanes(e, shape, parameters, done);
        if_end(e, after);
    }
    emit_element_loop(e, shape, parameters, done, index_constant(e, 1), !in_lanes);
}
