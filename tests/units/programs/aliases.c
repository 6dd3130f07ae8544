// One function on memory that is apart, that overlaps, that is the same, and that is a global.
#include "frame.h"

static Word total[4];

OPAQUE void fold(Word *to, const Word *from) {
    to[0] += from[1];
    to[1] ^= from[0] * 3;
    total[1] += to[0];
    to[0] -= from[1] >> 3;
}

static Words compute(Words in) {
    Word *w = in.w;
    for (int i = 0; i < 4; i++) {
        total[i] = w[i + 2];
    }
    fold(w, w + 4);
    fold(w + 2, w + 6);
    fold(w + 1, w);
    fold(w, w + 1);
    fold(w + 3, w + 3);
    fold(w + 4, w);
    fold(total + 2, w);
    fold(total, w);
    fold(w, total);
    fold(w + 5, w + 4);
    w[7] ^= total[0] + total[1] + total[2] + total[3];
    return in;
}
