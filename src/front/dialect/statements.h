// Finds each instruction in textual IR, in one pass. LLVM keeps no positions, and printing its
// instructions one by one takes quadratic time.
#ifndef ASSIGNER_FRONT_DIALECT_STATEMENTS_H
#define ASSIGNER_FRONT_DIALECT_STATEMENTS_H

#include "front/dialect/lexer.h"
#include "support/vec.h"

typedef struct {
    Lexer text; // without metadata attachments
    uint32_t line;
    uint32_t column;
} Statement;

// A defined function.
typedef struct {
    uint32_t line;
    uint32_t column;
    size_t first;
    size_t count;
} Body;

// Starts as {0}.
typedef struct {
    VEC(Body) bodies;
    VEC(Statement) statements; // calls of llvm.dbg.* are left out
} Listing;

// The text must be valid IR. False when out of memory.
MUST_USE bool listing_scan(Listing *listing, Lexer text);
void listing_free(Listing *listing);

// Writes the text on one line, without comments. `line` needs room for all of it and a zero.
void statement_write(char *line, Lexer text);

#endif
