// Reading debug information. The C API shows most of it only as numbered operands.
#ifndef ASSIGNER_FRONT_LLVM_DEBUG_INFO_H
#define ASSIGNER_FRONT_LLVM_DEBUG_INFO_H

#include <llvm-c/DebugInfo.h>

#include "front/llvm/loader.h"

typedef LLVMValueRef Node; // metadata, as a value

// Operands' numbers in LLVM 22.
enum {
    NODE_SCOPE = 1,
    NAMESPACE_NAME = 2,
    TYPE_BASE = 5,
    TYPE_ELEMENTS = 6,
    TYPE_TEMPLATE_ARGUMENTS = 8,
    TYPE_DISCRIMINATOR = 10,
    MEMBER_EXTRA = 6,
    ENUMERATOR_NAME = 0,
    UNIT_PRODUCER = 1,
    TEMPLATE_TYPE = 1,
    TEMPLATE_VALUE = 2,
    SUBROUTINE_TYPES = 5,
    SUBPROGRAM_TYPE = 4,
    SUBPROGRAM_UNIT = 5,
    SUBPROGRAM_RETAINED = 7,
    SUBRANGE_COUNT = 0,
    VARIABLE_SCOPE = 0,
    VARIABLE_NAME = 1
};

// DWARF's tags.
enum {
    DWARF_ARRAY = 0x01,
    DWARF_CLASS = 0x02,
    DWARF_ENUMERATION = 0x04,
    DWARF_MEMBER = 0x0d,
    DWARF_POINTER = 0x0f,
    DWARF_REFERENCE = 0x10,
    DWARF_STRUCT = 0x13,
    DWARF_TYPEDEF = 0x16,
    DWARF_UNION = 0x17,
    DWARF_INHERITANCE = 0x1c,
    DWARF_MEMBER_POINTER = 0x1f,
    DWARF_BASE_TYPE = 0x24,
    DWARF_CONST = 0x26,
    DWARF_VARIANT_PART = 0x33,
    DWARF_VARIABLE = 0x34,
    DWARF_VOLATILE = 0x35,
    DWARF_RESTRICT = 0x37,
    DWARF_RVALUE_REFERENCE = 0x42,
    DWARF_ATOMIC = 0x47
};

typedef struct {
    Node *items;
    unsigned count;
} Nodes;

// These accept NULL, and give NULL or 0 for what is absent.
Nodes node_operands(Loader *loader, Node node);
Node node_operand(Loader *loader, Node node, unsigned index);
unsigned node_tag(Node node);

// An operand that is a string; "" for any other.
const char *node_text(Loader *loader, Node node, unsigned index);

// Whether the node prints with this text in it. Slow for a variable: LLVM numbers its whole module.
bool node_prints(Node node, const char *text);

// An enumerator's value modulo 2^64. False if the node is none, or 64 bits do not hold its value.
bool enumerator_value(Node enumerator, uint64_t *value);

// The type without typedefs and qualifiers.
Node bare_type(Loader *loader, Node type);

// Whether one of those typedefs has a name that starts so.
bool has_typedef(Loader *loader, Node type, const char *prefix);

// Of a type or a member; "" if it has none.
const char *type_name(Loader *loader, Node type);
uint64_t type_bits(Node type);
bool has_flag(Node type, LLVMDIFlags flag);

// The members, enumerators or ranges of a composite type; none for any other node.
Nodes type_elements(Loader *loader, Node type);

// The type that a template or a generic type has as its argument with this index, or NULL.
Node type_argument(Loader *loader, Node type, unsigned index);

// Whether an element is a base, or a member that is not static.
bool holds_data(Node element);
uint64_t member_offset(Node member); // in bits

// The namespaces around a type or a subprogram, such as "core::option"; "" if there are none.
const char *namespace_path(Loader *loader, Node node);

// Whether it is declared within the namespace std.
bool is_standard_class(Loader *loader, Node type);

// Whether it is a pointer or a reference.
bool is_address(Node type);

Node subprogram_of(const Loader *loader, LLVMValueRef function);

// What a debug record says of a variable: #dbg_declare, #dbg_value or #dbg_assign.
typedef struct {
    LLVMDbgRecordRef record; // NULL past the last
    LLVMDbgRecordKind kind;
    Node variable;
    LLVMValueRef slot;   // where a declared variable lives; otherwise NULL
    LLVMValueRef before; // the instruction that follows the record
} VariableRecord;

// The body must not insert or erase instructions, which moves records.
#define EACH_VARIABLE_RECORD(record, function)                                                     \
    for (VariableRecord record = first_variable_record(function); (record).before;                 \
         (record) = next_variable_record(record))

VariableRecord first_variable_record(LLVMValueRef function);
VariableRecord next_variable_record(VariableRecord record);

// The variable that lives in a slot whose address the call takes, or NULL. Slow, like node_prints.
Node variable_in(LLVMValueRef slot, LLVMValueRef call);

// Counted from 1; 0 for a local variable. Slow, like node_prints.
unsigned argument_number(Node variable);

#endif
