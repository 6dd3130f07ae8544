// A pointer that outlasts its variable's block. The last word says whether it is used out there.
#include "frame.h"

OPAQUE Word square(const Word *x) {
    return *x * *x;
}

static Words compute(Words in) {
    const Word *earlier = in.w;
    for (int i = 0; i < 9; i++) {
        if (i > 5 && in.w[7] == 1) {
            in.w[2] += *earlier;
        }
        Word pair[2] = {in.w[0], in.w[1] * 3};
        if (in.w[6] & 1) {
            in.w[1] += *earlier;
        }
        earlier = pair + 1;
    }
    for (int i = 0; i < 9; i++) {
        Word pair[2] = {in.w[3], in.w[4] * 3};
        if (i == 0) {
            earlier = pair + 1;
        }
        if (in.w[6] & 1) {
            in.w[4] += *earlier;
        }
    }
    if (in.w[7] == 2) {
        in.w[5] += *earlier;
    }
    if (in.w[7] == 0) {
        in.w[0] = square(in.w);
    }
    if (in.w[7] == 3) {
        in.w[0] = square(earlier);
    }
    for (int i = 0; i < 5; i++) {
        if (i == 1) {
            Word once = in.w[1];
            earlier = &once;
        }
    }
    if (in.w[7] == 4) {
        in.w[5] += *earlier;
    }
    return in;
}
