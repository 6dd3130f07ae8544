// Lies in one reduction or ratio.
#include "forger.h"

// Divides a + excess instead of a, and adds `extra` to the quotient.
typedef struct {
    Advisor advisor;
    uint32_t countdown; // of the pieces of advice before the lie
    Num excess;
    int extra;
} Liar;

static bool lie(void *context, uint32_t kind, uint32_t parameter, const NumList *arguments,
                NumList *outputs) {
    Liar *liar = context;
    NumPool *numbers = liar->advisor.numbers;
    bool lies = liar->countdown-- == 0;
    if (lies) {
        arguments->items[0] = num_add(numbers, arguments->items[0], liar->excess);
    }
    assert_true(advise(&liar->advisor, kind, parameter, arguments, outputs));
    if (lies && (kind == ADVICE_REDUCE || kind == ADVICE_RATIO)) {
        Num *last = &VEC_LAST(outputs);
        Num modulus = arguments->items[kind == ADVICE_RATIO ? 2 : 1];
        *last = num_sub(numbers, *last, num_mul(numbers, modulus, num_small(liar->extra)));
        if (kind == ADVICE_REDUCE) {
            last[-1] = num_add(numbers, last[-1], num_small(liar->extra));
        }
    }
    return true;
}

bool forge_residue(Rig *rig, uint32_t target, Num excess, int extra) {
    Liar liar = {{.numbers = &rig->numbers}, target, excess, extra};
    rig_assign(rig, (WitnessJob){.advise = lie, .advisor = &liar});
    advisor_free(&liar.advisor);
    return is_forged(rig);
}

// An error of a power of two passes the carries below it; times the prime, it passes the last
// equation too.
size_t forge_residues(Rig *rig, uint32_t bits, uint32_t step) {
    size_t successes = 0;
    for (uint32_t target = 0; target < rig->steps.advice_count; target++) {
        successes +=
            forge_residue(rig, target, NUM_ZERO, -1) + forge_residue(rig, target, NUM_ZERO, 1);
        for (uint32_t shift = 0; shift < bits; shift += step) {
            Num errors[] = {num_small(-1), rig->trace.modulus};
            for (size_t i = 0; i < COUNT_OF(errors); i++) {
                successes +=
                    forge_residue(rig, target, num_shift_left(&rig->numbers, errors[i], shift), 0);
            }
        }
    }
    return successes;
}
