// Residues modulo something other than the circuit's prime.
//
// A residue is any integer of its class, as columns: column i counts 2^(i * limb_bits) times, and
// may be negative or large. Sums and products are identities between exact integers, or replace a
// power of two by a constant that is congruent to it. Only residue_reduce guesses.
#ifndef ASSIGNER_TRACE_PASSES_RESIDUE_H
#define ASSIGNER_TRACE_PASSES_RESIDUE_H

#include "trace/trace.h"

// Columns stay this far below the capacity, so that they can always be reduced.
enum { RESIDUE_MARGIN = 5 };

typedef struct {
    Trace *trace;
    Arena *arena;
    Term modulus;
    uint32_t bits; // of the modulus
    uint32_t limb_bits;
    uint32_t limbs;
    size_t first_node;     // made for residues
    uint32_t first_region; // likewise
} Ring;

typedef struct {
    Term *columns;
    uint32_t count;  // 0 only after an error
    bool is_guessed; // so the columns are the digits of a number of `bits` bits
} Residue;

// residue_limbs.c

// Sets the three sizes, for the cheapest product. Fails if the field is too small.
MUST_USE bool ring_choose_limbs(Ring *ring);

// residue.c

Residue residue_new(const Ring *ring, uint32_t count);

// The signed digits of a constant, which is not reduced first.
Residue residue_digits(const Ring *ring, Num value);
Residue residue_of_term(const Ring *ring, Term a);

Residue residue_add(const Ring *ring, Residue a, Residue b, bool subtracts);
Residue residue_mul(const Ring *ring, Residue a, Residue b);
Residue residue_scale(const Ring *ring, Residue a, Num factor);
Residue residue_select(const Ring *ring, Term bit, Residue if_set, Residue if_clear);

// The bare product of the two polynomials.
Residue residue_convolve(const Ring *ring, Residue a, Residue b);

uint32_t residue_width(const Ring *ring, Residue a);

// Whether its columns are well over a limb, as after a product.
bool residue_is_wide(const Ring *ring, Residue a);

static inline Term residue_column(Residue a, uint32_t index) {
    return index < a.count ? a.columns[index] : NUM_ZERO;
}

// residue_reduce.c

// A congruent number of `bits` bits, which an honest prover makes the least. `quotient_bits` is
// for a modulus that is a node.
Residue residue_reduce(const Ring *ring, Residue a, uint32_t quotient_bits);

// The least residue, of one that is guessed.
Term residue_value(const Ring *ring, Residue a);

// These need a constant modulus.
void residue_require_zero(const Ring *ring, Residue a, uint32_t failure);
Term residue_is_zero(const Ring *ring, Residue a);
Residue residue_guess_ratio(const Ring *ring, Residue a, Residue b);

#endif
