// Finds what a function would lose, or let out, as the entry.
//
// Where the source's types cannot be read, the IR's own apply. That is safe only for plain types,
// of which the IR shows all that matters.
#include "front/llvm/dialect_names.h"
#include "front/llvm/passes.h"
#include "front/llvm/signature.h"

enum { MOST_DEPTH = 128 };

static const char INCOMPLETE[] = "a type that debug information only declares";
static const char PLAIN[] = "";

static const char *hidden_within(Loader *loader, PointerMap *seen, Node type, unsigned depth);

static const char *hidden_in_record(Loader *loader, PointerMap *seen, Node type, unsigned depth) {
    if (has_flag(type, LLVMDIFlagFwdDecl)) {
        return INCOMPLETE;
    }
    if (dialect_type_of_record(type_name(loader, type))) {
        return "a field element or a point";
    }
    const char *name = is_standard_class(loader, type) ? type_name(loader, type) : "";
    if (has_prefix(name, "bitset<") || strstr(name, "_ordering")) {
        return "a std::bitset or an ordering";
    }
    const char *hidden = node_tag(type) == DWARF_UNION ? "a union" : NULL;
    Nodes elements = type_elements(loader, type);
    for (unsigned i = 0; i < elements.count && hidden != INCOMPLETE; i++) {
        Node element = elements.items[i];
        if (holds_data(element)) {
            const char *part =
                has_flag(element, LLVMDIFlagBitField)
                    ? "a bit-field"
                    : hidden_within(loader, seen, node_operand(loader, element, TYPE_BASE), depth);
            hidden = !hidden || part == INCOMPLETE ? part : hidden;
        }
    }
    return hidden;
}

static const char *hidden_in_type(Loader *loader, PointerMap *seen, Node type, unsigned depth) {
    switch (node_tag(type)) {
    case DWARF_BASE_TYPE:
        if (node_prints(type, "DW_ATE_boolean")) {
            return "a bool";
        }
        return strstr(type_name(loader, type), "_BitInt") ? "a _BitInt" : NULL;
    case DWARF_ENUMERATION:
        return type_elements(loader, type).count ? "an enum" : NULL;
    case DWARF_ARRAY:
        return hidden_within(loader, seen, node_operand(loader, type, TYPE_BASE), depth);
    case DWARF_STRUCT:
    case DWARF_CLASS:
    case DWARF_UNION:
        return hidden_in_record(loader, seen, type, depth);
    case DWARF_MEMBER_POINTER:
        return "a pointer to a member";
    default:
        return NULL;
    }
}

// What a value in memory holds that its type in the IR does not show, or NULL.
static const char *hidden_within(Loader *loader, PointerMap *seen, Node type, unsigned depth) {
    if (has_typedef(loader, type, FULL_WIDTH_TYPEDEF)) {
        return NULL;
    }
    type = bare_type(loader, type);
    const char *hidden = map_get(seen, type);
    if (!hidden) {
        hidden = depth < MOST_DEPTH ? hidden_in_type(loader, seen, type, depth + 1)
                                    : "types that nest too deeply";
        map_set(loader, seen, type, (void *)(hidden ? hidden : PLAIN));
    }
    return hidden == PLAIN ? NULL : hidden;
}

// A bool that is passed by itself is an i1.
static const char *hidden_in_value(Loader *loader, PointerMap *seen, Node type) {
    Node bare = bare_type(loader, type);
    if (is_address(bare)) {
        return hidden_within(loader, seen, node_operand(loader, bare, TYPE_BASE), 0);
    }
    bool is_bool = node_tag(bare) == DWARF_BASE_TYPE && node_prints(bare, "DW_ATE_boolean");
    return is_bool ? NULL : hidden_within(loader, seen, type, 0);
}

static const char *hidden_in_result(Loader *loader, PointerMap *seen, Node type,
                                    LLVMValueRef function) {
    Node bare = bare_type(loader, type);
    if (is_address(bare) || node_tag(bare) == DWARF_ENUMERATION) {
        return NULL;
    }
    const char *hidden = hidden_in_value(loader, seen, type);
    LLVMTypeRef returned = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    bool is_own_type =
        LLVMGetTypeKind(returned) == LLVMVoidTypeKind ||
        (LLVMGetTypeKind(returned) == LLVMStructTypeKind && !LLVMIsLiteralStruct(returned));
    bool is_record = node_tag(bare) == DWARF_STRUCT || node_tag(bare) == DWARF_CLASS;
    return !hidden && is_record && !is_own_type ? "a struct, packed with its padding" : hidden;
}

static const char *explain(Loader *loader, LLVMValueRef function, const char *hidden) {
    const char *advice = "which needs its source types, and they cannot be read; take out any "
                         "virtual base, pointer to a member, variable-length array or other "
                         "unusual type";
    if (!may_be_entry(function)) {
        advice = "which needs its source types; an inline function or a template has them only if "
                 "it is marked as the circuit, so mark it";
    } else if (hidden == INCOMPLETE) {
        advice = "so nothing can hold it to its meaning; define the type in this file, and compile "
                 "with -fstandalone-debug";
    } else if (!has_x86_64_abi(LLVMGetGlobalParent(function))) {
        advice = "which needs its source types, and this target's ABI hides them; compile with "
                 "--target=x86_64-linux-gnu";
    }
    return hidden ? keep_format(loader, "its signature holds %s, %s", hidden, advice) : NULL;
}

static const char *refusal_of_read(Loader *loader, PointerMap *seen, const Signature *signature,
                                   Nodes types) {
    const SourceValue *result = &signature->result;
    if (result->shape && result->shape->refusal) {
        return keep_format(loader, "its result holds %s", result->shape->refusal);
    }
    // Registers need not hold a _BitInt extended.
    if (result->shape && result->shape->is_bit_precise && result->passing != PASS_BY_ADDRESS) {
        return "its result is " UNKNOWN_WIDTH;
    }
    for (unsigned i = 0; i < signature->parameter_count; i++) {
        const SourceValue *value = &signature->parameters[i];
        const char *refusal = (value->pointee ? value->pointee : value->shape)->refusal;
        if (refusal) {
            return value->name
                       ? keep_format(loader, "parameter '%s' holds %s", value->name, refusal)
                       : keep_format(loader, "parameter %u holds %s", i + 1, refusal);
        }
        Node type = types.items[i + 1];
        const char *hidden = !value->pointee && is_address(bare_type(loader, type))
                                 ? hidden_in_value(loader, seen, type)
                                 : NULL;
        if (hidden) {
            return explain(loader, signature->function, hidden);
        }
    }
    return NULL;
}

// Whether stock clang made it, in a version that writes noundef.
static bool is_from_recent_clang(Loader *loader, LLVMModuleRef module) {
    enum { FIRST_WITH_NOUNDEF = 14 };
    static const char WORDS[] = "clang version ";
    unsigned count = LLVMGetNamedMetadataNumOperands(module, "llvm.ident");
    if (!count || (strcmp(LLVMGetTarget(module), "assigner") == 0 && !has_x86_64_abi(module))) {
        return false;
    }
    Node *compilers = SCRATCH(loader, Node, count);
    LLVMGetNamedMetadataOperands(module, "llvm.ident", compilers);
    char *printed = LLVMPrintValueToString(compilers[0]);
    const char *version = strstr(printed, WORDS);
    bool is_recent = version && strtoul(version + strlen(WORDS), NULL, 10) >= FIRST_WITH_NOUNDEF;
    LLVMDisposeMessage(printed);
    return is_recent;
}

// A C++ function's symbol spells its parameters' types, however it was optimised.
static bool names_restricted_class(LLVMValueRef function) {
    static const char *const CLASSES[] = {
        "St8optionalI",        "St7variantI",       "St8expectedI",        "St6bitsetI",
        "St15strong_ordering", "St13weak_ordering", "St16partial_ordering"};
    const char *symbol = value_name(function);
    bool is_found = false;
    for (size_t i = 0; has_prefix(symbol, "_Z") && i < COUNT_OF(CLASSES); i++) {
        is_found |= strstr(symbol, CLASSES[i]) != NULL;
    }
    return is_found;
}

// Clang marks a C++ function's scalar result noundef, so an integer without it is a class. Code
// that is not optimised shows the class, and the interpreter judges that.
static const char *refusal_without_debug_info(Loader *loader, LLVMValueRef function) {
    if (names_restricted_class(function)) {
        return "its signature holds a std::optional, variant, expected, bitset or ordering, and "
               "the "
               "IR does not show which values it may have; compile with -g -fstandalone-debug";
    }
    LLVMTypeRef returned = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    LLVMTypeKind kind = LLVMGetTypeKind(returned);
    bool is_packed = kind == LLVMIntegerTypeKind || kind == LLVMArrayTypeKind ||
                     (kind == LLVMStructTypeKind && LLVMIsLiteralStruct(returned));
    if (!is_packed || dialect_type_of(loader, returned) ||
        !has_prefix(value_name(function), "_Z") ||
        builtin_attribute(function, LLVMAttributeReturnIndex, "noundef") ||
        builtin_attribute(function, WHOLE_FUNCTION, "optnone") ||
        !is_from_recent_clang(loader, LLVMGetGlobalParent(function))) {
        return NULL;
    }
    return "its result is a class packed into integers, and the IR does not show which of their "
           "bytes are live; compile with -g -fstandalone-debug";
}

const char *signature_refusal(Loader *loader, PointerMap *seen, LLVMValueRef function,
                              const Signature *signature) {
    Nodes types = signature_types(loader, function);
    if (!types.count) {
        return refusal_without_debug_info(loader, function);
    }
    if (signature) {
        return refusal_of_read(loader, seen, signature, types);
    }
    const char *hidden = hidden_in_result(loader, seen, types.items[0], function);
    for (unsigned i = 1; i < types.count && hidden != INCOMPLETE; i++) {
        const char *part = hidden_in_value(loader, seen, types.items[i]);
        hidden = !hidden || part == INCOMPLETE ? part : hidden;
    }
    return explain(loader, function, hidden);
}
