// What the files that read the shapes of Rust's types share.
#ifndef ASSIGNER_FRONT_LLVM_RUST_SHAPE_H
#define ASSIGNER_FRONT_LLVM_RUST_SHAPE_H

#include "front/llvm/shape_reader.h"

#define UNKNOWN_LAYOUT "a type whose layout cannot be read from this rustc's debug information"

typedef struct {
    Loader *loader;
    bool is_result;
    unsigned depth;
    const char *refusal; // set whenever a shape is NULL
} RustReader;

// rust_shape.c

// Stands for a type without values, such as `!`.
extern const Shape RUST_NEVER;

const Shape *rust_read(RustReader *reader, Node type);

// Likewise for a part of a value, which cannot be a slice.
const Shape *rust_read_part(RustReader *reader, Node type);

// Notes what the type holds, and what to do, unless there is such a note. Returns NULL.
const Shape *rust_refuse(RustReader *reader, const char *refusal);

// An empty record with the type's name, size and alignment.
Shape *rust_new_record(Loader *loader, Node type);

// rust_shape_enum.c

const Shape *rust_read_fieldless(RustReader *reader, Node type);
const Shape *rust_read_variants(RustReader *reader, Node type, Node variant_part);

// rust_shape_pointer.c

// A value of this type that is only a way to the holder's target.
const Shape *rust_holder(Loader *loader, Node type, ShapeHolder holder);

const Shape *rust_read_pointer(RustReader *reader, Node type);

// Whether the struct is a wide pointer, a Vec or a String. If so, `*shape` is as from rust_read.
bool rust_read_slice(RustReader *reader, Node type, const Shape **shape);

#endif
