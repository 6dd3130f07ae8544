// An adapter takes a function's arguments as its source declares them, and calls it as the ABI
// demands. Whatever is not a scalar is a byval parameter or an sret result in its outer layout.
#include "front/llvm/conversion.h"
#include "front/llvm/origins.h"
#include "front/llvm/passes.h"
#include "front/llvm/signature.h"

// Where the function itself sees the value that `outer` points to.
static LLVMValueRef memory_for(const Loader *loader, const SourceValue *value, LLVMValueRef outer) {
    if (value->shape->is_plain && value->passing == PASS_BY_ADDRESS) {
        return outer;
    }
    // The last piece may be longer than the data in it.
    uint64_t size = value->shape->memory_bits / 8 + (value->passing == PASS_IN_PIECES ? 8 : 0);
    return build_zeroed(loader, build_size(loader, size), value->shape->alignment);
}

static bool converts_pointee(const SourceValue *value) {
    return value->passing == PASS_DIRECTLY && value->pointee && !value->pointee->is_plain;
}

// The input decides how many elements there are, and the interpreter knows the size of their array.
static LLVMValueRef converted_array(const Loader *loader, const Shape *element,
                                    LLVMValueRef outer) {
    LLVMBuilderRef builder = loader->builder;
    LLVMValueRef extent = build_named_call(loader, "__assigner_extent",
                                           LLVMInt64TypeInContext(loader->context), &outer, 1);
    LLVMValueRef count =
        LLVMBuildUDiv(builder, extent, build_size(loader, element->outer_size), "");
    LLVMValueRef size =
        LLVMBuildMul(builder, count, build_size(loader, element->memory_bits / 8), "");
    LLVMValueRef memory = build_zeroed(loader, size, element->alignment);
    build_conversion(loader, element, count, outer, memory, INTO_MEMORY);
    return memory;
}

static void pass_parameter(const Loader *loader, LLVMValueRef function, const SourceValue *value,
                           LLVMValueRef given, LLVMValueRef *arguments) {
    if (value->passing == PASS_DIRECTLY) {
        arguments[value->first] =
            converts_pointee(value) ? converted_array(loader, value->pointee, given) : given;
        return;
    }
    LLVMValueRef memory = memory_for(loader, value, given);
    if (memory != given) {
        build_conversion(loader, value->shape, build_size(loader, 1), given, memory, INTO_MEMORY);
    }
    for (unsigned i = 0; i < value->count; i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(function, value->first + i));
        arguments[value->first + i] = value->passing == PASS_BY_ADDRESS
                                          ? memory
                                          : build_load(loader, type, memory, value->offsets[i]);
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
        build_store(loader, piece, memory, result->offsets[i]);
    }
    if (memory != outer) {
        build_conversion(loader, result->shape, build_size(loader, 1), outer, memory,
                         OUT_OF_MEMORY);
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
        const SourceValue *value = &signature->parameters[i];
        is_direct = is_direct && value->passing == PASS_DIRECTLY && !converts_pointee(value);
    }
    return !is_direct;
}

static void adapt(Loader *loader, PointerMap *seen, LLVMValueRef function) {
    Signature *signature = signature_read(loader, function);
    // The run-time library's copy may replace it, and another function then get its address.
    bool is_borrowed = LLVMGetLinkage(function) == LLVMAvailableExternallyLinkage;
    if (is_borrowed || (signature && needs_adapter(signature) && !may_be_entry(function))) {
        signature = NULL;
    }
    const char *refusal = signature_refusal(loader, seen, function, signature);
    if (refusal) {
        tag_set(function, WHOLE_FUNCTION, TAG_ENTRY_REFUSAL, refusal);
    } else if (signature) {
        map_set(loader, &loader->signatures, function, signature);
        if (needs_adapter(signature)) {
            add_adapter(loader, signature);
        }
    }
}

void add_adapters(Loader *loader) {
    PointerMap seen = {0};
    add_rust_entries(loader);
    EACH_FUNCTION(function, loader->module) {
        bool is_adapter = map_get(&loader->signatures, function) != NULL;
        if (!LLVMIsDeclaration(function) && !is_adapter &&
            !tag_get(function, WHOLE_FUNCTION, TAG_ENTRY_REFUSAL)) {
            adapt(loader, &seen, function);
        }
    }
}
