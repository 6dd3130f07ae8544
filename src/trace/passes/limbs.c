#include "trace/passes/limbs.h"

#include "trace/advice.h"
#include "trace/node.h"
#include "trace/wide.h"

// Two bits stay spare, so that the sum of two limbs, made natural, can still be split.
enum { SPARE_BITS = 2, SMALLEST_CAPACITY = 4, MOST_HEADROOM = 8 };

void limber_init(Limber *limber, Trace *trace) {
    uint32_t capacity = trace_capacity(trace);
    // A product of two digits fits a limb, with headroom for a column of such products.
    uint32_t headroom = smaller(MOST_HEADROOM, capacity / MOST_HEADROOM);
    uint32_t limb_bits = capacity < SMALLEST_CAPACITY ? 1 : (capacity - SPARE_BITS - headroom) / 2;
    *limber = (Limber){.trace = trace, .capacity = capacity, .limb_bits = limb_bits};
}

void limber_free(Limber *limber) {
    arena_free(&limber->arena);
    VEC_FREE(&limber->known);
    VEC_FREE(&limber->stack);
}

Limbs limbs_new(Limber *limber, uint32_t count) {
    Term *items = diag_ok(limber->trace->diag) ? ARENA_NEW(&limber->arena, Term, count) : NULL;
    if (!items) {
        diag_out_of_memory(limber->trace->diag);
    }
    return (Limbs){items, items ? count : 0};
}

static Limbs limbs_for_bits(Limber *limber, uint32_t bits) {
    return limbs_new(limber, larger(1, (bits + limber->limb_bits - 1) / limber->limb_bits));
}

static bool is_limb(const Limber *limber, Term a) {
    return trace_width(limber->trace, a) + SPARE_BITS <= limber->capacity;
}

static void remember(Limber *limber, Term a, Limbs limbs) {
    if (term_index(a) >= limber->known.count &&
        !VEC_RESIZE(&limber->known, (size_t)term_index(a) + 1)) {
        diag_out_of_memory(limber->trace->diag);
        return;
    }
    limber->known.items[term_index(a)] = limbs;
}

static bool is_remembered(const Limber *limber, Term a) {
    return term_is_node(a) && term_index(a) < limber->known.count &&
           limber->known.items[term_index(a)].count;
}

Term limbs_join(Limber *limber, Limbs digits) {
    Term whole = NUM_ZERO;
    for (uint32_t i = 0; i < digits.count; i++) {
        whole = trace_concat(limber->trace, whole, i * limber->limb_bits, digits.items[i]);
    }
    if (term_is_node(whole) && !trace_fits(limber->trace, whole, limber->capacity)) {
        remember(limber, whole, digits);
    }
    return whole;
}

static Term slice_of_digits(Limber *limber, Limbs digits, uint32_t offset, uint32_t count) {
    Term slice = NUM_ZERO;
    for (uint32_t done = 0; done < count;) {
        uint32_t within = (offset + done) % limber->limb_bits;
        uint32_t taken = smaller(count - done, limber->limb_bits - within);
        Term digit = limb_at(digits, (offset + done) / limber->limb_bits);
        slice = trace_concat(limber->trace, slice, done,
                             trace_bits(limber->trace, digit, within, taken));
        done += taken;
    }
    return slice;
}

Term limbs_slice(Limber *limber, Limbs digits, uint32_t offset, uint32_t count) {
    Limbs slices = limbs_for_bits(limber, count);
    for (uint32_t i = 0; i < slices.count; i++) {
        uint32_t done = i * limber->limb_bits;
        slices.items[i] = slice_of_digits(limber, digits, offset + done,
                                          smaller(limber->limb_bits, count - done));
    }
    return limbs_join(limber, slices);
}

static Limbs pick_digits(Limber *limber, Term advice, uint32_t output, uint32_t count) {
    Limbs digits = limbs_for_bits(limber, count);
    for (uint32_t i = 0; i < digits.count; i++) {
        uint32_t offset = i * limber->limb_bits;
        digits.items[i] = trace_pick(limber->trace, advice, output, offset,
                                     smaller(limber->limb_bits, count - offset));
    }
    return digits;
}

Term limbs_pick(Limber *limber, Term advice, uint32_t output, uint32_t count) {
    return limbs_join(limber, pick_digits(limber, advice, output, count));
}

// Adds a limb to a column. If the sum is too large, it leaves a digit there and carries the rest.
static void add_to_column(Limber *limber, TermList *columns, size_t column, Term addend) {
    Trace *trace = limber->trace;
    for (; !num_is(addend, 0); column++) {
        if (column >= columns->count && !VEC_RESIZE(columns, column + 1)) {
            diag_out_of_memory(trace->diag);
            return;
        }
        Term sum = trace_add(trace, columns->items[column], addend);
        Halves halves = is_limb(limber, sum) ? (Halves){sum, NUM_ZERO}
                                             : trace_halves(trace, sum, limber->limb_bits);
        columns->items[column] = halves.low;
        addend = halves.high;
    }
}

static Limbs take_columns(Limber *limber, TermList *columns) {
    Limbs limbs = limbs_new(limber, larger(1, (uint32_t)columns->count));
    for (size_t i = 0; i < limbs.count && i < columns->count; i++) {
        limbs.items[i] = columns->items[i];
    }
    VEC_FREE(columns);
    return limbs;
}

// The digits of the low `bits` bits of a sum of limbs.
static Limbs carry(Limber *limber, Limbs limbs, uint32_t bits) {
    Limbs digits = limbs_for_bits(limber, bits);
    Term carried = NUM_ZERO;
    for (uint32_t i = 0; i < digits.count; i++) {
        Term sum = trace_add(limber->trace, limb_at(limbs, i), carried);
        uint32_t size = smaller(limber->limb_bits, bits - i * limber->limb_bits);
        Halves halves = trace_halves(limber->trace, sum, size);
        digits.items[i] = halves.low;
        carried = halves.high;
    }
    return digits;
}

static Limbs split_directly(Limber *limber, Term a) {
    bool negative = term_is_constant(a) && num_sign(a) < 0;
    Term magnitude = negative ? num_negate(limber->trace->numbers, a) : a;
    bool is_whole = trace_fits(limber->trace, magnitude, limber->capacity);
    Limbs digits = limbs_for_bits(limber, trace_width(limber->trace, magnitude));
    for (uint32_t i = 0; i < digits.count; i++) {
        Term digit = (is_whole ? trace_bits : wide_bits)(limber->trace, magnitude,
                                                         i * limber->limb_bits, limber->limb_bits);
        digits.items[i] = negative ? num_negate(limber->trace->numbers, digit) : digit;
    }
    return digits;
}

// One answer: the guessed digits spell a number that is congruent to `a` and, like `a`, below the
// modulus. Without the second requirement the digits of a + p would pass too.
static Limbs split_residue(Limber *limber, Term a) {
    Trace *trace = limber->trace;
    uint32_t bits = limber->capacity + 1;
    Term advice = trace_advice(trace, ADVICE_COPY, trace_list(trace, &a, 1), 0);
    Limbs digits = pick_digits(limber, advice, 0, bits);
    Term whole = limbs_join(limber, digits);
    trace_require(trace, trace_field_sub(trace, whole, a), NUM_ZERO, FAILURE_INTERNAL);
    Num gap = num_sub(trace->numbers, num_power_of_two(trace->numbers, bits), trace->modulus);
    Limbs raised = limbs_digits(limber, trace_add(trace, whole, gap));
    trace_require(trace, slice_of_digits(limber, raised, bits, 1), NUM_ZERO, FAILURE_INTERNAL);
    return digits;
}

// Whether the term's limbs come from its operands' limbs, which must be found first.
static bool needs_operands(const Limber *limber, Term a) {
    return term_is_node(a) && !is_limb(limber, a) && !trace_is_residue(limber->trace, a) &&
           !is_remembered(limber, a);
}

// For a term that does not need its operands.
static Limbs limbs_at_hand(Limber *limber, Term a) {
    if (is_remembered(limber, a)) {
        return limber->known.items[term_index(a)];
    }
    if (is_limb(limber, a)) {
        Limbs single = limbs_new(limber, 1);
        if (single.count) {
            single.items[0] = a;
        }
        return single;
    }
    if (term_is_constant(a) || trace_fits(limber->trace, a, limber->capacity)) {
        return split_directly(limber, a);
    }
    Limbs digits = split_residue(limber, a);
    remember(limber, a, digits);
    return digits;
}

static Limbs sum_limbs(Limber *limber, Node node) {
    Limbs a = limbs_at_hand(limber, node.a);
    Limbs b = limbs_at_hand(limber, node.b);
    TermList columns = {0};
    for (uint32_t i = 0; i < larger(a.count, b.count); i++) {
        Term other = limb_at(b, i);
        add_to_column(limber, &columns, i, limb_at(a, i));
        add_to_column(limber, &columns, i,
                      node.op == OP_SUB ? trace_sub(limber->trace, NUM_ZERO, other) : other);
    }
    return take_columns(limber, &columns);
}

static uint32_t widest(const Limber *limber, Limbs limbs) {
    uint32_t width = 0;
    for (uint32_t i = 0; i < limbs.count; i++) {
        width = larger(width, trace_width(limber->trace, limbs.items[i]));
    }
    return width;
}

static Limbs multiply_limbs(Limber *limber, Node node) {
    Limbs a = limbs_at_hand(limber, node.a);
    Limbs b = limbs_at_hand(limber, node.b);
    if (widest(limber, a) + widest(limber, b) + SPARE_BITS >= limber->capacity) {
        a = limbs_digits(limber, node.a);
        b = limbs_digits(limber, node.b);
    }
    TermList columns = {0};
    for (uint32_t j = 0; j < b.count; j++) {
        for (uint32_t i = 0; i < a.count && !num_is(b.items[j], 0); i++) {
            add_to_column(limber, &columns, (size_t)i + j,
                          trace_mul(limber->trace, a.items[i], b.items[j]));
        }
    }
    return take_columns(limber, &columns);
}

static Limbs select_limbs(Limber *limber, Node node) {
    Limbs b = limbs_at_hand(limber, node.b);
    Limbs c = limbs_at_hand(limber, node.c);
    Limbs chosen = limbs_new(limber, larger(b.count, c.count));
    for (uint32_t i = 0; i < chosen.count; i++) {
        chosen.items[i] = trace_select(limber->trace, node.a, limb_at(b, i), limb_at(c, i));
    }
    return chosen;
}

static Limbs combine_operands(Limber *limber, Node node) {
    switch (node.op) {
    case OP_ADD:
    case OP_SUB:
        return sum_limbs(limber, node);
    case OP_MUL:
        return multiply_limbs(limber, node);
    case OP_SELECT:
        return select_limbs(limber, node);
    case OP_BOUNDED:
        return limbs_at_hand(limber, node.a);
    default:
        diag_report(limber->trace->diag, ASSIGNER_INTERNAL, NOWHERE,
                    "operation %d was not fitted to the field", node.op);
        return (Limbs){0};
    }
}

// Chains of wide operations can be longer than the call stack allows.
static Limbs find_limbs(Limber *limber, Term a) {
    Diag *diag = limber->trace->diag;
    size_t base = limber->stack.count;
    bool pushed = VEC_PUSH(&limber->stack, a);
    while (limber->stack.count > base && (pushed || diag_out_of_memory(diag)) && diag_ok(diag)) {
        Term top = VEC_LAST(&limber->stack);
        if (!needs_operands(limber, top)) {
            limber->stack.count--;
            continue;
        }
        Node node = trace_node(limber->trace, top);
        Term first = node.op == OP_SELECT ? node.c : node.a;
        if (needs_operands(limber, first) || needs_operands(limber, node.b)) {
            pushed = VEC_PUSH(&limber->stack, first) && VEC_PUSH(&limber->stack, node.b);
        } else {
            remember(limber, top, combine_operands(limber, node));
        }
    }
    limber->stack.count = base;
    return (pushed || diag_out_of_memory(diag)) && diag_ok(diag) ? limbs_at_hand(limber, a)
                                                                 : (Limbs){0};
}

Limbs limbs_digits(Limber *limber, Term a) {
    Trace *trace = limber->trace;
    uint32_t width = trace_width(trace, a);
    if (limber->capacity < SMALLEST_CAPACITY) {
        diag_report(trace->diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                    "this program's values do not fit the field, and a modulus below 17 has no "
                    "room for their carries");
        return (Limbs){0};
    }
    if (term_is_constant(a) || trace_fits(trace, a, limber->capacity) ||
        (trace_is_natural(trace, a) && !is_remembered(limber, a) &&
         wide_has_narrow_parts(trace, a))) {
        return split_directly(limber, a);
    }
    if (trace_is_natural(trace, a)) {
        return carry(limber, find_limbs(limber, a), width);
    }
    Limbs digits =
        limbs_digits(limber, trace_add(trace, a, num_power_of_two(trace->numbers, width)));
    Limbs lowered = limbs_for_bits(limber, width + 1);
    for (uint32_t i = 0; i < lowered.count; i++) {
        lowered.items[i] = limb_at(digits, i);
    }
    if (lowered.count) {
        Term *top = &lowered.items[lowered.count - 1];
        *top = trace_sub(trace, *top, num_power_of_two(trace->numbers, width % limber->limb_bits));
    }
    return lowered;
}
