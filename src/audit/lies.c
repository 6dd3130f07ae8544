#include "audit/lies.h"

#include "trace/advice.h"

enum { WORD_BITS = 64, MOST_MODULI = 8 };

// The widest are kept, since other attacks and the case splits cope with narrow ones.
bool survey_add_modulus(Survey *survey, Num modulus) {
    NumList *moduli = &survey->moduli;
    for (size_t i = 0; i < moduli->count; i++) {
        if (num_equal(moduli->items[i], modulus)) {
            return true;
        }
        Num larger = num_max(moduli->items[i], modulus);
        modulus = num_min(moduli->items[i], modulus);
        moduli->items[i] = larger;
    }
    return moduli->count == MOST_MODULI || num_is(modulus, 0) || VEC_PUSH(moduli, modulus);
}

bool survey_add_advice(Survey *survey, uint32_t advice, uint32_t kind, const NumList *arguments,
                       const Num *outputs, size_t count) {
    if (kind == ADVICE_DIVIDE || kind == ADVICE_REDUCE) {
        return survey_add_modulus(survey, arguments->items[1]);
    }
    bool done = kind != ADVICE_HINT ||
                VEC_PUSH(&survey->answers, (HintAnswer){advice, survey->outputs.count, count});
    for (size_t i = 0; done && kind == ADVICE_HINT && i < count; i++) {
        done = VEC_PUSH(&survey->outputs, outputs[i]);
    }
    return done;
}

static uint32_t word_count(Slot slot) {
    return (slot.offset + slot.bits + WORD_BITS - 1) / WORD_BITS;
}

static Num join_words(NumPool *numbers, Slot slot, const Num *outputs) {
    Num whole = NUM_ZERO;
    for (uint32_t i = word_count(slot); i-- > 0;) {
        whole = num_add(numbers, num_shift_left(numbers, whole, WORD_BITS),
                        num_bits(numbers, outputs[slot.output + i], 0, WORD_BITS));
    }
    return whole;
}

static bool add_lies(NumPool *numbers, Slot slot, Num value, Num modulus, LieList *lies) {
    Num alias = num_add(numbers, value, modulus);
    bool has_negative = num_sign(value) > 0 && num_compare(value, modulus) < 0;
    bool has_alias = num_compare(value, modulus) < 0 && num_width(alias) <= slot.bits;
    return (!has_negative || VEC_PUSH(lies, (Lie){slot, num_sub(numbers, modulus, value)})) &&
           (!has_alias || VEC_PUSH(lies, (Lie){slot, alias}));
}

// The least integer type that holds a residue.
static uint32_t residue_bits(NumPool *numbers, Num modulus) {
    uint32_t width = num_width(num_sub(numbers, modulus, NUM_ONE));
    uint32_t bits = 8;
    while (bits < width) {
        bits += bits < WORD_BITS ? bits : WORD_BITS;
    }
    return bits;
}

static bool list_for_modulus(const Survey *survey, HintAnswer answer, uint32_t output, Num modulus,
                             LieList *lies) {
    NumPool *numbers = survey->numbers;
    const Num *outputs = survey->outputs.items + answer.first;
    Slot slot = {answer.advice, output, 0, residue_bits(numbers, modulus)};
    if (num_width(outputs[output]) > WORD_BITS || output + word_count(slot) > answer.count) {
        slot.bits = 0;
        return add_lies(numbers, slot, outputs[output], modulus, lies);
    }
    bool done = true;
    for (; done && slot.offset < WORD_BITS; slot.offset += slot.bits) {
        Num value = num_bits(numbers, join_words(numbers, slot, outputs), slot.offset, slot.bits);
        done = add_lies(numbers, slot, value, modulus, lies);
    }
    return done;
}

static const HintAnswer *find_answer(const Survey *survey, uint32_t advice) {
    size_t low = 0;
    for (size_t high = survey->answers.count; low < high;) {
        size_t middle = (low + high) / 2;
        low = survey->answers.items[middle].advice < advice ? middle + 1 : low;
        high = survey->answers.items[middle].advice < advice ? high : middle;
    }
    return low < survey->answers.count && survey->answers.items[low].advice == advice
               ? &survey->answers.items[low]
               : NULL;
}

bool survey_list_lies(const Survey *survey, uint32_t advice, uint32_t output, LieList *lies) {
    const HintAnswer *answer = find_answer(survey, advice);
    bool done = true;
    lies->count = 0;
    for (size_t i = 0; done && answer && output < answer->count && i < survey->moduli.count; i++) {
        done = list_for_modulus(survey, *answer, output, survey->moduli.items[i], lies);
    }
    return done;
}

void survey_free(Survey *survey) {
    VEC_FREE(&survey->moduli);
    VEC_FREE(&survey->answers);
    VEC_FREE(&survey->outputs);
}

void lie_tell(NumPool *numbers, Lie lie, Num *outputs) {
    Slot slot = lie.slot;
    if (!slot.bits) {
        outputs[slot.output] = lie.value;
        return;
    }
    Num whole = join_words(numbers, slot, outputs);
    Num change = num_sub(numbers, lie.value, num_bits(numbers, whole, slot.offset, slot.bits));
    whole = num_add(numbers, whole, num_shift_left(numbers, change, slot.offset));
    for (uint32_t i = 0; i < word_count(slot); i++) {
        outputs[slot.output + i] = num_bits(numbers, whole, i * WORD_BITS, WORD_BITS);
    }
}
