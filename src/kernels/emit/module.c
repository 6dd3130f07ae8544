#include "kernels/emit/module.h"

#include <stdio.h>

#include "kernels/emit/additive.h"
#include "kernels/emit/invert.h"
#include "kernels/emit/montgomery.h"

static void describe_field(Emitter *e, mpz_srcptr modulus) {
    unsigned bits = (unsigned)mpz_sizeinbase(modulus, 2);
    e->modulus = modulus;
    e->limbs = (bits + 63) / 64;
    e->spare_bits = 64 * e->limbs - bits;
    e->word_bits = 64;
    e->words = 64 * e->limbs / e->word_bits;
    e->word = integer_type(e, e->word_bits);
    mpz_t r_squared;
    mpz_init(r_squared);
    mpz_setbit(r_squared, 128UL * e->limbs);
    mpz_mod(r_squared, r_squared, modulus);
    for (unsigned i = 0; i < e->words; i++) {
        e->p[i] = word_constant(e, bits_of(modulus, i * e->word_bits, e->word_bits));
        e->r_squared[i] = word_constant(e, bits_of(r_squared, i * e->word_bits, e->word_bits));
    }
    mpz_clear(r_squared);
}

static void emit_scalar(Emitter *e, Operation operation, const Value *at) {
    switch (operation) {
    case OPERATION_ADD:
        emit_add(e, at[0], at[1], at[2]);
        break;
    case OPERATION_SUB:
        emit_sub(e, at[0], at[1], at[2]);
        break;
    case OPERATION_NEG:
        emit_neg(e, at[0], at[1]);
        break;
    case OPERATION_MUL:
    case OPERATION_SCALE:
        emit_mul(e, at[0], at[1], at[2]);
        break;
    case OPERATION_SQUARE:
        emit_square(e, at[0], at[1]);
        break;
    case OPERATION_TO_MONTGOMERY:
        emit_to_montgomery(e, at[0], at[1]);
        break;
    case OPERATION_FROM_MONTGOMERY:
        emit_from_montgomery(e, at[0], at[1]);
        break;
    case OPERATION_INVERT:
        emit_invert(e, at[0], at[1]);
        break;
    }
}

static void emit_array(Emitter *e, const KernelShape *shape, Value *parameters) {
    Value count = parameters[shape->operands + 1];
    bool scales = shape->operation == OPERATION_SCALE;
    LLVMBasicBlockRef after = if_begin(e, LLVMBuildIsNotNull(e->builder, count, ""));
    Loop loop;
    loop_begin(e, &loop, index_constant(e, 0), NULL, 0);
    for (unsigned i = 0; i <= (scales ? 1 : shape->operands); i++) {
        parameters[i] = offset_pointer(e, parameters[i], loop.index, 8 * e->limbs);
    }
    call_function(e, e->scalar[scales ? OPERATION_MUL : shape->operation], parameters);
    loop_end(e, &loop, count, 1, NULL);
    if_end(e, after);
}

static Value emit_kernel(Emitter *e, const KernelRequest *request, const KernelShape *shape) {
    LLVMTypeRef types[] = {e->pointer, e->pointer, e->pointer, NULL};
    types[shape->operands + 1] = e->index;
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(e->context), types,
                                        shape->operands + (shape->over_arrays ? 2 : 1), false);
    char name[128];
    (void)snprintf(name, sizeof name, "%s_%s", request->name, shape->name);
    Value function = LLVMAddFunction(e->module, name, type);
    if (request->table_only) {
        LLVMSetLinkage(function, LLVMInternalLinkage);
    }
    LLVMPositionBuilderAtEnd(e->builder, LLVMAppendBasicBlockInContext(e->context, function, ""));
    Value parameters[4] = {0};
    LLVMGetParams(function, parameters);
    if (shape->over_arrays) {
        emit_array(e, shape, parameters);
    } else {
        emit_scalar(e, shape->operation, parameters);
        e->scalar[shape->operation] = function;
    }
    LLVMBuildRetVoid(e->builder);
    return function;
}

LLVMModuleRef emit_module(LLVMContextRef context, const Target *target,
                          const KernelRequest *request) {
    Emitter e = {.context = context, .target = target};
    e.module = LLVMModuleCreateWithNameInContext(request->name, context);
    e.builder = LLVMCreateBuilderInContext(context);
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(target->machine);
    LLVMSetTarget(e.module, target->triple);
    LLVMSetModuleDataLayout(e.module, layout);
    e.index = LLVMIntPtrTypeInContext(context, layout);
    e.pointer = LLVMPointerTypeInContext(context, 0);
    LLVMDisposeTargetData(layout);
    describe_field(&e, request->modulus);

    Value functions[KERNEL_COUNT];
    for (size_t i = 0; i < KERNEL_COUNT; i++) {
        functions[i] = emit_kernel(&e, request, &kernel_shapes[i]);
    }
    if (request->table_only) {
        char name[128];
        (void)snprintf(name, sizeof name, "%s_table", request->name);
        Value table = constant_table(&e, name, LLVMConstArray2(e.pointer, functions, KERNEL_COUNT));
        LLVMSetLinkage(table, LLVMExternalLinkage);
    }
    LLVMDisposeBuilder(e.builder);
    return e.module;
}
