// The names by which debug information shows the types of guest/include/assigner/zkllvm/, fields.h
// and points.h.
#ifndef ASSIGNER_FRONT_LLVM_DIALECT_NAMES_H
#define ASSIGNER_FRONT_LLVM_DIALECT_NAMES_H

#include "front/dialect/dialect_types.h"

// NULL for an ordinary record.
const DialectType *dialect_type_of_record(const char *name);

bool is_vector_record(const char *name);

#endif
