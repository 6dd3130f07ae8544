// Calls on paths that may not be taken, with checks that fail only on those that are.
#include "frame.h"

OPAQUE void divide(Word *x, Word by) {
    assert(by != 5);
    *x = *x / by + by;
}

OPAQUE void twice(Word *x, Word by) {
    divide(x, by);
    if (*x & 1) {
        divide(x + 1, by + 1);
    }
}

static Words compute(Words in) {
    for (int i = 0; i < 6; i++) {
        if (in.w[7] >> i & 1) {
            divide(in.w + i, in.w[i + 1] % 8);
        }
    }
    twice(in.w, in.w[6] % 16);
    twice(in.w + 2, in.w[5] % 16);
    twice(in.w + 4, in.w[0] % 16);
    return in;
}
