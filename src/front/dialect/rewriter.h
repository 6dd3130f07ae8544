// The state that rewrite.c and outline.c share.
#ifndef ASSIGNER_FRONT_DIALECT_REWRITER_H
#define ASSIGNER_FRONT_DIALECT_REWRITER_H

#include "front/dialect/operands.h"
#include "front/dialect/rewrite.h"

// A constant expression that becomes a function.
typedef struct {
    Lexer head;     // the opcode and its flags
    Lexer operands; // without the parentheses
} Outlined;

typedef struct {
    Rewritten *output;
    const StandIns *stand_ins;
    const char *end; // of the original text
    VEC(Outlined) outlined;
    size_t depth; // of calls to rewrite_span
    bool has_curve_operation;
    bool is_out_of_memory;
} Rewriter;

void rewrite_span(Rewriter *rewriter, Lexer span);

// Returns the output, for appending text that stands for what is at `source`.
Text *rewriter_insert(Rewriter *rewriter, const char *source);

// The expression that `opcode` starts, if it must be outlined; `rest` then moves past it.
bool outline_find(const Rewriter *rewriter, Token opcode, Lexer *rest, Outlined *found);

void outline_write_reference(Rewriter *rewriter, Outlined expression);
void outline_write_function(Rewriter *rewriter, size_t index);

#endif
