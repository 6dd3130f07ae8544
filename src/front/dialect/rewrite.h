// Rewrites zkLLVM's dialect, and what LLVM 16 allowed, into text that LLVM 22 parses.
//
//   a field or curve type       its stand-in
//   f0x1a                       u0x1a
//   circuit, private_input      the same in quotes
//   itogf                       zext or trunc, to the stand-in
//   cmul, cdiv                  a call of CURVE_MULTIPLY or CURVE_DIVIDE
//   inrange without bounds      nothing
//   zext (...), icmp (...) etc. the address of a new function with the attribute OUTLINED_CONSTANT,
//                               cast to an integer; it stands for what that function returns
#ifndef ASSIGNER_FRONT_DIALECT_REWRITE_H
#define ASSIGNER_FRONT_DIALECT_REWRITE_H

#include "front/dialect/dialect_types.h"
#include "support/vec.h"

#define CURVE_MULTIPLY "assigner.cmul"
#define CURVE_DIVIDE "assigner.cdiv"
#define OUTLINED_CONSTANT "assigner-constant"

// The output from `offset` on comes from `source`.
typedef struct {
    size_t offset;
    const char *source;
    bool is_copy;
} Anchor;

// Starts as {0}.
typedef struct {
    Text text;
    VEC(Anchor) anchors;
} Rewritten;

MUST_USE bool rewrite_dialect(Rewritten *output, const char *path, Lexer text,
                              const StandIns *stand_ins, Diag *diag);

// The byte of the original text that an offset into the output stands for.
const char *rewritten_source(const Rewritten *output, size_t offset);

void rewritten_free(Rewritten *output);

#endif
