// LLVM's N-bit integers on top of exact ones. A word is a term with 0 <= word < 2^bits.
#ifndef ASSIGNER_TRACE_WORD_H
#define ASSIGNER_TRACE_WORD_H

#include "trace/trace.h"

// The word that is congruent to any integer.
Term word_wrap(Trace *trace, Term a, uint32_t bits);

// The word's value in two's complement.
Term word_signed(Trace *trace, Term word, uint32_t bits);

// An integer that is congruent to the word and cheap to compute with; it may be negative.
Term word_congruent(Trace *trace, Term word, uint32_t bits);

typedef Term WordOperation(Trace *trace, Term a, Term b, uint32_t bits);

WordOperation word_add, word_sub, word_mul, word_and, word_or, word_xor;
WordOperation word_equal, word_signed_less;

// The divisor must not be zero, nor the signed quotient overflow.
WordOperation word_udiv, word_urem, word_sdiv, word_srem;

// Shifting by `bits` or more is poison in LLVM, and yields zero here.
WordOperation word_shl, word_lshr, word_ashr;

typedef struct {
    Term word;
    Term overflow;
} Checked;

// Wraps an exact result, and tells whether that changed its signed or unsigned value.
Checked word_checked(Trace *trace, Term exact, uint32_t bits, bool is_signed);

#endif
