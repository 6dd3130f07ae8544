#include "witness/advising.h"

bool advising_add(Advising *advising, Num number, uint32_t shift) {
    if (shift == 0 || advising->arguments.count == 0) {
        return VEC_PUSH(&advising->arguments, number);
    }
    Num *last = &VEC_LAST(&advising->arguments);
    *last = num_add(advising->numbers, *last, num_shift_left(advising->numbers, number, shift));
    return true;
}

bool advising_ask(Advising *advising, uint32_t kind, uint32_t parameter) {
    bool done = advising->advise(advising->advisor, kind, parameter, &advising->arguments,
                                 &advising->outputs);
    advising->arguments.count = 0;
    return done && VEC_PUSH(&advising->bounds, advising->outputs.count);
}

Num advising_output(const Advising *advising, uint32_t advice, uint32_t output) {
    const size_t *bounds = advising->bounds.items;
    if (!bounds || !advising->outputs.items || advice >= advising->bounds.count) {
        return NUM_ZERO;
    }
    size_t at = (advice ? bounds[advice - 1] : 0) + output;
    return at < bounds[advice] ? advising->outputs.items[at] : NUM_ZERO;
}

void advising_free(Advising *advising) {
    VEC_FREE(&advising->arguments);
    VEC_FREE(&advising->outputs);
    VEC_FREE(&advising->bounds);
}
