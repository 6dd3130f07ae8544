#include "ir/llvm/signature.h"

#include <llvm-c/Target.h>

#include "ir/llvm/passes.h"

// An adapter takes code for each; beyond this, the IR's own types are the better interface.
enum { MOST_CONVERSIONS = 1 << 16 };

bool may_be_entry(LLVMValueRef function) {
    LLVMLinkage linkage = LLVMGetLinkage(function);
    return !LLVMIsDeclaration(function) &&
           (tag_get(function, WHOLE_FUNCTION, TAG_CIRCUIT) ||
            (linkage != LLVMLinkOnceODRLinkage && linkage != LLVMAvailableExternallyLinkage));
}

uint64_t tag_number(LLVMValueRef function, const char *tag, const char *path) {
    for (const char *at = tag_get(function, WHOLE_FUNCTION, tag); at; at = strchr(at, ';')) {
        at += *at == ';';
        if (has_prefix(at, path) && at[strlen(path)] == '=') {
            return strtoull(at + strlen(path) + 1, NULL, 10);
        }
    }
    return 0;
}

static bool is_kind(LLVMTypeRef type, LLVMTypeKind kind) {
    return LLVMGetTypeKind(type) == kind;
}

static const Shape *with_exact_width(Loader *loader, const Shape *shape, LLVMValueRef function,
                                     unsigned index) {
    const char *noted = shape && shape->is_bit_precise ? tag_get(function, index, TAG_BITS) : NULL;
    uint64_t bits = noted ? strtoul(noted, NULL, 10) : 0;
    return bits && bits < shape->memory_bits
               ? shape_narrowed(loader, shape, bits, shape->memory_bits)
               : shape;
}

static bool is_direct(const Shape *shape, LLVMTypeRef type) {
    bool is_small_bit_precise = shape->is_bit_precise && shape->memory_bits <= 64 &&
                                is_kind(type, LLVMIntegerTypeKind) &&
                                LLVMGetIntTypeWidth(type) < shape->memory_bits;
    return shape->leaf == type || is_small_bit_precise;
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

// `types` are the IR parameters from value->first on.
static bool match_parameter(Loader *loader, SourceValue *value, Node type, LLVMValueRef function,
                            const LLVMTypeRef *types, unsigned available) {
    type = bare_type(loader, type);
    unsigned tag = node_tag(type);
    bool is_reference = tag == DWARF_REFERENCE || tag == DWARF_RVALUE_REFERENCE;
    if (is_reference || tag == DWARF_POINTER) {
        value->pointee = shape_of(loader, node_operand(loader, type, TYPE_BASE));
    }
    is_reference = is_reference && is_usable(value->pointee);
    value->shape = is_reference ? value->pointee : shape_of(loader, type);
    value->shape = with_exact_width(loader, value->shape, function, value->first + 1);
    if (!is_usable(value->shape)) {
        return false;
    }
    bool is_byval =
        available && value->shape->data_end && type_attribute(function, value->first + 1, "byval");
    if (is_reference || is_byval || value->shape->is_passed_by_address) {
        value->passing = PASS_BY_ADDRESS;
        value->count = 1;
        return available && is_kind(types[0], LLVMPointerTypeKind);
    }
    if (available && is_direct(value->shape, types[0])) {
        value->count = 1;
        return true;
    }
    return match_pieces(value, function, types, available);
}

static bool match_result(Loader *loader, SourceValue *value, Node type, LLVMValueRef function) {
    LLVMTypeRef returned = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    bool is_void = is_kind(returned, LLVMVoidTypeKind);
    if (!bare_type(loader, type)) {
        return is_void;
    }
    value->shape = with_exact_width(loader, shape_of(loader, type), function, 0);
    if (!is_usable(value->shape)) {
        return false;
    }
    if (LLVMCountParams(function) && type_attribute(function, 1, "sret")) {
        value->passing = PASS_BY_ADDRESS;
        return is_void;
    }
    if (is_direct(value->shape, returned)) {
        return true;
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
    for (LLVMValueRef at = named ? NULL : first_instruction(signature->function);
         at && named < signature->parameter_count; at = LLVMGetNextInstruction(at)) {
        LLVMValueRef address = NULL;
        Node variable = described_variable(loader, at, &address);
        if (variable && node_operand(loader, variable, VARIABLE_SCOPE) == subprogram) {
            take_name(loader, &signature->parameters[named++], variable);
        }
    }
}

// zkLLVM's compiler has the triple that we write too, but another ABI and another layout.
static bool has_known_abi(LLVMModuleRef module) {
    const char *triple = LLVMGetTarget(module);
    return (has_prefix(triple, "x86_64") && !strstr(triple, "windows")) ||
           (strcmp(triple, "assigner") == 0 &&
            strcmp(LLVMGetDataLayoutStr(module), NATIVE_LAYOUT) == 0);
}

Signature *signature_read(Loader *loader, LLVMValueRef function) {
    Node subprogram = subprogram_of(loader, function);
    Node subroutine = node_operand(loader, subprogram, SUBPROGRAM_TYPE);
    Nodes types = node_operands(loader, node_operand(loader, subroutine, SUBROUTINE_TYPES));
    if (!types.count || !has_known_abi(LLVMGetGlobalParent(function))) {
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
        if (!match_parameter(loader, parameter, types.items[i + 1], function, ir_types + next,
                             count - next)) {
            return NULL;
        }
        next += parameter->count;
    }
    read_names(loader, signature, subprogram);
    return next == count ? signature : NULL;
}
