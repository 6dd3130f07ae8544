#include "circuit/advising.h"

void advising_init(Advising *advising, NumPool *numbers, Adviser *advise, void *advisor) {
    *advising = (Advising){.numbers = numbers, .advise = advise, .advisor = advisor};
    mpz_init(advising->open);
    mpz_init(advising->shifted);
}

// The pool keeps each number for good, so it gets whole arguments and none of their parts.
static void close_argument(Advising *advising) {
    if (advising->arguments.count) {
        VEC_LAST(&advising->arguments) = num_from_mpz(advising->numbers, advising->open);
    }
}

bool advising_add(Advising *advising, const Limb *number, size_t limbs, uint32_t shift) {
    mpz_t view;
    mpz_srcptr value = mpz_roinit_n(view, number, (mp_size_t)limbs);
    if (shift == 0 || advising->arguments.count == 0) {
        close_argument(advising);
        mpz_set(advising->open, value);
        return VEC_PUSH(&advising->arguments, NUM_ZERO);
    }
    mpz_mul_2exp(advising->shifted, value, shift);
    mpz_add(advising->open, advising->open, advising->shifted);
    return true;
}

bool advising_ask(Advising *advising, uint32_t kind, uint32_t parameter) {
    close_argument(advising);
    bool done = advising->advise(advising->advisor, kind, parameter, &advising->arguments,
                                 &advising->outputs);
    advising->arguments.count = 0;
    return done && VEC_PUSH(&advising->bounds, advising->outputs.count);
}

static Num find_output(const Advising *advising, uint32_t advice, uint32_t output) {
    const size_t *bounds = advising->bounds.items;
    if (!bounds || !advising->outputs.items || advice >= advising->bounds.count) {
        return NUM_ZERO;
    }
    size_t at = (advice ? bounds[advice - 1] : 0) + output;
    return at < bounds[advice] ? advising->outputs.items[at] : NUM_ZERO;
}

void advising_pick(Advising *advising, PickedBits picked, Limb *result, size_t limbs) {
    NumView view;
    Num output = find_output(advising, picked.advice, picked.output);
    mpz_fdiv_q_2exp(advising->shifted, num_view(&view, output), picked.offset);
    mpz_fdiv_r_2exp(advising->shifted, advising->shifted, picked.count);
    for (size_t i = 0; i < limbs; i++) {
        result[i] = mpz_getlimbn(advising->shifted, (mp_size_t)i);
    }
}

void advising_restart(Advising *advising) {
    advising->arguments.count = 0;
    advising->outputs.count = 0;
    advising->bounds.count = 0;
}

void advising_free(Advising *advising) {
    mpz_clear(advising->open);
    mpz_clear(advising->shifted);
    VEC_FREE(&advising->arguments);
    VEC_FREE(&advising->outputs);
    VEC_FREE(&advising->bounds);
}
