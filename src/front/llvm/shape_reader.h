// What the files that make shapes share.
#ifndef ASSIGNER_FRONT_LLVM_SHAPE_READER_H
#define ASSIGNER_FRONT_LLVM_SHAPE_READER_H

#include "front/llvm/shape.h"

#define UNNAMED_RECORD "an unnamed struct"

enum { MOST_INTEGER_BITS = 1 << 23 };

typedef struct {
    Loader *loader;
    LLVMValueRef function;
    bool is_result;
    Text path;         // to the current type, as TAG_WIDTHS spells it
    const char *owner; // the standard class that has the current type as a member, or NULL
    unsigned depth;
    uint64_t steps;
} ShapeReader;

// shape.c

// The shape of a type that `path`, which is a member's name or "", leads to from the current one.
const Shape *shape_read(ShapeReader *reader, Node type, const char *path);

// Likewise for the "base" or "argument" with this number.
const Shape *shape_read_numbered(ShapeReader *reader, Node type, const char *step, unsigned number);

// shape_layout.c

// These give NULL for what is too large.
Shape *shape_leaf(Loader *loader, LLVMTypeRef type, uint64_t bits);
Shape *shape_integer(Loader *loader, uint64_t bits); // unsigned
Shape *shape_array(Loader *loader, const Shape *element, uint64_t count);
Shape *shape_copy(Loader *loader, const Shape *shape);

Shape *shape_of_dialect(Loader *loader, const DialectType *dialect);

// Widens the record's data and alignment to take in a part.
void shape_include(Shape *record, const Shape *part, uint64_t memory_bit);

// Completes a record that has `record->count` members and has included all its parts.
const Shape *shape_lay_out(Shape *record, ShapeMember *members);

// shape_union.c

// Leaves a union the one member that stands for all, or gives it a refusal.
void shape_cover_union(const ShapeReader *reader, Shape *record, ShapeMember *members);

// shape_choice.c

// Completes a record that has included all that lies in its memory. Each alternative gets a member.
const Shape *shape_lay_out_choice(Loader *loader, Shape *record, const ShapeAlternative *given,
                                  uint64_t count, ShapeMember selector, bool is_result);

// Whether the class is a choice in libstdc++'s layout. If so, `*shape` is as from shape_read.
bool shape_read_choice(ShapeReader *reader, Node type, Shape *record, const Shape **shape);

// shape_standard.c

// Likewise for a tuple, a bitset or an ordering.
bool shape_read_standard(ShapeReader *reader, Node type, Shape *record, const Shape **shape);

#endif
