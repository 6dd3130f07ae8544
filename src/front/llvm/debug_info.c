#include "front/llvm/debug_info.h"

#include <errno.h>

#include "front/llvm/values.h"

Nodes node_operands(Loader *loader, Node node) {
    Nodes operands = {0};
    if (LLVMIsAMDNode(node)) {
        operands.count = LLVMGetMDNodeNumOperands(node);
        operands.items = SCRATCH(loader, Node, operands.count);
        LLVMGetMDNodeOperands(node, operands.items);
    }
    return operands;
}

Node node_operand(Loader *loader, Node node, unsigned index) {
    Nodes operands = node_operands(loader, node);
    return index < operands.count ? operands.items[index] : NULL;
}

unsigned node_tag(Node node) {
    if (!LLVMIsAMDNode(node)) {
        return 0;
    }
    switch (LLVMGetMetadataKind(LLVMValueAsMetadata(node))) {
    case LLVMDIBasicTypeMetadataKind:
    case LLVMDIDerivedTypeMetadataKind:
    case LLVMDICompositeTypeMetadataKind:
    case LLVMDILocalVariableMetadataKind:
        return LLVMGetDINodeTag(LLVMValueAsMetadata(node));
    default:
        return 0;
    }
}

const char *node_text(Loader *loader, Node node, unsigned index) {
    Node string = node_operand(loader, node, index);
    unsigned length = 0;
    const char *text = LLVMIsAMDString(string) ? LLVMGetMDString(string, &length) : NULL;
    return length ? keep_text(loader, text, length) : "";
}

bool node_prints(Node node, const char *text) {
    char *printed = LLVMPrintValueToString(node);
    bool is_found = strstr(printed, text) != NULL;
    LLVMDisposeMessage(printed);
    return is_found;
}

bool enumerator_value(Node enumerator, uint64_t *value) {
    static const char FIELD[] = "\", value: "; // a quote in the name prints as an escape
    if (!LLVMIsAMDNode(enumerator) ||
        LLVMGetMetadataKind(LLVMValueAsMetadata(enumerator)) != LLVMDIEnumeratorMetadataKind) {
        return false;
    }
    char *printed = LLVMPrintValueToString(enumerator);
    const char *field = strstr(printed, FIELD);
    const char *digits = field ? field + strlen(FIELD) : "";
    errno = 0;
    *value = *digits == '-' ? (uint64_t)strtoll(digits, NULL, 10) : strtoull(digits, NULL, 10);
    bool is_read = field && !errno;
    LLVMDisposeMessage(printed);
    return is_read;
}

enum { MOST_LAYERS = 256 }; // the verifier lets a typedef name itself

static bool is_layer(Node type) {
    unsigned tag = node_tag(type);
    return tag == DWARF_TYPEDEF || tag == DWARF_CONST || tag == DWARF_VOLATILE ||
           tag == DWARF_RESTRICT || tag == DWARF_ATOMIC;
}

Node bare_type(Loader *loader, Node type) {
    for (unsigned i = 0; i < MOST_LAYERS && is_layer(type); i++) {
        type = node_operand(loader, type, TYPE_BASE);
    }
    return type;
}

bool has_typedef(Loader *loader, Node type, const char *prefix) {
    for (unsigned i = 0; i < MOST_LAYERS && is_layer(type); i++) {
        size_t length = 0;
        const char *name = LLVMDITypeGetName(LLVMValueAsMetadata(type), &length);
        if (length >= strlen(prefix) && has_prefix(name, prefix)) {
            return true;
        }
        type = node_operand(loader, type, TYPE_BASE);
    }
    return false;
}

const char *type_name(Loader *loader, Node type) {
    size_t length = 0;
    const char *name = LLVMDITypeGetName(LLVMValueAsMetadata(type), &length);
    return length ? keep_text(loader, name, length) : "";
}

uint64_t type_bits(Node type) {
    return LLVMDITypeGetSizeInBits(LLVMValueAsMetadata(type));
}

bool has_flag(Node type, LLVMDIFlags flag) {
    return (LLVMDITypeGetFlags(LLVMValueAsMetadata(type)) & flag) != 0;
}

Nodes type_elements(Loader *loader, Node type) {
    bool is_composite = node_tag(type) && LLVMGetMetadataKind(LLVMValueAsMetadata(type)) ==
                                              LLVMDICompositeTypeMetadataKind;
    return node_operands(loader, is_composite ? node_operand(loader, type, TYPE_ELEMENTS) : NULL);
}

Node type_argument(Loader *loader, Node type, unsigned index) {
    Node arguments = node_operand(loader, type, TYPE_TEMPLATE_ARGUMENTS);
    return node_operand(loader, node_operand(loader, arguments, index), TEMPLATE_TYPE);
}

bool holds_data(Node element) {
    unsigned tag = node_tag(element);
    return (tag == DWARF_MEMBER || tag == DWARF_INHERITANCE) &&
           !has_flag(element, LLVMDIFlagStaticMember);
}

uint64_t member_offset(Node member) {
    return LLVMDITypeGetOffsetInBits(LLVMValueAsMetadata(member));
}

static bool is_namespace(Node node) {
    return LLVMIsAMDNode(node) &&
           LLVMGetMetadataKind(LLVMValueAsMetadata(node)) == LLVMDINamespaceMetadataKind;
}

const char *namespace_path(Loader *loader, Node node) {
    const char *path = "";
    Node scope = node_operand(loader, node, NODE_SCOPE);
    for (unsigned i = 0; i < MOST_LAYERS && is_namespace(scope); i++) {
        path = keep_format(loader, "%s%s%s", node_text(loader, scope, NAMESPACE_NAME),
                           i ? "::" : "", path);
        scope = node_operand(loader, scope, NODE_SCOPE);
    }
    return path;
}

bool is_standard_class(Loader *loader, Node type) {
    Node name = NULL;
    // A library may put an inline namespace within it.
    Node scope = node_operand(loader, type, NODE_SCOPE);
    for (unsigned i = 0; i < MOST_LAYERS && is_namespace(scope); i++) {
        name = node_operand(loader, scope, NAMESPACE_NAME);
        scope = node_operand(loader, scope, NODE_SCOPE);
    }
    unsigned length = 0;
    const char *text = LLVMIsAMDString(name) ? LLVMGetMDString(name, &length) : NULL;
    return length == strlen("std") && memcmp(text, "std", length) == 0;
}

bool is_address(Node type) {
    unsigned tag = node_tag(type);
    return tag == DWARF_POINTER || tag == DWARF_REFERENCE || tag == DWARF_RVALUE_REFERENCE;
}

Node subprogram_of(const Loader *loader, LLVMValueRef function) {
    LLVMMetadataRef subprogram = LLVMGetSubprogram(function);
    return subprogram ? LLVMMetadataAsValue(loader->context, subprogram) : NULL;
}

// The first of a variable from `record` on, which is NULL or stands before the instruction.
static VariableRecord find_variable_record(LLVMValueRef instruction, LLVMDbgRecordRef record) {
    while (!record || LLVMDbgRecordGetKind(record) == LLVMDbgRecordLabel) {
        if (record) {
            record = LLVMGetNextDbgRecord(record);
        } else if ((instruction = next_instruction(instruction))) {
            record = LLVMGetFirstDbgRecord(instruction);
        } else {
            return (VariableRecord){0};
        }
    }
    LLVMDbgRecordKind kind = LLVMDbgRecordGetKind(record);
    return (VariableRecord){record, kind,
                            LLVMMetadataAsValue(LLVMGetValueContext(instruction),
                                                LLVMDbgVariableRecordGetVariable(record)),
                            kind == LLVMDbgRecordDeclare ? LLVMDbgVariableRecordGetValue(record, 0)
                                                         : NULL,
                            instruction};
}

VariableRecord first_variable_record(LLVMValueRef function) {
    LLVMValueRef first = first_instruction(function);
    return first ? find_variable_record(first, LLVMGetFirstDbgRecord(first)) : (VariableRecord){0};
}

VariableRecord next_variable_record(VariableRecord record) {
    return find_variable_record(record.before, LLVMGetNextDbgRecord(record.record));
}

// Which of the function's #dbg_assign records is the first with the slot as its address, or
// SIZE_MAX. The C API shows that address only in print.
static size_t first_assignment_to(LLVMValueRef function, LLVMValueRef slot) {
    static const char RECORD[] = "\n    #dbg_assign(";
    static const char BEFORE[] = ", ptr ";
    static const char AFTER[] = ", !DIExpression(";
    if (!LLVMIsAAllocaInst(slot)) {
        return SIZE_MAX;
    }
    char *body = LLVMPrintValueToString(function);
    char *definition = LLVMPrintValueToString(slot);
    const char *name = definition + strspn(definition, " ");
    size_t length = (size_t)(strstr(name, " = alloca ") - name);
    size_t found = SIZE_MAX;
    const char *line = strstr(body, RECORD);
    for (size_t count = 0; line && found == SIZE_MAX; line = strstr(line + 1, RECORD), count++) {
        for (const char *at = line + 1; *at && *at != '\n'; at++) {
            if (has_prefix(at, BEFORE) && strncmp(at + strlen(BEFORE), name, length) == 0 &&
                has_prefix(at + strlen(BEFORE) + length, AFTER)) {
                found = count;
            }
        }
    }
    LLVMDisposeMessage(definition);
    LLVMDisposeMessage(body);
    return found;
}

// IR with typed pointers has casts between them.
static bool is_same_address(LLVMValueRef pointer, LLVMValueRef slot) {
    return pointer == slot || (LLVMIsABitCastInst(pointer) && LLVMGetOperand(pointer, 0) == slot);
}

// Before clang 17, the optimiser turns a scalar's declaration into such a record before each call
// that takes its address.
static bool is_value_at(VariableRecord record, LLVMValueRef slot) {
    Node expression = LLVMMetadataAsValue(LLVMGetValueContext(slot),
                                          LLVMDbgVariableRecordGetExpression(record.record));
    return node_prints(expression, "!DIExpression(DW_OP_deref)") &&
           is_same_address(LLVMDbgVariableRecordGetValue(record.record, 0), slot);
}

Node variable_in(LLVMValueRef slot, LLVMValueRef call) {
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(call));
    size_t assignments = 0;
    size_t wanted = SIZE_MAX;
    EACH_VARIABLE_RECORD(record, function) {
        bool is_found = false;
        if (record.kind == LLVMDbgRecordAssign) {
            wanted = assignments ? wanted : first_assignment_to(function, slot);
            is_found = assignments++ == wanted;
        } else if (record.kind == LLVMDbgRecordValue) {
            is_found = record.before == call && is_value_at(record, slot);
        } else {
            is_found = is_same_address(record.slot, slot);
        }
        if (is_found) {
            return record.variable;
        }
    }
    return NULL;
}

unsigned argument_number(Node variable) {
    char *printed = LLVMPrintValueToString(variable);
    const char *field = strstr(printed, "arg: ");
    unsigned number = field ? (unsigned)strtoul(field + strlen("arg: "), NULL, 10) : 0;
    LLVMDisposeMessage(printed);
    return number;
}
