// Code that allocates, keeps state, prints and recurses, and results that only some callers use.
#include "frame.h"

OPAQUE Word with_scratch(Word x) {
    Word *scratch = calloc(2, sizeof *scratch);
    scratch[1] = x * x;
    x += scratch[0] + scratch[1];
    free(scratch);
    return x;
}

OPAQUE Word *boxed(Word x) {
    Word *box = malloc(sizeof *box);
    *box = x * 3;
    return box;
}

OPAQUE Word unboxed(Word *box) {
    Word x = *box + 1;
    free(box);
    return x;
}

OPAQUE Word numbered(Word x) {
    static Word calls;
    return x * ++calls;
}

OPAQUE Word spoken(Word x) {
    (void)fprintf(stderr, "<%u>", x);
    return x + 2;
}

OPAQUE Word tree(const Word *leaves, int count) {
    return count == 1 ? with_scratch(*leaves)
                      : tree(leaves, count / 2) * 3 + tree(leaves + count / 2, count / 2);
}

OPAQUE void both(Word *product, Word *quotient, Word x, Word y) {
    *product = x * y;
    *quotient = x / (y | 1);
}

OPAQUE Word above_nibble(Word x) {
    return (x >> 4) + x * x;
}

static Words compute(Words in) {
    Word *w = in.w;
    w[0] = tree(w, 8);
    Word *first = boxed(w[1]);
    Word *second = boxed(w[2]);
    w[1] = unboxed(first) ^ unboxed(second);
    for (int i = 0; i < 3; i++) {
        w[2] = numbered(w[2]);
        w[3] = spoken(with_scratch(w[3]));
    }
    w[3] += above_nibble(w[0] % 16) + above_nibble(w[1]);
    Word unused;
    both(&w[4], &unused, w[4], w[5]);
    both(&unused, &w[5], w[5], w[6]);
    both(&w[6], &w[7], w[6], w[7]);
    return in;
}
