// An adapter takes a function's arguments as its source declares them, and calls it as the ABI
// demands. Whatever is not a scalar is a byval parameter or an sret result in its outer layout.
#include <llvm-c/Target.h>

#include "ir/llvm/origins.h"
#include "ir/llvm/passes.h"
#include "ir/llvm/signature.h"

typedef enum { INTO_MEMORY, OUT_OF_MEMORY } Direction;

// A value in each of its layouts.
typedef struct {
    LLVMValueRef outer;
    uint64_t outer_offset;
    LLVMValueRef memory;
    uint64_t memory_bit;
} Position;

static LLVMValueRef number(const Loader *loader, uint64_t value) {
    return LLVMConstInt(LLVMInt64TypeInContext(loader->context), value, false);
}

static LLVMValueRef byte_at(const Loader *loader, LLVMValueRef base, uint64_t offset) {
    LLVMValueRef index = number(loader, offset);
    return offset ? LLVMBuildGEP2(loader->builder, LLVMInt8TypeInContext(loader->context), base,
                                  &index, 1, "")
                  : base;
}

static LLVMValueRef load(const Loader *loader, LLVMTypeRef type, LLVMValueRef address) {
    LLVMValueRef value = LLVMBuildLoad2(loader->builder, type, address, "");
    LLVMSetAlignment(value, 1);
    return value;
}

static void store(const Loader *loader, LLVMValueRef value, LLVMValueRef address) {
    LLVMSetAlignment(LLVMBuildStore(loader->builder, value, address), 1);
}

// Memory starts as zeros, so a bit-field is or-ed into the bytes that it touches.
static void convert_leaf(const Loader *loader, const Shape *shape, Position at, Direction way) {
    LLVMBuilderRef builder = loader->builder;
    unsigned shift = at.memory_bit % 8;
    unsigned bits = (unsigned)shape->memory_bits;
    LLVMTypeRef span = LLVMIntTypeInContext(loader->context, (shift + bits + 7) / 8 * 8);
    LLVMValueRef amount = LLVMConstInt(span, shift, false);
    LLVMValueRef outer = byte_at(loader, at.outer, at.outer_offset);
    LLVMValueRef memory = byte_at(loader, at.memory, at.memory_bit / 8);
    LLVMValueRef bytes = load(loader, span, memory);
    if (way == OUT_OF_MEMORY) {
        LLVMValueRef shifted = LLVMBuildLShr(builder, bytes, amount, "");
        store(loader, LLVMBuildIntCast2(builder, shifted, shape->leaf, false, ""), outer);
        return;
    }
    LLVMValueRef value =
        LLVMBuildIntCast2(builder, load(loader, shape->leaf, outer),
                          LLVMIntTypeInContext(loader->context, bits), shape->is_signed, "");
    value = LLVMBuildShl(builder, LLVMBuildIntCast2(builder, value, span, false, ""), amount, "");
    store(loader, LLVMBuildOr(builder, bytes, value, ""), memory);
}

static void convert(const Loader *loader, const Shape *shape, Position at, Direction way) {
    if (shape->is_plain) {
        // Another member may live in a base class's tail padding.
        LLVMValueRef size = number(loader, (shape->data_end + 7) / 8);
        LLVMValueRef outer = byte_at(loader, at.outer, at.outer_offset);
        LLVMValueRef memory = byte_at(loader, at.memory, at.memory_bit / 8);
        LLVMBuildMemCpy(loader->builder, way == INTO_MEMORY ? memory : outer, 1,
                        way == INTO_MEMORY ? outer : memory, 1, size);
        return;
    }
    if (shape->kind == SHAPE_LEAF) {
        convert_leaf(loader, shape, at, way);
    }
    for (uint64_t i = 0; i < shape->count; i++) {
        const Shape *part = shape->members ? shape->members[i].shape : shape->element;
        Position inner = at;
        inner.outer_offset +=
            shape->members ? shape->members[i].outer_offset : i * part->outer_size;
        inner.memory_bit += shape->members ? shape->members[i].memory_bit : i * part->memory_bits;
        convert(loader, part, inner, way);
    }
}

// Where the function itself sees the value that `outer` points to.
static LLVMValueRef memory_for(const Loader *loader, const SourceValue *value, LLVMValueRef outer) {
    if (value->shape->is_plain && value->passing == PASS_BY_ADDRESS) {
        return outer;
    }
    // The last piece may be longer than the data in it.
    uint64_t size = value->shape->memory_bits / 8 + 8;
    LLVMTypeRef bytes = LLVMArrayType2(LLVMInt8TypeInContext(loader->context), size);
    LLVMValueRef memory = LLVMBuildAlloca(loader->builder, bytes, "");
    uint64_t alignment = value->shape->alignment;
    LLVMSetAlignment(memory, (unsigned)(alignment & -alignment));
    if (!value->shape->is_plain) {
        LLVMValueRef zero = LLVMConstNull(LLVMInt8TypeInContext(loader->context));
        LLVMBuildMemSet(loader->builder, memory, zero, number(loader, size), 1);
    }
    return memory;
}

static void pass_parameter(const Loader *loader, LLVMValueRef function, const SourceValue *value,
                           LLVMValueRef given, LLVMValueRef *arguments) {
    if (value->passing == PASS_DIRECTLY) {
        arguments[value->first] = given;
        return;
    }
    LLVMValueRef memory = memory_for(loader, value, given);
    if (memory != given) {
        convert(loader, value->shape, (Position){given, 0, memory, 0}, INTO_MEMORY);
    }
    for (unsigned i = 0; i < value->count; i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(function, value->first + i));
        arguments[value->first + i] =
            value->passing == PASS_BY_ADDRESS
                ? memory
                : load(loader, type, byte_at(loader, memory, value->offsets[i]));
    }
}

static LLVMValueRef call_function(const Loader *loader, LLVMValueRef function,
                                  LLVMValueRef *arguments) {
    unsigned count = LLVMCountParams(function);
    LLVMValueRef call = LLVMBuildCall2(loader->builder, LLVMGlobalGetValueType(function), function,
                                       arguments, count, "");
    for (unsigned i = 1; i <= count; i++) {
        LLVMAttributeRef byval = builtin_attribute(function, i, "byval");
        if (byval) {
            LLVMAddCallSiteAttribute(call, i, byval);
        }
    }
    return call;
}

static void build_body(Loader *loader, const Signature *signature) {
    LLVMValueRef function = signature->function;
    const SourceValue *result = &signature->result;
    unsigned has_sret = result->passing != PASS_DIRECTLY;
    LLVMValueRef *arguments = SCRATCH(loader, LLVMValueRef, LLVMCountParams(function) + 1);
    LLVMValueRef outer = has_sret ? LLVMGetParam(signature->adapter, 0) : NULL;
    LLVMValueRef memory = has_sret ? memory_for(loader, result, outer) : NULL;
    arguments[0] = memory; // overwritten unless the function has an sret parameter
    for (unsigned i = 0; i < signature->parameter_count; i++) {
        pass_parameter(loader, function, &signature->parameters[i],
                       LLVMGetParam(signature->adapter, has_sret + i), arguments);
    }
    LLVMValueRef call = call_function(loader, function, arguments);
    for (unsigned i = 0; i < result->count; i++) {
        LLVMValueRef piece =
            result->count > 1 ? LLVMBuildExtractValue(loader->builder, call, i, "") : call;
        store(loader, piece, byte_at(loader, memory, result->offsets[i]));
    }
    if (memory != outer) {
        convert(loader, result->shape, (Position){outer, 0, memory, 0}, OUT_OF_MEMORY);
    }
    LLVMBuildRet(loader->builder, !has_sret && result->shape ? call : NULL);
}

static LLVMTypeRef adapter_type(Loader *loader, const Signature *signature) {
    LLVMTypeRef pointer = LLVMPointerTypeInContext(loader->context, 0);
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(signature->function));
    LLVMTypeRef *types = SCRATCH(loader, LLVMTypeRef, signature->parameter_count + 1);
    unsigned count = 0;
    if (signature->result.passing != PASS_DIRECTLY) {
        types[count++] = pointer;
        result = LLVMVoidTypeInContext(loader->context);
    }
    for (unsigned i = 0; i < signature->parameter_count; i++) {
        const SourceValue *value = &signature->parameters[i];
        types[count++] = value->passing == PASS_DIRECTLY
                             ? LLVMTypeOf(LLVMGetParam(signature->function, value->first))
                             : pointer;
    }
    return LLVMFunctionType(result, types, count, false);
}

static void add_adapter(Loader *loader, Signature *signature) {
    LLVMValueRef function = signature->function;
    const char *name = keep_format(loader, "%s.adapter", value_name(function));
    signature->adapter = LLVMAddFunction(loader->module, name, adapter_type(loader, signature));
    origins_name_function(signature->adapter, loader->job->sources[0].path);
    LLVMPositionBuilderAtEnd(
        loader->builder, LLVMAppendBasicBlockInContext(loader->context, signature->adapter, ""));
    LLVMSetCurrentDebugLocation2(
        loader->builder,
        LLVMDIBuilderCreateDebugLocation(loader->context, LLVMGetDebugLocLine(function), 0,
                                         LLVMGetSubprogram(function), NULL));
    build_body(loader, signature);
    map_set(loader, &loader->signatures, signature->adapter, signature);
}

static bool needs_adapter(const Signature *signature) {
    bool is_direct = signature->result.passing == PASS_DIRECTLY;
    for (unsigned i = 0; i < signature->parameter_count; i++) {
        is_direct = is_direct && signature->parameters[i].passing == PASS_DIRECTLY;
    }
    return !is_direct;
}

void add_adapters(Loader *loader) {
    EACH_FUNCTION(function, loader->module) {
        Signature *signature = may_be_entry(function) ? signature_read(loader, function) : NULL;
        if (!signature) {
            continue;
        }
        map_set(loader, &loader->signatures, function, signature);
        if (needs_adapter(signature)) {
            add_adapter(loader, signature);
        }
    }
}
