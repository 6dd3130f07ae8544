// Code that compares, subtracts, takes apart and returns the pointers that it is given.
#include "frame.h"

static Word special[2];

OPAQUE Word if_same(const Word *a, const Word *b, Word x) {
    return a == b ? x * 3 : x + 1;
}

OPAQUE Word if_special(const Word *a, Word x) {
    return a == special ? x * 5 : x ^ 7;
}

OPAQUE Word by_outer(const Word *a, const Word *b, Word x) {
    return if_same(a, b, x) * x;
}

OPAQUE Word sum(const Word *first, const Word *end) {
    Word total = (Word)(end - first);
    for (; first != end; first++) {
        total = total * 3 + *first;
    }
    return total;
}

OPAQUE Word by_alignment(const Word *a) {
    return *a * (Word)(1 + (uintptr_t)a % 16);
}

OPAQUE Word by_low_byte(const Word *a) {
    unsigned char bytes[sizeof a];
    memcpy(bytes, &a, sizeof a);
    return *a * (1U + bytes[0] % 16);
}

OPAQUE Word at_boundary(const Word *a) {
    *(volatile unsigned char *)&a = 0;
    return *a * 3; // NOLINT(clang-analyzer-core.NullDereference): only its low byte is 0
}

OPAQUE Word *advance(Word *a, Word **also) {
    *a *= *a;
    *also = a + 2;
    return a + 1;
}

static Words compute(Words in) {
    _Alignas(256) Word w[8];
    Word other[2] = {0};
    memcpy(w, in.w, sizeof w);
    in.w[0] = if_same(w, other, w[0]) + if_same(w, w + 1, w[1]) + if_same(w + 2, w + 2, w[2]) +
              if_same(other, w, w[3]);
    in.w[1] = if_special(w, w[0]) + if_special(special + 1, w[1]) + if_special(special, w[2]);
    in.w[2] = by_outer(w, other, w[0]) + by_outer(w, w + 1, w[1]) + by_outer(w, w, w[2]);
    in.w[3] = sum(w, w + 2) + sum(w + 3, w + 5) + sum(w + 1, w + 4) + sum(w + 6, w + 8);
    in.w[4] = by_alignment(w) + by_alignment(w + 1) + by_alignment(w + 6);
    in.w[5] = by_low_byte(w) + by_low_byte(w + 1) + by_low_byte(w + 6);
    in.w[5] += at_boundary(w + 1) + at_boundary(w + 3);
    Word *also = NULL;
    in.w[6] = *advance(advance(advance(w, &also), &also), &also);
    in.w[7] = *also + w[0] + w[1] + w[2];
    return in;
}
