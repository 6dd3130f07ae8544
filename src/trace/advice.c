#include "trace/advice.h"

#include "trace/history.h"
#include "trace/scout.h"
#include "trace/waksman.h"

Num *advisor_element(Advisor *advisor, uint32_t array, Num index) {
    ArrayElement unwritten = {index, array, NUM_ZERO};
    ArrayElement *element = INTERN(&advisor->elements, &unwritten, index, array);
    if (!element) {
        diag_out_of_memory(advisor->numbers->diag);
        return NULL;
    }
    return &element->value;
}

void advisor_free(Advisor *advisor) {
    INTERN_FREE(&advisor->elements);
}

static bool access_array(Advisor *advisor, uint32_t array, const NumList *arguments,
                         NumList *outputs) {
    Num *element = advisor_element(advisor, array, arguments->items[1]);
    if (!element || !VEC_PUSH(outputs, *element)) {
        return false;
    }
    if (arguments->count > 2) {
        *element = arguments->items[2];
    }
    return true;
}

static bool divide(NumPool *numbers, Num a, Num b, NumList *outputs) {
    return VEC_PUSH(outputs, num_div(numbers, a, b)) && VEC_PUSH(outputs, num_mod(numbers, a, b));
}

enum { WIDEST_WINDOW = 1024 }; // far beyond any float, but a plan may ask for anything

static bool normalize(NumPool *numbers, const Num *arguments, uint32_t bits, NumList *outputs) {
    Num divisor = arguments[0];
    Num value = num_sub(numbers, arguments[1], arguments[2]);
    Num room = num_sub(numbers, arguments[3], arguments[4]);
    bool is_negative = num_sign(value) < 0;
    value = is_negative ? num_negate(numbers, value) : value;
    if (num_is(value, 0) || bits > WIDEST_WINDOW) {
        return true;
    }
    int64_t most = (int64_t)bits + num_width(divisor) - num_width(value);
    if (num_is(divisor, 1) ||
        (most > 0 && num_compare(num_shift_left(numbers, value, (uint32_t)most),
                                 num_shift_left(numbers, divisor, bits)) >= 0)) {
        most--;
    }
    Num shift = num_max(num_min(num_small(most), room), NUM_ZERO);
    Num shifted = num_shift_left(numbers, value, (uint32_t)num_small_value(shift));
    return VEC_PUSH(outputs, shift) && divide(numbers, shifted, divisor, outputs) &&
           VEC_PUSH(outputs, num_small(is_negative));
}

static bool find_root(NumPool *numbers, Num a, uint32_t bits, NumList *outputs) {
    if (bits > WIDEST_WINDOW || num_width(a) > bits + 1 || num_sign(a) < 0) {
        return true;
    }
    uint32_t shift = (bits + 1 - num_width(a)) / 2;
    Num square = num_shift_left(numbers, a, 2 * shift + bits + 1);
    Num root = num_square_root(numbers, square);
    return VEC_PUSH(outputs, num_small(shift)) && VEC_PUSH(outputs, root) &&
           VEC_PUSH(outputs, num_sub(numbers, square, num_mul(numbers, root, root)));
}

Num modular_ratio(NumPool *numbers, Num a, Num b, Num modulus) {
    Num inverse = num_is(modulus, 0) ? modulus : num_invert(numbers, b, modulus);
    return num_mod(numbers, num_mul(numbers, a, inverse), modulus);
}

// A plan from a file may ask for anything.
static bool has_arguments(uint32_t kind, size_t count) {
    static const uint8_t FEWEST[] = {
        [ADVICE_COPY] = 1,  [ADVICE_DIVIDE] = 2,    [ADVICE_ACCESS] = 2, [ADVICE_REDUCE] = 2,
        [ADVICE_RATIO] = 3, [ADVICE_COUNT] = 1,     [ADVICE_CHAIN] = 2,  [ADVICE_GAPS] = 1,
        [ADVICE_SCOUT] = 1, [ADVICE_NORMALIZE] = 5, [ADVICE_ROOT] = 1};
    return kind < COUNT_OF(FEWEST) && count >= FEWEST[kind];
}

bool advise(void *advisor, uint32_t kind, uint32_t parameter, const NumList *arguments,
            NumList *outputs) {
    Advisor *self = advisor;
    const Num *items = arguments->items;
    bool done = false;
    if (!has_arguments(kind, arguments->count)) {
        return true;
    }
    switch ((AdviceKind)kind) {
    case ADVICE_COPY:
        done = VEC_PUSH(outputs, items[0]);
        break;
    case ADVICE_DIVIDE:
        done = divide(self->numbers, items[0], items[1], outputs);
        break;
    case ADVICE_REDUCE:
        done = divide(self->numbers,
                      num_sub(self->numbers, items[0], arguments->count > 2 ? items[2] : NUM_ZERO),
                      items[1], outputs);
        break;
    case ADVICE_RATIO:
        done = VEC_PUSH(outputs, modular_ratio(self->numbers, items[0], items[1], items[2]));
        break;
    case ADVICE_NORMALIZE:
        done = normalize(self->numbers, items, parameter, outputs);
        break;
    case ADVICE_ROOT:
        done = find_root(self->numbers, items[0], parameter, outputs);
        break;
    case ADVICE_ACCESS:
        done = access_array(self, parameter, arguments, outputs);
        break;
    case ADVICE_ROUTE:
        done = waksman_route(items, arguments->count, outputs);
        break;
    case ADVICE_COUNT:
        done = history_count(arguments, parameter, outputs);
        break;
    case ADVICE_CHAIN:
        done = history_chain(arguments, parameter, outputs);
        break;
    case ADVICE_GAPS:
        done = history_gaps(self->numbers, arguments, num_small(parameter), outputs);
        break;
    case ADVICE_SCOUT:
        return scout_run(self, arguments, outputs);
    case ADVICE_HINT:
        done = self->run_hint(self->hint_context, parameter, arguments, outputs);
        break;
    }
    return done || diag_out_of_memory(self->numbers->diag);
}
