// A source type, as debug information describes it.
//
// A shape has two layouts. The program keeps it in its *memory* layout. Inputs and results use its
// *outer* layout, in which every leaf starts on a byte and is stored as LLVM stores its type. The
// two are the same, and the shape is plain, unless it holds a bit-field, a padded _BitInt, a
// choice, or a Rust reference. A choice is a std::optional, std::variant or std::expected, or a
// Rust enum with data.
#ifndef ASSIGNER_FRONT_LLVM_SHAPE_H
#define ASSIGNER_FRONT_LLVM_SHAPE_H

#include "front/llvm/debug_info.h"

typedef enum { SHAPE_LEAF, SHAPE_ARRAY, SHAPE_VECTOR, SHAPE_RECORD } ShapeKind;

typedef struct Shape Shape;

typedef struct {
    const char *name; // NULL in a tuple
    const Shape *shape;
    uint64_t memory_bit;
    uint64_t outer_offset;
    bool is_anonymous; // only until its record is complete
} ShapeMember;

// What a choice holds in memory while its last member, the selector, has this value.
typedef struct {
    uint64_t selector;
    const char *name;
    const Shape *shape;
    uint64_t memory_bit;
    uint64_t member; // that stands for it; one of another shape takes its numbers in order
} ShapeAlternative;

// A variant of a Rust enum that can occur.
typedef struct {
    uint64_t selector;
    LLVMValueRef tag; // a constant; NULL if it is live whenever the tag names no other
} ShapeVariant;

// How memory tells a Rust enum's variant. The tag may lie in the data of the one that has none.
typedef struct {
    LLVMTypeRef type; // NULL if there is only one variant
    uint64_t memory_bit;
    uint64_t count;
    const ShapeVariant *variants;
} ShapeTag;

typedef enum { HOLDS_IN_PLACE, HOLDS_BORROWED, HOLDS_OWNED } Holding;

// What a Rust newtype, reference, Box or Vec holds. Its outer layout is that of the target.
typedef struct {
    Holding holding;
    const Shape *target;
    uint64_t memory_bit;   // of the target, or of the pointer to it
    unsigned length_count; // with any, there are that many targets; a capacity is a second length
    uint64_t length_bits[2];
} ShapeHolder;

struct Shape {
    ShapeKind kind;
    IrForm form;
    const char *name;
    const char *refusal; // what it holds that cannot cross the circuit's edge, and what to do
    bool is_plain;
    bool is_signed;
    bool is_sign_unknown;
    bool is_character;
    bool is_bit_precise;        // a _BitInt, of which we know only the size in memory
    bool is_passed_by_address;  // a class that cannot be copied bit by bit
    bool is_restricted;         // holds an enum, a field, a point, a pointer, a bitset or a choice
    bool depends_on_path;       // holds what the function's tags describe, such as a _BitInt
    bool is_slice;              // any number of `element`; only a whole parameter is
    const DialectType *dialect; // a field, which is a leaf, or a point, which is an array of two
    LLVMTypeRef leaf;
    uint32_t enumerator_count;
    const uint64_t *enumerators;         // modulo 2^64, as the source lists them
    const char *const *enumerator_names; // if the form is IR_FORM_NAMED
    uint64_t memory_bits;
    uint64_t data_begin; // the bits outside these two are padding
    uint64_t data_end;
    uint64_t free_bits; // how many bits of memory the outer layout carries, whatever they hold
    uint64_t outer_size;
    uint64_t alignment;
    uint64_t numbers;     // its leaves, with a point counted once
    uint64_t conversions; // how much code it takes to go from one layout to the other
    uint64_t count;
    const Shape *element;
    const ShapeMember *members; // without empty bases; of a union, one that covers the others
    uint64_t alternative_count; // those that hold data
    const ShapeAlternative *alternatives;
    const ShapeTag *tag; // of a Rust choice, whose selector is not in memory
    const ShapeHolder *holder;
};

// An adapter takes code for each.
enum { MOST_CONVERSIONS = 1 << 16 };

#define SHAPE_OF_RESULT UINT32_MAX

// Older debug information omits a _BitInt's width, but our headers' typedefs fill their memory.
#define FULL_WIDTH_TYPEDEF "assigner_uint"
#define UNKNOWN_WIDTH                                                                              \
    "a _BitInt whose width debug information omits; pass the source, or IR from clang 22"

// The N of "PATH=N;" in the function's tag, such as TAG_WIDTHS. 0 unless there is exactly one N.
uint64_t tag_number(LLVMValueRef function, const char *tag, const char *path);

// The shape of the function's parameter at this position in the source, or of what it points to.
// NULL if the type is void, incomplete, or has no fixed layout.
const Shape *shape_of(Loader *loader, Node type, LLVMValueRef function, uint32_t position);

// The shape of a Rust type, or NULL and in `*refusal` what it holds, and what to do.
const Shape *rust_shape_of(Loader *loader, Node type, bool is_result, const char **refusal);

// An integer of `bits` that is extended to `memory_bits` in memory.
const Shape *shape_narrowed(Loader *loader, const Shape *integer, uint64_t bits,
                            uint64_t memory_bits);

// The leaf or point with this index, whose outer offset is added to `*offset`.
const Shape *shape_number(const Shape *shape, uint64_t index, uint64_t *offset);

static inline bool shape_is_integer(const Shape *shape) {
    return shape->kind == SHAPE_LEAF && !shape->dialect &&
           LLVMGetTypeKind(shape->leaf) == LLVMIntegerTypeKind;
}

#endif
