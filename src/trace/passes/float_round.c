// Rounding and square roots, which hold all the guesses that floats need.
#include "trace/advice.h"
#include "trace/passes/float_parts.h"

static void require_zero(Trace *trace, Term term) {
    trace_require(trace, term, NUM_ZERO, FAILURE_INTERNAL);
}

static uint32_t count_width(uint32_t count) {
    return num_width(num_small(count));
}

// Whether no number up to `most` has both of the two highest bits that they use.
static bool has_one_high_bit(uint32_t most) {
    return most >= 2 && !(most >> (count_width(most) - 2) & 1);
}

// Where the two highest bits exclude each other, their factors are added. That keeps the bounds of
// a product with the power within the field.
static Term power_from_bits(Trace *trace, Term amount, uint32_t most) {
    uint32_t count = count_width(most);
    Term power = NUM_ONE;
    Term last = NUM_ONE;
    for (uint32_t i = 0; i < count; i++) {
        Term factor = trace_select(trace, trace_bits(trace, amount, i, 1),
                                   num_power_of_two(trace->numbers, 1U << i), NUM_ONE);
        if (i + 1 == count && has_one_high_bit(most)) {
            last = plus(trace, trace_add(trace, last, factor), -1);
        } else {
            power = trace_mul(trace, power, last);
            last = factor;
        }
    }
    return trace_mul(trace, power, last);
}

Term power_of_two(Trace *trace, Term amount) {
    uint32_t most = term_count(trace_range(trace, amount).high);
    return node_keep_bounds(trace, power_from_bits(trace, amount, most),
                            (Range){NUM_ONE, num_power_of_two(trace->numbers, most)});
}

typedef struct {
    Term amount;
    Term power; // 2^amount
} Shift;

// Any natural number up to `most`, and perhaps a few more.
static Shift guess_shift(Trace *trace, Term advice, uint32_t most) {
    uint32_t count = count_width(most);
    Term amount = count ? trace_pick(trace, advice, 0, 0, count) : NUM_ZERO;
    if (has_one_high_bit(most)) {
        Term high = trace_bits(trace, amount, count - 1, 1);
        require_zero(trace, trace_and(trace, high, trace_bits(trace, amount, count - 2, 1)));
    }
    return (Shift){amount, power_from_bits(trace, amount, most)};
}

FloatFinite floats_carry(Floats floats, FloatFinite x) {
    Trace *trace = floats.trace;
    int64_t hidden = (int64_t)float_hidden_bit(floats.format);
    Term carry = trace_equal(trace, x.significand, num_small(2 * hidden));
    Term halved = trace_sub(trace, x.significand, trace_mul(trace, carry, num_small(hidden)));
    return (FloatFinite){trace_add(trace, x.exponent, carry),
                         bounded(trace, halved, 0, 2 * hidden - 1)};
}

// The exact number is shifted left into a window, whose highest bits become the significand.
typedef struct {
    uint32_t width;
    Term room; // the shift that would make the exponent 1
    Term shift;
    Term bits;
    Term remainder;
    Term is_negative;
} Window;

// A subnormal result stops short of the window's top. Room for one bit more than the precision is
// enough: what does not fit then is less than half of the least subnormal.
static Window size_window(Floats floats, FloatExact exact, Num largest) {
    Trace *trace = floats.trace;
    int64_t precision = floats.format.precision;
    int64_t width = num_width(largest);
    Num lacking = num_sub(trace->numbers, num_small(precision + 1 - width),
                          trace_range(trace, exact.exponent).low);
    width += num_small_value(num_max(NUM_ZERO, num_min(lacking, num_small(precision + 1))));
    if (!num_is(exact.divisor, 1) && width <= precision) {
        width = precision + 1;
    }
    return (Window){.width = (uint32_t)width,
                    .room = plus(trace, exact.exponent, width - precision - 1)};
}

// Advice takes natural numbers, so an integer goes as the difference of two.
static void as_difference(Trace *trace, Term integer, Term naturals[2]) {
    naturals[1] = num_negate(trace->numbers, num_min(trace_range(trace, integer).low, NUM_ZERO));
    naturals[0] = trace_add(trace, integer, naturals[1]);
}

// If value * 2^shift would outgrow the field, and so need limbs: how many low bits of the shift it
// has room for. Otherwise, or if that is too few to help, 0.
static uint32_t count_fine_bits(const Trace *trace, Term value, uint32_t most) {
    uint32_t fewest = trace->has_lookups ? 4 : 2; // lookups make limbs cheap
    uint32_t all = (1U << count_width(most)) - 1;
    uint32_t furthest = has_one_high_bit(most) ? all - all / 4 : all;
    uint32_t spare =
        trace_capacity(trace) - smaller(trace_width(trace, value), trace_capacity(trace));
    return spare <= furthest && spare >> fewest ? count_width(spare) - 1 : 0;
}

// Requires value * 2^shift = bits, but multiplies only by the shift's low part. Its high part says
// how many blocks at the bottom of `bits` are zero, and the product must be what lies above them.
// If it names no such number, the value must be 0.
static void shift_by_blocks(Trace *trace, Term value, const Window *window, uint32_t fine_bits) {
    uint32_t block = 1U << fine_bits;
    Term blocks = trace_bits(trace, window->shift, fine_bits, trace_width(trace, window->shift));
    Term above = NUM_ZERO;
    for (uint32_t at = 0; at < window->width; at += block) {
        Term is_chosen = trace_equal(trace, blocks, num_small(at >> fine_bits));
        require_zero(trace, trace_mul(trace, is_chosen, trace_bits(trace, window->bits, 0, at)));
        above = trace_select(trace, is_chosen, trace_bits(trace, window->bits, at, window->width),
                             above);
    }
    Term product = trace_mul(trace, value, power_from_bits(trace, window->shift, block - 1));
    require_zero(trace, trace_sub(trace, product, above));
}

static Term ask_for_shift(Trace *trace, FloatExact exact, const Window *window) {
    Term arguments[5] = {exact.divisor};
    as_difference(trace, exact.value, arguments + 1);
    as_difference(trace, window->room, arguments + 3);
    return trace_advice(trace, ADVICE_NORMALIZE, trace_list(trace, arguments, COUNT_OF(arguments)),
                        window->width);
}

// Requires ±value * 2^shift = bits * divisor + remainder over the integers, with range-checked bits
// and a remainder below the divisor. For a value other than 0 that leaves one sign, as the right
// side is not negative, and then for each shift one quotient and remainder.
static Window fill_window(Floats floats, FloatExact exact) {
    Trace *trace = floats.trace;
    NumPool *numbers = trace->numbers;
    Range range = trace_range(trace, exact.value);
    Range divisors = trace_range(trace, exact.divisor);
    Num largest = num_div(numbers, num_max(range.high, num_negate(numbers, range.low)),
                          num_max(divisors.low, NUM_ONE));
    Window window = size_window(floats, exact, largest);
    Term advice = ask_for_shift(trace, exact, &window);
    uint32_t remainder_bits = num_width(num_sub(numbers, divisors.high, NUM_ONE));
    uint32_t reach = window.width + remainder_bits;
    uint32_t most = reach - smaller(larger(exact.least_width, 1), reach);
    window.is_negative = num_sign(range.low) < 0 ? trace_pick(trace, advice, 3, 0, 1) : NUM_ZERO;
    Term magnitude = negated_if(trace, window.is_negative, exact.value);
    uint32_t fine_bits = remainder_bits ? 0 : count_fine_bits(trace, magnitude, most);
    if (fine_bits) {
        window.shift = trace_pick(trace, advice, 0, 0, count_width(most));
        window.bits = trace_pick(trace, advice, 1, 0, window.width);
        shift_by_blocks(trace, magnitude, &window, fine_bits);
        return window;
    }
    Shift shift = guess_shift(trace, advice, most);
    window.shift = shift.amount;
    window.bits = trace_pick(trace, advice, 1, 0, window.width);
    if (remainder_bits) {
        window.remainder = trace_pick(trace, advice, 2, 0, remainder_bits);
        require_zero(trace, trace_not(trace, trace_less(trace, window.remainder, exact.divisor)));
    }
    Term whole = trace_add(trace, trace_mul(trace, window.bits, exact.divisor), window.remainder);
    require_zero(trace, trace_sub(trace, trace_mul(trace, magnitude, shift.power), whole));
    return window;
}

// Returns the exponent less one, which is room - shift.
//
// One answer: for a value other than 0, just one shift sets the window's top bit and no higher one;
// larger shifts do not fit. The shift must be that one and at most the room, or else equal the
// room, so it is the smaller of the two. It can exceed the room only if it is 0, so only if the
// room is negative, and then no other shift will do. For the value 0, shift and sign must be 0.
static Term check_shift(Trace *trace, const Window *window, Term is_zero) {
    Term left = trace_sub(trace, window->room, window->shift);
    Term vanishes = trace_less(trace, left, NUM_ZERO);
    if (trace_is_natural(trace, window->room)) {
        require_zero(trace, vanishes);
        vanishes = NUM_ZERO;
    }
    Term is_nothing = trace_or(trace, vanishes, is_zero);
    // A negative number can vanish too.
    Term sign =
        num_is(vanishes, 0) ? window->is_negative : trace_and(trace, window->is_negative, is_zero);
    require_zero(trace, trace_mul(trace, is_nothing, trace_add(trace, window->shift, sign)));
    left = trace_select(trace, is_nothing, NUM_ZERO, left);
    Term top = trace_bits(trace, window->bits, window->width - 1, 1);
    require_zero(trace, trace_mul(trace, trace_not(trace, top), left));
    return node_keep_bounds(trace, left, (Range){NUM_ZERO, trace_range(trace, left).high});
}

// Ties go to the even neighbour.
static FloatFinite round_window(Floats floats, const Window *window, Term exponent) {
    Trace *trace = floats.trace;
    uint32_t precision = floats.format.precision;
    if (window->width <= precision) {
        return (FloatFinite){exponent,
                             trace_shift_left(trace, window->bits, precision - window->width)};
    }
    uint32_t spare = window->width - precision;
    Term rest = trace_add(trace, trace_bits(trace, window->bits, 0, spare - 1), window->remainder);
    Term stays_on_tie =
        trace_is_zero(trace, trace_add(trace, rest, trace_bits(trace, window->bits, spare, 1)));
    Term half = trace_bits(trace, window->bits, spare - 1, 1);
    Term rounds_up = trace_and(trace, half, trace_not(trace, stays_on_tie));
    Term kept = trace_bits(trace, window->bits, spare, precision);
    return floats_carry(floats, (FloatFinite){exponent, trace_add(trace, kept, rounds_up)});
}

FloatRounded floats_round(Floats floats, FloatExact exact) {
    Trace *trace = floats.trace;
    if (num_is(exact.value, 0)) {
        return (FloatRounded){.finite.exponent = NUM_ONE, .is_exactly_zero = NUM_ONE};
    }
    exact.divisor = num_is(exact.divisor, 0) ? NUM_ONE : exact.divisor;
    Window window = fill_window(floats, exact);
    FloatRounded rounded = {.is_negative = window.is_negative,
                            .is_exactly_zero = trace_is_zero(trace, exact.value)};
    Term exponent = plus(trace, check_shift(trace, &window, rounded.is_exactly_zero), 1);
    rounded.finite = round_window(floats, &window, exponent);
    int64_t last = floats_last_exponent(floats);
    if (exact.is_at_most_doubled) {
        rounded.finite.exponent = bounded(trace, rounded.finite.exponent, 1, last + 1);
    }
    rounded.overflows =
        trace_not(trace, trace_less(trace, rounded.finite.exponent, num_small(last + 1)));
    return rounded;
}

// The significand, doubled if the exponent is odd, is scaled by 4^shift * 2^(precision + 1). That
// must be root^2 + rest over the integers, with 0 <= rest <= 2 * root.
//
// One answer: so the root is the square root, rounded down. It has exactly one bit more than the
// precision, and each further shift adds one, so one shift gives it that length.
//
// A root is never halfway between two floats, and that of the largest significand does not carry.
FloatFinite floats_root(Floats floats, FloatFinite radicand) {
    Trace *trace = floats.trace;
    uint32_t precision = floats.format.precision;
    Halves exponent =
        trace_halves(trace, plus(trace, radicand.exponent, float_bias(floats.format)), 1);
    Term even = trace_mul(trace, radicand.significand, plus(trace, exponent.low, 1));
    Term advice = trace_advice(trace, ADVICE_ROOT, trace_list(trace, &even, 1), precision);
    Shift shift = guess_shift(trace, advice, precision / 2);
    Term root = trace_concat(trace, trace_pick(trace, advice, 1, 0, precision), precision, NUM_ONE);
    Term rest = trace_pick(trace, advice, 2, 0, precision + 2);
    require_zero(trace, trace_less(trace, trace_shift_left(trace, root, 1), rest));
    Term scaled = trace_mul(trace, even, trace_mul(trace, shift.power, shift.power));
    Term whole = trace_add(trace, trace_mul(trace, root, root), rest);
    require_zero(trace, trace_sub(trace, trace_shift_left(trace, scaled, precision + 1), whole));
    int64_t hidden = (int64_t)float_hidden_bit(floats.format);
    Term fraction = trace_pick(trace, advice, 1, 0, precision);
    Term half = trace_bits(trace, fraction, 0, 1);
    Term rounded = trace_add(trace, trace_bits(trace, fraction, 1, precision - 1), half);
    return (FloatFinite){trace_sub(trace, exponent.high, shift.amount),
                         bounded(trace, plus(trace, rounded, hidden), hidden, 2 * hidden - 1)};
}
