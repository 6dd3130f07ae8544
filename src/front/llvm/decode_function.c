#include "front/dialect/statements.h"
#include <llvm-c/DebugInfo.h>

#include "front/llvm/decoder.h"
#include "front/llvm/demangle.h"
#include "front/llvm/origins.h"
#include "front/llvm/passes.h"

static bool has_result(LLVMValueRef instruction) {
    return LLVMGetTypeKind(LLVMTypeOf(instruction)) != LLVMVoidTypeKind;
}

// Fences, and markers that only inform the optimiser or the debugger, do nothing to one thread.
static bool is_dropped(LLVMValueRef instruction) {
    static const char *const MARKERS[] = {"llvm.lifetime.",
                                          "llvm.invariant.end",
                                          "llvm.experimental.noalias.scope.decl",
                                          "llvm.var.annotation",
                                          "llvm.codeview.annotation",
                                          "llvm.donothing",
                                          "llvm.sideeffect",
                                          "llvm.pseudoprobe",
                                          "llvm.prefetch",
                                          "llvm.va_end",
                                          "llvm.fake.use"};
    const char *callee = callee_name(instruction);
    for (size_t i = 0; *callee && !has_result(instruction) && i < COUNT_OF(MARKERS); i++) {
        if (has_prefix(callee, MARKERS[i])) {
            return true;
        }
    }
    return LLVMIsAFenceInst(instruction);
}

// Phis and jumps refer forwards, so everything is numbered first.
static void number_values(Decoder *decoder, IrFunction *decoded, LLVMValueRef function) {
    for (uint32_t i = 0; i < decoded->parameter_count; i++) {
        index_set(decoder, &decoder->indices, LLVMGetParam(function, i), i);
    }
    decoded->register_count = decoded->parameter_count;
    EACH_BLOCK(block, function) {
        index_set(decoder, &decoder->indices, block, decoded->block_count++);
    }
    EACH_INSTRUCTION(instruction, function) {
        if (has_result(instruction)) {
            index_set(decoder, &decoder->indices, instruction, decoded->register_count++);
        }
        decoded->instruction_count += !is_dropped(instruction);
        decoded->instruction_count += LLVMIsAInvokeInst(instruction) != NULL;
    }
}

static const char *instruction_text(Loader *loader, LLVMValueRef instruction) {
    const Origin *origin = origin_of(loader, instruction);
    if (!origin) {
        return "";
    }
    char *line = KEEP(loader, char, (size_t)(origin->text.end - origin->text.at) + 1);
    statement_write(line, origin->text);
    return line;
}

// No invoke that is left unwinds: what is thrown below it is a failure.
static IrInstruction jump_after(Decoder *decoder, LLVMValueRef invoke, const IrInstruction *call) {
    uint32_t *target = KEEP(decoder->loader, uint32_t, 1);
    *target = index_get(&decoder->indices, LLVMGetNormalDest(invoke));
    return (IrInstruction){
        .opcode = IR_JUMP,
        .type = decode_type(decoder, LLVMVoidTypeInContext(decoder->loader->context)),
        .result = IR_NONE,
        .block_count = 1,
        .blocks = target,
        .place = call->place,
        .text = call->text};
}

static void decode_body(Decoder *decoder, IrFunction *decoded, LLVMValueRef function,
                        const IrType **register_types) {
    Loader *loader = decoder->loader;
    IrBlock *blocks = KEEP(loader, IrBlock, decoded->block_count);
    IrInstruction *instructions = KEEP(loader, IrInstruction, decoded->instruction_count);
    decoded->blocks = blocks;
    decoded->instructions = instructions;
    uint32_t count = 0;
    uint32_t first = 0;
    EACH_INSTRUCTION(instruction, function) {
        if (is_dropped(instruction)) {
            continue;
        }
        IrInstruction *at = &instructions[count++];
        at->result = has_result(instruction) ? index_get(&decoder->indices, instruction) : IR_NONE;
        decode_operation(decoder, at, instruction);
        at->place = instruction_place(loader, instruction, decoded->place);
        at->text = instruction_text(loader, instruction);
        if (at->result != IR_NONE) {
            register_types[at->result] = at->type;
        }
        if (LLVMIsAInvokeInst(instruction)) {
            instructions[count++] = jump_after(decoder, instruction, at);
        }
        if (LLVMIsATerminatorInst(instruction)) {
            *blocks++ = (IrBlock){first, count - first};
            first = count;
        }
    }
}

static const IrType *attribute_type(Decoder *decoder, LLVMValueRef function, unsigned parameter,
                                    const char *attribute) {
    LLVMTypeRef type = type_attribute(function, parameter + 1, attribute);
    return type ? decode_type(decoder, type) : NULL;
}

static IrParameter decode_parameter(Decoder *decoder, LLVMValueRef function, unsigned index) {
    LLVMValueRef value = LLVMGetParam(function, index);
    const char *name = value_name(value);
    return (IrParameter){.name = *name ? keep_text(decoder->loader, name, strlen(name)) : NULL,
                         .type = decode_type(decoder, LLVMTypeOf(value)),
                         .byval = attribute_type(decoder, function, index, "byval"),
                         .sret = attribute_type(decoder, function, index, "sret"),
                         .is_private = tag_get(function, index + 1, TAG_PRIVATE) != NULL};
}

// The linker numbers the static functions that share a name: "compress.262".
static const char *name_in_source(Loader *loader, LLVMValueRef function, const char *symbol) {
    const char *name = demangle(loader, symbol);
    const char *dot = strchr(name, '.');
    bool is_compiled = LLVMGetSubprogram(function) || is_in_section(function, RUNTIME_SECTION);
    bool is_numbered = name == symbol && is_compiled && dot && dot > name &&
                       LLVMGetLinkage(function) == LLVMInternalLinkage &&
                       !dot[strspn(dot, ".0123456789")];
    return is_numbered ? keep_text(loader, name, (size_t)(dot - name)) : name;
}

void decode_function(Decoder *decoder, IrFunction *decoded, LLVMValueRef function) {
    Loader *loader = decoder->loader;
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    const char *original = tag_get(function, WHOLE_FUNCTION, TAG_VARIANT_OF);
    const char *name = keep_format(loader, "%s", original ? original : value_name(function));
    const char *wrapped = tag_get(function, WHOLE_FUNCTION, TAG_WRAPPER);
    const char *refusal = tag_get(function, WHOLE_FUNCTION, TAG_ENTRY_REFUSAL);
    *decoded =
        (IrFunction){.name = name,
                     .source_name = wrapped && *wrapped ? keep_format(loader, "%s", wrapped)
                                                        : name_in_source(loader, function, name),
                     .place = function_place(loader, function),
                     .is_circuit = tag_get(function, WHOLE_FUNCTION, TAG_CIRCUIT) != NULL,
                     .is_variadic = LLVMIsFunctionVarArg(type),
                     .result_is_signed =
                         builtin_attribute(function, LLVMAttributeReturnIndex, "signext") != NULL,
                     .is_runtime = is_in_section(function, RUNTIME_SECTION),
                     .is_adapter = wrapped != NULL,
                     .is_variant = original != NULL,
                     .entry_refusal = refusal ? keep_text(loader, refusal, strlen(refusal)) : NULL,
                     .adapter = IR_NONE,
                     .result = decode_type(decoder, LLVMGetReturnType(type)),
                     .parameter_count = LLVMCountParams(function)};
    number_values(decoder, decoded, function);
    IrParameter *parameters = KEEP(loader, IrParameter, decoded->parameter_count);
    const IrType **register_types = KEEP(loader, const IrType *, decoded->register_count);
    for (uint32_t i = 0; i < decoded->parameter_count; i++) {
        parameters[i] = decode_parameter(decoder, function, i);
        register_types[i] = parameters[i].type;
    }
    decoded->parameters = parameters;
    decoded->register_types = register_types;
    decode_body(decoder, decoded, function, register_types);
    decode_signature(decoder, decoded, parameters, function);
}
