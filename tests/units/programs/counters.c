// Loops whose counters only count, or steer, or are operands, or index.
#include "frame.h"

OPAQUE Word salted(Word x, Word salt) {
    for (int i = 0; i < 8; i++) {
        x = x * x + salt;
    }
    return x;
}

static Words compute(Words in) {
    Word *w = in.w;
    for (int i = 0; i < 45; i++) {
        w[0] = w[0] * 5 + w[1];
    }
    for (uint8_t i = 250; i != 21; i++) {
        w[1] = (w[1] >> 1) + w[2];
    }
    for (long i = 60; i > 0; i -= 3) {
        w[2] += i < 20 ? w[3] : w[2] >> 7;
    }
    for (Word i = 0; i < 12; i++) {
        w[3] = w[3] * i + w[4];
    }
    for (Word *at = w; at < w + 7; at++) {
        at[1] += *at >> 3;
    }
    int rounds = 0;
    for (int i = 0; i < 4; i++) {
        for (int k = 0; k < 3 + 4 * i; k++, rounds++) {
            Word scratch[2] = {w[5]};
            w[5] = scratch[0] * 3 + scratch[1] + w[6];
            scratch[1] = w[5];
        }
    }
    w[6] += (Word)rounds;
    for (int i = 0; i < 30 && (i < 20 || w[7] % 4); i++) {
        w[7] = w[7] * 3 + 1;
    }
    for (Word salt = 7; salt < 900000; salt *= 3) {
        w[4] = salted(w[4], salt);
    }
    for (Word i = 0; i < 40; i++) {
        w[0] = w[0] * w[0] + i;
    }
    return in;
}
