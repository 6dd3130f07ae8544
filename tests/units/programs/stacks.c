// A check two calls deep, recorded where the same chain of calls had already led to it.
#include "frame.h"

OPAQUE Word inner(Word x) {
    assert(x != 5);
    return x * x;
}

OPAQUE Word outer(Word x, Word shift) {
    return inner(x) >> shift;
}

static Words compute(Words in) {
#pragma nounroll
    for (Word i = 0; i < 3; i++) {
        in.w[i] = outer(in.w[i], i != 0);
    }
    in.w[3] = outer(in.w[3], 1);
    return in;
}
