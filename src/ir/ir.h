// A program, decoded from LLVM IR into plain data that needs no LLVM.
//
// Decoding refuses only what is malformed. Whatever we cannot run decodes as UNSUPPORTED, and is
// an error only if the interpreter reaches it: real files carry many unused functions.
#ifndef ASSIGNER_IR_IR_H
#define ASSIGNER_IR_IR_H

#include <stdbool.h>
#include <stdint.h>

#include "support/arena.h"
#include "support/diag.h"
#include "support/text.h"

#define IR_NONE UINT32_MAX

enum { IR_POINTER_BITS = 64 }; // other data layouts, and big-endian ones, are refused

typedef enum {
    IR_TYPE_VOID,
    IR_TYPE_INTEGER,
    IR_TYPE_POINTER,
    IR_TYPE_FIELD,
    IR_TYPE_FLOAT,
    IR_TYPE_ARRAY,
    IR_TYPE_VECTOR,
    IR_TYPE_STRUCT,
    IR_TYPE_UNSUPPORTED // tokens, labels, metadata, opaque structs, scalable vectors
} IrTypeKind;

typedef enum {
    IR_CURVE_NONE,
    IR_CURVE_PALLAS,
    IR_CURVE_VESTA,
    IR_CURVE_ED25519,
    IR_CURVE_BLS12381
} IrCurve;

typedef enum { IR_SIGN_UNKNOWN, IR_SIGN_UNSIGNED, IR_SIGN_SIGNED } IrSign;

// What one of Rust's types is beyond its kind: which values it has, and how JSON spells them.
typedef enum {
    IR_FORM_PLAIN,
    // Integers.
    IR_FORM_NAMED,   // an enum whose enumerators have names
    IR_FORM_UNICODE, // a char: a code point that is no surrogate
    IR_FORM_NONZERO,
    IR_FORM_UTF8, // a byte of a str
    // Structs. The last two are choices, with a named selector and perhaps no alternative.
    IR_FORM_UNIT,
    IR_FORM_ENUM,
    IR_FORM_OPTION // of something that is never null
} IrForm;

typedef struct IrType IrType;

// What an optional, a variant or an expected holds while its last member has the value `selector`.
typedef struct {
    uint64_t selector;
    const char *name;
    const IrType *type;
    uint64_t member; // its leaves are the first of this member's, which in a result it may share
} IrAlternative;

// A value is a flat list of leaves: its integers, pointers, field elements and floats, depth first.
struct IrType {
    IrTypeKind kind;
    IrForm form;
    const char *name;    // as the user's file spells it
    uint32_t bits;       // a leaf's width; for a field, 8 * size
    const char *modulus; // a field's, in 0x hex
    IrCurve curve;       // a point is an array of two field elements, x and y, that has a curve
    uint64_t size;       // the stride in an array; like `leaves`, it saturates at UINT64_MAX
    uint64_t store_size; // the bytes that a store writes
    uint64_t alignment;
    uint64_t leaves;
    uint64_t count;                  // elements or members
    const IrType *element;           // of an array or vector
    const IrType *const *members;    // of a struct
    const uint64_t *offsets;         // of the members, in bytes
    const IrType *unsupported;       // this or a contained IR_TYPE_UNSUPPORTED, or NULL
    uint32_t address_space;          // of a pointer
    const char *const *member_names; // if the type comes from the source; a tuple's are each NULL
    uint64_t alternative_count;      // those that hold data
    const IrAlternative *alternatives;
    // Of an integer whose type comes from the source.
    IrSign sign;
    bool is_character;                   // plain char, which holds text
    uint32_t enumerator_count;           // 0 unless it is an enum that has some
    const uint64_t *enumerators;         // their low `bits` bits, ascending and distinct
    const char *const *enumerator_names; // in the same order, if the form is IR_FORM_NAMED
};

typedef struct {
    bool is_constant;
    uint32_t index; // into the module's constants, or the function's registers
    const IrType *type;
} IrOperand;

// Operands are in LLVM's order unless noted.
typedef enum {
    IR_ADD,
    IR_SUB,
    IR_MUL,
    IR_UDIV,
    IR_SDIV,
    IR_UREM,
    IR_SREM,
    IR_SHL,
    IR_LSHR,
    IR_ASHR,
    IR_AND,
    IR_OR,
    IR_XOR,
    IR_ICMP,
    IR_TRUNC,
    IR_ZEXT,
    IR_SEXT,
    IR_PTRTOINT,
    IR_INTTOPTR,
    IR_BITCAST, // addrspacecast too
    IR_ITOGF,
    IR_FREEZE,
    IR_SELECT,
    IR_EXTRACTVALUE, // `offset` is the first leaf
    IR_INSERTVALUE,  // likewise
    IR_EXTRACTELEMENT,
    IR_INSERTELEMENT,
    IR_SHUFFLEVECTOR, // two operands; `mask` has a lane per result lane, IR_NONE for poison
    IR_GETELEMENTPTR, // operand 0, plus `offset`, plus each later operand i times scales[i]
    IR_ALLOCA,        // operand 0 is the count of `allocated`
    IR_LOAD,
    IR_STORE,
    IR_CALL,   // the arguments, then the callee; invoke is a call and then a jump
    IR_PHI,    // operand i comes from blocks[i]
    IR_JUMP,   // to blocks[0]
    IR_BRANCH, // to blocks[0] if operand 0 is true, otherwise to blocks[1]
    IR_SWITCH, // to blocks[i] if operand 0 equals operand i > 0, otherwise to blocks[0]
    IR_RETURN,
    IR_UNREACHABLE,
    IR_UNSUPPORTED // `unsupported` names it; it may end a block, and then has no successors
} IrOpcode;

typedef enum {
    IR_EQ,
    IR_NE,
    IR_UGT,
    IR_UGE,
    IR_ULT,
    IR_ULE,
    IR_SGT,
    IR_SGE,
    IR_SLT,
    IR_SLE
} IrPredicate;

typedef struct {
    IrOpcode opcode;
    IrPredicate predicate;
    const IrType *type; // of the result
    uint32_t result;    // a register, or IR_NONE
    uint32_t operand_count;
    const IrOperand *operands;
    uint32_t block_count;
    const uint32_t *blocks;
    uint64_t offset;        // modulo 2^64
    const uint64_t *scales; // one per operand
    const uint32_t *mask;
    const IrType *allocated;    // for getelementptr, the type that it steps over
    const IrType *const *byval; // of a call: each argument's pointee or NULL; NULL if none has one
    uint64_t alignment;         // of an alloca, load or store, or of llvm.memcpy and the like
    const char *unsupported;
    Place place;      // in the source, given debug information; otherwise in the IR file
    const char *text; // as the user's file spells it, on one line, without metadata
} IrInstruction;

typedef enum {
    IR_CONSTANT_ZERO,      // null, zeroinitializer, undef and poison too
    IR_CONSTANT_NUMBER,    // an integer, a reduced field element or a float's bits, in `bytes`
    IR_CONSTANT_DATA,      // an array of numbers, in `bytes` as it lies in memory
    IR_CONSTANT_AGGREGATE, // `elements` has a constant per element or member
    IR_CONSTANT_GLOBAL,    // the address of globals[index]; aliases are resolved
    IR_CONSTANT_FUNCTION,  // the address of functions[index]
    IR_CONSTANT_EXPRESSION,
    IR_CONSTANT_UNSUPPORTED
} IrConstantKind;

// A constant refers only to constants of a lower index.
typedef struct {
    IrConstantKind kind;
    const IrType *type;
    const uint8_t *bytes; // type->store_size of them, little-endian
    const uint32_t *elements;
    uint32_t index;
    const IrInstruction *expression; // its operands are all constants
    const char *unsupported;
} IrConstant;

typedef struct {
    const char *name;
    const IrType *type;
    uint32_t initializer; // a constant, or IR_NONE if the global is only declared
    uint64_t alignment;
    bool is_constant;
} IrGlobal;

typedef struct {
    uint32_t first; // instruction; phis come first and the terminator last
    uint32_t count;
} IrBlock;

typedef struct {
    const char *name; // from the source if known, otherwise the IR's without '%'; may be NULL
    const IrType *type;
    const IrType *byval;     // the pointee, if the parameter has this attribute
    const IrType *sret;      // likewise
    const IrType *pointee;   // of a plain pointer, if debug information gives it; see ir_pointee
    const IrType *inferred;  // in a declaration: what ir_pointee found in the code, if it was asked
    const IrType *packed;    // without source types: the struct that it is seen to be a piece of
    uint64_t declared_count; // the 4 of `const int values[4]`, or 0
    bool points_to_void;     // in the source
    bool is_slice;           // the program is told the length, so text gets no closing zero
    bool is_private;
} IrParameter;

typedef struct {
    const char *name;
    const char *source_name; // demangled, without parameters: "ledger::total"
    Place place;
    bool is_circuit;
    bool is_variadic;
    bool result_is_signed;     // known to be, from `signext` or debug information
    bool is_runtime;           // from the run-time library
    bool is_adapter;           // made to call another function with arguments of its source types
    bool is_rust_entry;        // the adapter of a function with #[circuit], whose name it has
    bool is_variant;           // a copy of a function, which returns what that one throws
    const char *entry_refusal; // why it cannot be the entry, or NULL
    uint32_t adapter;          // the function that stands for this one as the entry, or IR_NONE
    const bool *result_leaf_is_signed; // per leaf of the result or sret pointee; NULL if unknown
    const IrType *result;
    const IrType *packed_result; // without source types: the struct that `result` is seen to hold
    uint32_t parameter_count;    // parameter i is register i
    const IrParameter *parameters;
    uint32_t register_count;
    const IrType *const *register_types;
    uint32_t block_count; // 0 for a declaration; block 0 is the entry
    const IrBlock *blocks;
    uint32_t instruction_count;
    const IrInstruction *instructions;
} IrFunction;

// Whether the user could name it as the entry.
static inline bool ir_is_users(const IrFunction *function) {
    return function->block_count && !function->is_runtime && !function->is_variant &&
           (!function->is_adapter || function->is_rust_entry);
}

typedef struct {
    Arena arena; // holds everything
    const char *path;
    const IrType *byte_type; // i8
    uint32_t function_count;
    const IrFunction *functions;
    uint32_t global_count;
    const IrGlobal *globals;
    uint32_t constant_count;
    const IrConstant *constants;
    uint32_t constructor_count;
    const uint32_t *constructors; // functions, in the order in which they run
} IrModule;

// The function that a call names, or NULL if it goes through a pointer.
static inline const IrFunction *ir_direct_callee(const IrModule *module,
                                                 const IrInstruction *call) {
    IrOperand callee = call->operands[call->operand_count - 1];
    const IrConstant *constant = callee.is_constant ? &module->constants[callee.index] : NULL;
    return constant && constant->kind == IR_CONSTANT_FUNCTION ? &module->functions[constant->index]
                                                              : NULL;
}

void ir_free(IrModule *module);

// The function with this mangled or source name. Given NULL, the one marked as the circuit, or
// failing that the only one defined. Where the ABI changed its signature, this gives its adapter.
const IrFunction *ir_find_entry(const IrModule *module, const char *name, Diag *diag);

// What a plain pointer parameter points to an array of, or NULL if the program does not show it.
const IrType *ir_pointee(const IrModule *module, const IrFunction *function, uint32_t parameter);

// The source file's name may be NULL.
bool ir_is_rust(const char *file);

// Whether the source file is of Rust's standard library, or of ours.
bool ir_is_rust_library(const char *file);

// Or else a header of the system's, or of ours.
bool ir_is_library(const char *file);

static inline bool type_is_byte(const IrType *type) {
    return type->kind == IR_TYPE_INTEGER && type->bits == 8;
}

#endif
