// Lies in one piece of advice, and stays consistent with the lie afterwards.
#include "forger.h"
#include "trace/waksman.h"

enum { LIES = 12 };

typedef struct {
    Rig *rig;
    Advisor advisor;
    uint32_t target; // which piece of advice
    uint32_t lie;
    uint32_t asked;
    NumList overwritten; // by the stores so far, to any element
    bool has_misread;
} Liar;

// a = q * b + r still holds, of integers or else modulo the prime or a power of two.
static void misdivide(const Liar *liar, const NumList *arguments, Num *outputs) {
    NumPool *numbers = &liar->rig->numbers;
    Num a = arguments->items[0];
    Num b = arguments->items[1];
    const Num excesses[] = {NUM_ZERO, liar->rig->trace.modulus,
                            num_power_of_two(numbers, num_width(a)), NUM_ONE};
    a = num_add(numbers, a, excesses[liar->lie / 3]);
    outputs[0] = num_add(numbers, num_div(numbers, a, b), num_small((int64_t)(liar->lie % 3) - 1));
    outputs[1] = num_sub(numbers, a, num_mul(numbers, outputs[0], b));
}

static Num miscopy(const Liar *liar, Num honest) {
    NumPool *numbers = &liar->rig->numbers;
    Num multiple = num_mul(numbers, liar->rig->trace.modulus, num_small(liar->lie / 3));
    return num_add(numbers, honest, num_add(numbers, multiple, num_small(liar->lie % 3)));
}

// An older content, or a neighbouring value. Later loads repeat it, and the route sorts it.
static void misread(Liar *liar, uint32_t array, const NumList *arguments, Num *output) {
    uint32_t age = liar->lie / 2;
    size_t count = liar->overwritten.count;
    *output = age < count ? liar->overwritten.items[count - 1 - age]
                          : num_xor(&liar->rig->numbers, *output, NUM_ONE);
    liar->has_misread = arguments->count == 2;
    if (liar->has_misread) {
        *advisor_element(&liar->advisor, array, arguments->items[1]) = *output;
    }
}

// Routes the misread record to an earlier place, where its stale value may look right.
static bool reroute(const Liar *liar, const NumList *records, NumList *settings) {
    NumPool *numbers = &liar->rig->numbers;
    NumList keys = {0};
    Num below = num_small(-1);
    Num moved = records->items[liar->target % records->count];
    for (size_t i = 0; i < records->count; i++) {
        assert_true(VEC_PUSH(&keys, num_shift_left(numbers, records->items[i], 1)));
        below =
            num_compare(records->items[i], moved) < 0 ? num_max(below, records->items[i]) : below;
    }
    keys.items[liar->target % records->count] =
        num_sub(numbers, num_shift_left(numbers, below, 1), NUM_ONE);
    bool done = waksman_route(keys.items, keys.count, settings);
    VEC_FREE(&keys);
    return done;
}

static bool lie(void *context, uint32_t kind, uint32_t parameter, const NumList *arguments,
                NumList *outputs) {
    Liar *liar = context;
    bool is_target = liar->asked++ == liar->target;
    size_t first = outputs->count;
    if (kind == ADVICE_ROUTE && liar->has_misread && liar->lie % 2) {
        return reroute(liar, arguments, outputs);
    }
    assert_true(advise(&liar->advisor, kind, parameter, arguments, outputs));
    if (kind == ADVICE_ACCESS && arguments->count > 2) {
        assert_true(VEC_PUSH(&liar->overwritten, outputs->items[first]));
    }
    if (!is_target || outputs->count == first) {
        return true;
    }
    Num *answer = outputs->items + first;
    if (kind == ADVICE_DIVIDE) {
        misdivide(liar, arguments, answer);
    } else if (kind == ADVICE_COPY) {
        *answer = miscopy(liar, *answer);
    } else if (kind == ADVICE_ACCESS) {
        misread(liar, parameter, arguments, answer);
    } else {
        answer += liar->lie % (outputs->count - first);
        *answer = num_small(num_is(*answer, 0));
    }
    return true;
}

size_t forge_advice(Rig *rig) {
    size_t successes = 0;
    for (uint32_t i = 0; i < rig->steps.advice_count * LIES; i++) {
        Liar liar = {rig, {.numbers = &rig->numbers}, .target = i / LIES, .lie = i % LIES};
        rig_assign(rig, (WitnessJob){.advise = lie, .advisor = &liar});
        successes += is_forged(rig);
        advisor_free(&liar.advisor);
        VEC_FREE(&liar.overwritten);
    }
    return successes;
}
