// A source type, as debug information describes it.
//
// A shape has two layouts. The program keeps it in its *memory* layout. Inputs and results use its
// *outer* layout, in which every leaf starts on a byte and is stored as LLVM stores its type. The
// two are the same, and the shape is plain, unless it holds a bit-field or a padded _BitInt.
#ifndef ASSIGNER_IR_LLVM_SHAPE_H
#define ASSIGNER_IR_LLVM_SHAPE_H

#include "ir/llvm/debug_info.h"

typedef enum { SHAPE_LEAF, SHAPE_ARRAY, SHAPE_VECTOR, SHAPE_RECORD } ShapeKind;

typedef struct Shape Shape;

typedef struct {
    const char *name;
    const Shape *shape;
    uint64_t memory_bit;
    uint64_t outer_offset;
} ShapeMember;

struct Shape {
    ShapeKind kind;
    const char *name;
    bool is_plain;
    bool is_signed;
    bool is_character;
    bool is_bit_precise;        // a _BitInt, of which we know only the size in memory
    bool is_passed_by_address;  // a class that cannot be copied bit by bit
    const DialectType *dialect; // a field, which is a leaf, or a point, which is an array of two
    LLVMTypeRef leaf;
    uint32_t enumerator_count;
    const uint64_t *enumerators; // modulo 2^64, as the source lists them
    uint64_t memory_bits;
    uint64_t data_begin; // the bits outside these two are padding
    uint64_t data_end;
    uint64_t outer_size;
    uint64_t alignment;
    uint64_t conversions; // how many copies it takes to go from one layout to the other
    uint64_t count;
    const Shape *element;
    const ShapeMember *members; // without empty bases; of a union, the first of the largest
};

// NULL if the type is void, incomplete, or has no fixed layout.
const Shape *shape_of(Loader *loader, Node type);

// An integer of `bits` that is extended to `memory_bits` in memory.
const Shape *shape_narrowed(Loader *loader, const Shape *integer, uint64_t bits,
                            uint64_t memory_bits);

#endif
