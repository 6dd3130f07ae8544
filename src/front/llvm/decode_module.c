#include "front/dialect/rewrite.h"
#include "front/llvm/decoder.h"
#include "front/llvm/passes.h"

static bool is_program_data(LLVMValueRef global) {
    return !has_prefix(value_name(global), "llvm.") && !is_in_section(global, "llvm.metadata");
}

static bool is_program_code(LLVMValueRef function) {
    return !tag_get(function, WHOLE_FUNCTION, OUTLINED_CONSTANT);
}

static void choose_layout(Decoder *decoder, LLVMValueRef global) {
    bool is_foreign = decoder->native.data && is_in_section(global, RUNTIME_SECTION);
    decoder->layout = is_foreign ? &decoder->native : &decoder->program;
}

static IrGlobal decode_global(Decoder *decoder, LLVMValueRef global) {
    const char *name = value_name(global);
    const IrType *type = decode_type(decoder, LLVMGlobalGetValueType(global));
    LLVMValueRef initializer = LLVMGetInitializer(global);
    uint64_t alignment = LLVMGetAlignment(global);
    return (IrGlobal){.name = keep_text(decoder->loader, name, strlen(name)),
                      .type = type,
                      .initializer = initializer ? decode_constant(decoder, initializer) : IR_NONE,
                      .alignment = alignment ? alignment : type->alignment,
                      .is_constant = LLVMIsGlobalConstant(global)};
}

typedef struct {
    uint64_t order; // the priority, then the position in the list
    uint32_t function;
} Constructor;

static int compare_constructors(const void *a, const void *b) {
    uint64_t first = ((const Constructor *)a)->order;
    uint64_t second = ((const Constructor *)b)->order;
    return (first > second) - (first < second);
}

static void decode_constructors(Decoder *decoder, IrModule *module) {
    Loader *loader = decoder->loader;
    LLVMValueRef global = LLVMGetNamedGlobal(loader->module, "llvm.global_ctors");
    LLVMValueRef list = global ? LLVMIsAConstantArray(LLVMGetInitializer(global)) : NULL;
    unsigned listed = list ? (unsigned)LLVMGetNumOperands(list) : 0;
    Constructor *found = SCRATCH(loader, Constructor, listed);
    uint32_t count = 0;
    for (unsigned i = 0; i < listed; i++) {
        LLVMValueRef entry = LLVMGetOperand(list, i);
        LLVMValueRef priority = LLVMIsAConstantInt(LLVMGetAggregateElement(entry, 0));
        uint32_t target = decode_constant(decoder, LLVMGetAggregateElement(entry, 1));
        IrConstant constant = decoder->constants.items[target];
        if (priority && constant.kind == IR_CONSTANT_FUNCTION) {
            found[count++] =
                (Constructor){LLVMConstIntGetZExtValue(priority) << 32 | i, constant.index};
        }
    }
    qsort(found, count, sizeof *found, compare_constructors);
    uint32_t *constructors = KEEP(loader, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        constructors[i] = found[i].function;
    }
    module->constructors = constructors;
    module->constructor_count = count;
}

static void decode_definitions(Decoder *decoder, IrModule *module) {
    Loader *loader = decoder->loader;
    IrGlobal *globals = KEEP(loader, IrGlobal, module->global_count);
    IrFunction *functions = KEEP(loader, IrFunction, module->function_count);
    module->globals = globals;
    module->functions = functions;
    EACH_GLOBAL(global, loader->module) {
        if (is_program_data(global)) {
            choose_layout(decoder, global);
            *globals++ = decode_global(decoder, global);
        }
    }
    EACH_FUNCTION(function, loader->module) {
        if (is_program_code(function)) {
            choose_layout(decoder, function);
            decode_function(decoder, functions++, function);
        }
    }
}

IrModule *decode_module(Loader *loader) {
    Decoder *decoder = SCRATCH(loader, Decoder, 1);
    decoder->loader = loader;
    decoder->layout = &decoder->program;
    decoder->program.data = LLVMGetModuleDataLayout(loader->module);
    if (strcmp(LLVMGetDataLayoutStr(loader->module), NATIVE_LAYOUT) != 0) {
        decoder->native.data = LLVMCreateTargetData(NATIVE_LAYOUT);
    }
    IrModule *module = KEEP(loader, IrModule, 1);
    module->path = keep_format(loader, "%s", loader->job->sources[0].path);
    module->byte_type = decode_type(decoder, LLVMInt8TypeInContext(loader->context));
    EACH_GLOBAL(global, loader->module) {
        if (is_program_data(global)) {
            index_set(decoder, &decoder->indices, global, module->global_count++);
        }
    }
    EACH_FUNCTION(function, loader->module) {
        if (is_program_code(function)) {
            index_set(decoder, &decoder->indices, function, module->function_count++);
        }
    }
    decode_constructors(decoder, module);
    decode_definitions(decoder, module);

    size_t count = decoder->constants.count;
    IrConstant *constants = KEEP(loader, IrConstant, count);
    module->constants =
        count ? memcpy(constants, decoder->constants.items, count * sizeof *constants) : constants;
    module->constant_count = (uint32_t)count;
    return module;
}
