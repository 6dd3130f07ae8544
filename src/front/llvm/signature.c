#include "front/llvm/signature.h"

#include <llvm-c/Target.h>

#include "front/llvm/passes.h"

bool may_be_entry(LLVMValueRef function) {
    LLVMLinkage linkage = LLVMGetLinkage(function);
    return !LLVMIsDeclaration(function) &&
           (tag_get(function, WHOLE_FUNCTION, TAG_CIRCUIT) ||
            (linkage != LLVMLinkOnceODRLinkage && linkage != LLVMAvailableExternallyLinkage));
}

static bool is_kind(LLVMTypeRef type, LLVMTypeKind kind) {
    return LLVMGetTypeKind(type) == kind;
}

// zkLLVM's compiler has the triple that we write too, but another ABI and another layout.
bool has_x86_64_abi(LLVMModuleRef module) {
    const char *triple = LLVMGetTarget(module);
    return (has_prefix(triple, "x86_64") && !strstr(triple, "windows")) ||
           (strcmp(triple, "assigner") == 0 &&
            strcmp(LLVMGetDataLayoutStr(module), NATIVE_LAYOUT) == 0);
}

// `passed` is the IR's type for the value, or NULL. ABIs widen only a _BitInt of over 32 bits.
static const Shape *with_exact_width(Loader *loader, const Shape *shape, LLVMValueRef function,
                                     unsigned index, LLVMTypeRef passed) {
    if (!shape || !shape->is_bit_precise) {
        return shape;
    }
    const char *noted = tag_get(function, index, TAG_BITS);
    uint64_t bits =
        passed && is_kind(passed, LLVMIntegerTypeKind) ? LLVMGetIntTypeWidth(passed) : 0;
    if (shape->memory_bits > 32 && (bits % 64 == 0 || bits <= shape->memory_bits / 2)) {
        bits = noted ? strtoul(noted, NULL, 10) : 0;
    }
    return bits && bits <= shape->memory_bits
               ? shape_narrowed(loader, shape, bits, shape->memory_bits)
               : shape;
}

// Whatever the ABI, a single piece that is long enough is the value as it lies in memory.
static bool match_whole(SourceValue *value, LLVMValueRef function, LLVMTypeRef type) {
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function));
    bool is_image = LLVMTypeIsSized(type) && !is_kind(type, LLVMPointerTypeKind) &&
                    !is_kind(type, LLVMScalableVectorTypeKind) &&
                    !(is_kind(type, LLVMStructTypeKind) && LLVMIsLiteralStruct(type));
    uint64_t bits = is_image ? 8 * LLVMStoreSizeOfType(layout, type) : 0;
    value->passing = PASS_IN_PIECES;
    value->count = 1;
    return value->shape->data_end && bits >= value->shape->data_end &&
           bits <= value->shape->memory_bits + 64;
}

// A value in registers takes a piece for each eight bytes that hold data; a vector may fill two.
static bool match_pieces(SourceValue *value, LLVMValueRef function, const LLVMTypeRef *types,
                         unsigned available) {
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function));
    value->passing = PASS_IN_PIECES;
    uint64_t offset = value->shape->data_begin / 64 * 8;
    while (8 * offset < value->shape->data_end) {
        if (value->count == available || value->count == MOST_PIECES ||
            !LLVMTypeIsSized(types[value->count]) ||
            is_kind(types[value->count], LLVMScalableVectorTypeKind)) {
            return false;
        }
        uint64_t size = LLVMStoreSizeOfType(layout, types[value->count]);
        if (size > 8 && 8 * (offset + size) > value->shape->memory_bits) {
            return false;
        }
        value->offsets[value->count++] = offset;
        offset += size > 8 ? size : 8;
    }
    return true;
}

static bool is_usable(const Shape *shape) {
    return shape && shape->conversions <= MOST_CONVERSIONS;
}

static bool is_by_address(const Shape *shape, LLVMValueRef function, unsigned index) {
    enum { MOST_BITS_IN_REGISTERS = 128 };
    return shape->is_passed_by_address ||
           (shape->data_end && type_attribute(function, index + 1, "byval")) ||
           (!has_x86_64_abi(LLVMGetGlobalParent(function)) &&
            shape->memory_bits > MOST_BITS_IN_REGISTERS &&
            is_kind(LLVMTypeOf(LLVMGetParam(function, index)), LLVMPointerTypeKind));
}

// `types` are the IR parameters from value->first on.
static bool match_parameter(Loader *loader, SourceValue *value, Node type, unsigned position,
                            LLVMValueRef function, const LLVMTypeRef *types, unsigned available) {
    Node bare = bare_type(loader, type);
    if (is_address(bare)) {
        Node target = node_operand(loader, bare, TYPE_BASE);
        const Shape *pointee = shape_of(loader, target, function, position);
        value->points_to_void = !bare_type(loader, target);
        value->pointee = is_usable(pointee) ? pointee : NULL;
    }
    bool is_reference = value->pointee && node_tag(bare) != DWARF_POINTER;
    value->shape = is_reference
                       ? value->pointee
                       : with_exact_width(loader, shape_of(loader, type, function, position),
                                          function, value->first + 1, available ? types[0] : NULL);
    if (!is_usable(value->shape)) {
        return false;
    }
    if (available && (is_reference || is_by_address(value->shape, function, value->first))) {
        value->passing = PASS_BY_ADDRESS;
        value->count = 1;
        return is_kind(types[0], LLVMPointerTypeKind);
    }
    if (available && value->shape->leaf == types[0] && !value->shape->dialect) {
        value->count = 1;
        return true;
    }
    return has_x86_64_abi(LLVMGetGlobalParent(function))
               ? match_pieces(value, function, types, available)
               : available && match_whole(value, function, types[0]);
}

static bool match_result(Loader *loader, SourceValue *value, Node type, LLVMValueRef function) {
    LLVMTypeRef returned = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    bool is_void = is_kind(returned, LLVMVoidTypeKind);
    if (!bare_type(loader, type)) {
        return is_void;
    }
    value->shape = with_exact_width(loader, shape_of(loader, type, function, SHAPE_OF_RESULT),
                                    function, LLVMAttributeReturnIndex, returned);
    if (!is_usable(value->shape)) {
        return false;
    }
    if (LLVMCountParams(function) && type_attribute(function, 1, "sret")) {
        value->passing = PASS_BY_ADDRESS;
        return is_void;
    }
    if (value->shape->leaf == returned && !value->shape->dialect) {
        return true;
    }
    if (!has_x86_64_abi(LLVMGetGlobalParent(function))) {
        return match_whole(value, function, returned);
    }
    LLVMTypeRef pieces[MOST_PIECES] = {returned};
    unsigned count = !is_void;
    if (is_kind(returned, LLVMStructTypeKind)) {
        if (LLVMCountStructElementTypes(returned) != MOST_PIECES) {
            return false;
        }
        LLVMGetStructElementTypes(returned, pieces);
        count = MOST_PIECES;
    }
    return match_pieces(value, function, pieces, count) && value->count == count;
}

static void take_name(Loader *loader, SourceValue *parameter, Node variable) {
    Node name = node_operand(loader, variable, VARIABLE_NAME);
    unsigned length = 0;
    const char *text = LLVMIsAMDString(name) ? LLVMGetMDString(name, &length) : NULL;
    parameter->name = length ? keep_text(loader, text, length) : NULL;
}

// A function's first variables are its parameters. Optimised code lists them with the subprogram.
static void read_names(Loader *loader, Signature *signature, Node subprogram) {
    Nodes retained = node_operands(loader, node_operand(loader, subprogram, SUBPROGRAM_RETAINED));
    unsigned named = 0;
    for (unsigned i = 0; i < retained.count && named < signature->parameter_count; i++) {
        if (node_tag(retained.items[i]) == DWARF_VARIABLE) {
            take_name(loader, &signature->parameters[named++], retained.items[i]);
        }
    }
    if (named) {
        return;
    }
    EACH_VARIABLE_RECORD(record, signature->function) {
        if (named == signature->parameter_count ||
            LLVMGetInstructionParent(record.before) !=
                LLVMGetEntryBasicBlock(signature->function)) {
            break;
        }
        if (record.kind != LLVMDbgRecordValue &&
            node_operand(loader, record.variable, VARIABLE_SCOPE) == subprogram) {
            take_name(loader, &signature->parameters[named++], record.variable);
        }
    }
}

Nodes signature_types(Loader *loader, LLVMValueRef function) {
    Node subroutine = node_operand(loader, subprogram_of(loader, function), SUBPROGRAM_TYPE);
    Nodes types = node_operands(loader, node_operand(loader, subroutine, SUBROUTINE_TYPES));
    // A last entry without a type stands for "...".
    types.count -= types.count > 1 && !types.items[types.count - 1];
    return types;
}

Signature *signature_read(Loader *loader, LLVMValueRef function) {
    Nodes types = signature_types(loader, function);
    if (!types.count) {
        return NULL;
    }
    unsigned count = LLVMCountParams(function);
    LLVMTypeRef *ir_types = SCRATCH(loader, LLVMTypeRef, count);
    LLVMGetParamTypes(LLVMGlobalGetValueType(function), ir_types);
    Signature *signature = SCRATCH(loader, Signature, 1);
    *signature = (Signature){.function = function,
                             .parameter_count = types.count - 1,
                             .parameters = SCRATCH(loader, SourceValue, types.count - 1)};
    if (!match_result(loader, &signature->result, types.items[0], function)) {
        return NULL;
    }
    unsigned next = signature->result.passing == PASS_BY_ADDRESS;
    for (unsigned i = 0; i < signature->parameter_count; i++) {
        SourceValue *parameter = &signature->parameters[i];
        parameter->first = next;
        if (!match_parameter(loader, parameter, types.items[i + 1], i, function, ir_types + next,
                             count - next)) {
            return NULL;
        }
        next += parameter->count;
    }
    read_names(loader, signature, subprogram_of(loader, function));
    return next == count ? signature : NULL;
}
