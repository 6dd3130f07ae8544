#include "kernels/emit/module.h"

#include <stdio.h>

#include "kernels/emit/arrays.h"
#include "kernels/emit/scalar.h"

enum { SYMBOL_SIZE = KERNEL_MAX_NAME + 32 };

static void split_constant(const Emitter *e, Value *words, mpz_srcptr value) {
    for (unsigned i = 0; i < e->words; i++) {
        words[i] = word_constant(e, bits_of(value, i * e->word_bits, e->word_bits));
    }
}

static void describe_field(Emitter *e, mpz_srcptr modulus) {
    unsigned bits = (unsigned)mpz_sizeinbase(modulus, 2);
    e->modulus = modulus;
    e->limbs = (bits + 63) / 64;
    e->spare_bits = 64 * e->limbs - bits;
    e->word_bits = e->target->word_bits;
    e->words = 64 * e->limbs / e->word_bits;
    e->word = integer_type(e, e->word_bits);
    split_constant(e, e->p, modulus);
    mpz_t value;
    mpz_init(value);
    mpz_ui_pow_ui(value, 2, bits);
    mpz_sub(value, value, modulus);
    split_constant(e, e->complement, value);
    mpz_ui_pow_ui(value, 2, 128UL * e->limbs);
    mpz_mod(value, value, modulus);
    split_constant(e, e->r_squared, value);
    mpz_ui_pow_ui(value, 2, e->word_bits);
    mpz_invert(value, value, modulus);
    split_constant(e, e->word_inverse, value);
    mpz_clear(value);
}

static Value emit_kernel(Emitter *e, const KernelRequest *request, const KernelShape *shape) {
    char name[SYMBOL_SIZE];
    (void)snprintf(name, sizeof name, "%s_%s", request->name, shape->name);
    Value parameters[MAX_PARAMETERS] = {0};
    Value function = begin_function(e, name, shape->operands + 1, shape->over_arrays, parameters);
    if (!request->table_only) {
        LLVMSetLinkage(function, LLVMExternalLinkage);
    }
    if (e->target->architecture == ARCH_AMDGPU) { // which cannot call a symbol that may be replaced
        LLVMSetVisibility(function, LLVMProtectedVisibility);
    }
    if (!shape->over_arrays) {
        emit_scalar(e, shape->operation, parameters);
        e->scalar[shape->operation] = function;
    } else if (target_is_gpu(e->target)) {
        emit_grid_loop(e, function, shape, parameters);
    } else {
        emit_array(e, shape, parameters);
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
        char name[SYMBOL_SIZE];
        (void)snprintf(name, sizeof name, "%s_table", request->name);
        Value table = constant_table(&e, name, LLVMConstArray2(e.pointer, functions, KERNEL_COUNT));
        LLVMSetLinkage(table, LLVMExternalLinkage);
    }
    LLVMDisposeBuilder(e.builder);
    return e.module;
}
