// Just enough grammar to take apart the operands of an operation that LLVM 22 cannot parse.
#ifndef ASSIGNER_FRONT_DIALECT_OPERANDS_H
#define ASSIGNER_FRONT_DIALECT_OPERANDS_H

#include "front/dialect/dialect_types.h"

// Each of these consumes what it names and returns its text.
Lexer read_type(Lexer *lexer);
Lexer read_value(Lexer *lexer);
Lexer read_until(Lexer *lexer, const char *separator); // consumes, but leaves out, the separator

// A scalar or vector type.
typedef struct {
    uint64_t lanes; // 0 for a scalar
    uint32_t bits;  // of a lane; 0 for any other type
    bool is_pointer;
    bool is_integer;
    bool is_dialect;
} LaneType;

LaneType lane_type(const StandIns *stand_ins, Lexer type);

#endif
