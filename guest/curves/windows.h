// Scalars as odd signed digits, and tables of the odd multiples that they choose from.
//
// A *code* c of N bits stands for the odd number 2c - (2^N - 1). Cut anywhere, each window of the
// code stands for a digit in the same way. No digit is zero, and a table needs only the positive
// ones.
#ifndef ASSIGNER_GUEST_CURVES_WINDOWS_H
#define ASSIGNER_GUEST_CURVES_WINDOWS_H

#include <assigner/known.h>

#include "field.h"

enum { WIDEST_WINDOW = 6, LARGEST_TABLE = 1 << (WIDEST_WINDOW - 1) };

typedef struct {
    unsigned offset;
    unsigned width;
} Window;

typedef struct {
    bool is_positive;
    unsigned index_bits;
    bool index[WIDEST_WINDOW - 1]; // of the magnitude among 1, 3, 5..., lowest bit first
} Digit;

static inline Element all_ones(unsigned bits) {
    return ~(Element)0 >> (256 - bits);
}

static inline unsigned window_count(unsigned bits, unsigned width) {
    return (bits + width - 1) / width;
}

// Only the highest window may be narrower.
static inline Window window_at(unsigned place, unsigned bits, unsigned width) {
    unsigned offset = place * width;
    return (Window){offset, bits - offset < width ? bits - offset : width};
}

static inline unsigned table_size(unsigned width) {
    return 1U << (width - 1);
}

static inline Digit digit_at(Element code, Window window) {
    Digit digit = {.is_positive = code >> (window.offset + window.width - 1) & 1,
                   .index_bits = window.width - 1};
    for (unsigned i = 0; i < digit.index_bits; i++) {
        digit.index[i] = (bool)(code >> (window.offset + i) & 1) == digit.is_positive;
    }
    return digit;
}

static inline Element look_up(const Element *column, const bool *index, unsigned index_bits) {
    if (index_bits == 0) {
        return *column;
    }
    unsigned rest = index_bits - 1;
    return choose(index[rest], look_up(column + (1U << rest), index, rest),
                  look_up(column, index, rest));
}

// For a coordinate that a point shares with its negative.
static inline Element look_up_even(const Element *column, const Digit *digit) {
    return look_up(column, digit->index, digit->index_bits);
}

// For a coordinate that changes sign with the point.
static inline Element look_up_odd(Element p, const Element *column, const Digit *digit) {
    Element entry = look_up_even(column, digit);
    return choose(digit->is_positive, entry, sub(p, 0, entry));
}

// At least `word`, in every run.
static inline uint64_t upper_bound(uint64_t word) {
#ifdef __ASSIGNER__
    return __assigner_bound(word);
#else
    (void)word;
    return UINT64_MAX;
#endif
}

// Only a guess from the low bits, which may steer the choice of a method but nothing else.
static inline bool seems_constant(Point point) {
    uint64_t x = (uint64_t)point.x;
    uint64_t y = (uint64_t)point.y;
    return upper_bound(x) == ~upper_bound(~x) && upper_bound(y) == ~upper_bound(~y);
}

// A wider window saves additions and costs selections, which are cheap only in an R1CS.
static inline unsigned constant_window_width(Element p) {
    if (is_native(p)) {
        return 3;
    }
    return __assigner_has_lookups() ? 4 : WIDEST_WINDOW;
}

static inline unsigned variable_window_width(Element p) {
    return is_native(p) ? 2 : 4;
}

#endif
