// Code that stays within one array, and would leave a shorter one. The last word says how far.
#include "frame.h"

OPAQUE Word sum(const Word *words, Word count) {
    Word total = 0;
    for (Word i = 0; i < 4; i++) {
        if (i < count) {
            total = total * 7 + words[i];
        }
    }
    return total;
}

OPAQUE Word pick(const Word *words, Word index) {
    return words[index % 4] * 3;
}

OPAQUE Word pick_within(const Word *words, Word index) {
    return pick(words, index) + 1;
}

OPAQUE void set_fourth(Word *words) {
    words[3] = 1;
}

static Words compute(Words in) {
    Word three[3] = {in.w[0], in.w[1], in.w[2]};
    Word five[5] = {in.w[2], in.w[3], in.w[4], in.w[5], in.w[6]};
    Word count = in.w[7] % 5;
    in.w[3] = pick_within(three, in.w[0]) + pick_within(five, in.w[2]);
    in.w[0] = sum(five, count) + sum(five + 1, count) + sum(three, count);
    in.w[1] = sum(five, count) + pick(five, count) + pick(five + 1, count);
    in.w[2] = pick(five + 2, count);
    static const Word fixed[4];
    if (in.w[7] == 2) {
        set_fourth(five);
    }
    if (in.w[7] == 5) {
        set_fourth(three);
    }
    if (in.w[7] == 6) {
        set_fourth((Word *)fixed);
    }
    in.w[4] = five[3];
    return in;
}
