// The conversions %f, %e, %g and %a, exact at any precision.
//
// Without a budget, one wide division gives the digits that are wanted, already rounded. A pool
// would pay for so large a piece even where no float is printed, so under a budget small loops
// write out all the digits, and then round them.
#include "../float/format.h"
#include "output.h"
#include "powers.h"
#include "scan.h"

enum {
    MOST_PLACES = 1074,        // after the point, before only zeros follow
    MOST_WHOLE_DIGITS = 309,   // before the point
    MOST_DIGITS = 767,         // from the first to the last that is not zero
    MOST_LEADING_PLACES = 324, // from the point to the first digit
    CHUNK = 18                 // digits in a word
};

#define TEN_TO_CHUNK 1000000000000000000U

typedef unsigned _BitInt(2560) Big; // 2^53 * 5^1074

DEFINE_POWERS(Big, MOST_PLACES, MOST_PLACES)

// The value is 0.digits * 10^point, and zero has no digits.
typedef struct {
    char *digits;
    int count; // up to the last that is not zero
    int point;
} Decimal;

static int least(int a, int b) {
    return a < b ? a : b;
}

static int greatest(int a, int b) {
    return a > b ? a : b;
}

// value * 10^places, rounded to even or toward zero. The constant `most` bounds the places, and so
// the width of the numbers.
static Big scale(Finite value, int places, unsigned most, bool rounds) {
    int twos = value.exponent + places;
    Big fives = power_of_five(at_most((unsigned)__builtin_abs(places), most));
    Big power = power_of_two(at_most((unsigned)__builtin_abs(twos), MOST_PLACES));
    Big dividend = value.significand * (places > 0 ? fives : 1) * (twos > 0 ? power : 1);
    Big divisor = (places > 0 ? 1 : fives) * (twos > 0 ? 1 : power);
    Big quotient = dividend / divisor;
    return quotient + (rounds && 2 * REMAINDER(dividend, divisor) + (quotient & 1) > divisor);
}

// Of the first digit, before rounding. The binary exponent leaves two to choose from.
static int decimal_exponent(Finite value) {
    enum { LOG10_OF_2 = 78913 }; // in 2^18ths
    if (!value.significand) {
        return 0;
    }
    int low = (value.exponent + 63 - __builtin_clzll(value.significand)) * LOG10_OF_2 >> 18;
    return low + (scale(value, -low, MOST_LEADING_PLACES, false) >= 10);
}

// The digits of an integer, which are written from the last to the first.
typedef struct {
    char *end;
    unsigned written;
    unsigned count; // without the zeros in front
    unsigned zeros; // at the end
} Digits;

static void write_chunk(Digits *digits, uint64_t chunk) {
    for (int i = 0; i < CHUNK; i++) {
        char digit = (char)REMAINDER(chunk, 10);
        chunk /= 10;
        digits->zeros = digit && !digits->count ? digits->written : digits->zeros;
        digits->written++;
        digits->count = digit ? digits->written : digits->count;
        *(digits->end - digits->written) = (char)('0' + digit);
    }
}

static Decimal with_places(Digits digits, int places) {
    return (Decimal){digits.end - digits.count, (int)(digits.count - digits.zeros),
                     digits.count ? (int)digits.count - places : 1};
}

// Rounds to `places` after the point, or after the first digit, whose exponent is then `first`.
static Decimal divide_out(Finite value, int places, bool is_fixed, char *buffer, int *first) {
    unsigned wanted = (unsigned)__assigner_bound((size_t)places);
    unsigned most = at_most(wanted + (is_fixed ? MOST_WHOLE_DIGITS : 2), MOST_DIGITS);
    most = (unsigned)__assigner_bound(most);
    *first = is_fixed ? 0 : decimal_exponent(value);
    places = least(places - *first, greatest(-value.exponent, 0));
    Big rest = scale(value, places,
                     at_most(wanted + (is_fixed ? 0 : MOST_LEADING_PLACES), MOST_PLACES), true);
    if (most < MOST_DIGITS) {
        rest &= ((Big)1 << (most * 10 / 3 + 1)) - 1; // this only narrows its range
    }
    Digits digits = {.end = buffer + most + CHUNK};
    while (digits.written < most) {
        write_chunk(&digits, (uint64_t)REMAINDER(rest, TEN_TO_CHUNK));
        rest /= TEN_TO_CHUNK;
    }
    return with_places(digits, places);
}

// All the digits: those of significand * 2^exponent, or of significand * 5^-exponent with as many
// places. Each pass multiplies the chunks by a power that fits in a word.
static Decimal write_out(Finite value, char *buffer) {
    enum { STEP = 25 }; // 5^25 is below a chunk's base, so a carry fits in one
    uint64_t chunks[MOST_DIGITS / CHUNK + 1];
    chunks[0] = value.significand;
    uint8_t count = 1;
    uint8_t at = 0;
    uint64_t carry = 0;
    for (uint16_t left = (uint16_t)__builtin_abs(value.exponent); left;) {
        unsigned step = at_most(left, STEP);
        uint64_t factor = value.exponent < 0 ? POWERS_OF_FIVE[step] : (uint64_t)1 << step;
        Wide product = (Wide)(at < count ? chunks[at] : 0) * factor + carry;
        chunks[at++] = (uint64_t)REMAINDER(product, TEN_TO_CHUNK);
        carry = (uint64_t)(product / TEN_TO_CHUNK);
        if (at >= count && !carry) {
            count = at;
            at = 0;
            left -= step;
        }
    }
    Digits digits = {.end = buffer + MOST_DIGITS + CHUNK};
    for (at = 0; at < count; at++) {
        write_chunk(&digits, chunks[at]);
    }
    return with_places(digits, greatest(-value.exponent, 0));
}

// Keeps `kept` digits, rounding to even.
static Decimal round_digits(Decimal number, int kept) {
    if (kept >= number.count) {
        return number;
    }
    bool is_odd = kept > 0 && number.digits[kept - 1] & 1;
    bool rounds_up = kept >= 0 && number.digits[kept] + (is_odd || kept + 1 < number.count) > '5';
    number.count = greatest(kept, 0);
    while (number.count && number.digits[number.count - 1] == (rounds_up ? '9' : '0')) {
        number.count--;
    }
    if (number.count) {
        char *last = &number.digits[number.count - 1];
        *last = (char)(*last + rounds_up);
        return number;
    }
    *number.digits = '1';
    return (Decimal){number.digits, rounds_up, rounds_up ? number.point + 1 : 1};
}

static Decimal to_decimal(Finite value, int places, bool is_fixed, char *buffer, int *first) {
    if (!__assigner_is_pooled()) {
        return divide_out(value, places, is_fixed, buffer, first);
    }
    value.exponent = value.significand ? value.exponent : 0;
    Decimal exact = write_out(value, buffer);
    *first = exact.point - 1;
    return round_digits(exact, places + (is_fixed ? exact.point : 1));
}

// The digits of %a. Rounding may carry into the first, which glibc leaves as 2.
static Decimal to_hexadecimal(Finite value, const Conversion *conversion, char *digits) {
    enum { PLACES = 13 };
    uint64_t rest = value.significand;
    if (conversion->has_precision && conversion->precision < PLACES) {
        uint64_t unit = (uint64_t)1 << 4 * (PLACES - conversion->precision);
        rest = (rest + unit / 2 - !(rest & unit)) & -unit;
    }
    int count = 0;
    for (int i = 0; i <= PLACES; i++) {
        unsigned digit = rest >> 4 * (PLACES - i) & 15;
        digits[i] = digit_character(conversion, digit);
        count = digit ? i + 1 : count;
    }
    return (Decimal){digits, count, 1};
}

// How a number is laid out. It has an exponent if that has a letter.
typedef struct {
    char sign;
    char radix;
    char exponent_letter;
    int exponent;
    size_t places;
} Layout;

static void put_number(Output *output, const Conversion *conversion, Decimal number,
                       Layout layout) {
    unsigned power = (unsigned)__builtin_abs(layout.exponent);
    bool has_exponent = layout.exponent_letter;
    bool has_point = layout.places || conversion->is_alternative;
    size_t power_digits = 1U + (power > 9 || !layout.radix) + (power > 99) + (power > 999);
    size_t whole = (size_t)greatest(number.point, 1);
    size_t before = (size_t)least(greatest(number.point, 0), number.count);
    size_t leading_zeros = (size_t)greatest(-number.point, 0);
    size_t after = (size_t)number.count - before;
    size_t size = whole + has_point + layout.places + (has_exponent ? 2 + power_digits : 0);

    size_t spaces = open_field(output, conversion, layout.sign, layout.radix, 0, size);
    put_text(output, number.digits, before);
    put_run(output, '0', whole - before);
    put_if(output, has_point, '.');
    put_run(output, '0', leading_zeros);
    put_text(output, number.digits + before, after);
    put_run(output, '0', layout.places - leading_zeros - after);
    put_if(output, has_exponent, layout.exponent_letter);
    put_if(output, has_exponent, layout.exponent < 0 ? '-' : '+');
    for (unsigned place = 4, weight = 1000; place; place--, weight /= 10) {
        put_if(output, has_exponent && place <= power_digits, (char)('0' + power / weight % 10));
    }
    put_run(output, ' ', spaces);
}

static void put_finite(Output *output, const Conversion *conversion, char sign, Finite value) {
    int style = conversion->letter | ' ';
    // %g counts the first digit too.
    size_t places = conversion->has_precision ? conversion->precision : 6;
    places -= style == 'g' && places;
    int exact_places = places < MOST_PLACES ? (int)places : MOST_PLACES;
    char digits[MOST_DIGITS + CHUNK];

    Layout layout = {.sign = sign, .places = places};
    Decimal number;
    if (style == 'a') {
        number = to_hexadecimal(value, conversion, digits);
        layout.radix = in_case(conversion, 'x');
        layout.exponent_letter = in_case(conversion, 'p');
        layout.exponent = value.significand ? value.exponent + fraction_bits(64) : 0;
    } else {
        int first = 0;
        number = to_decimal(value, exact_places, style == 'f', digits, &first);
        int exponent = number.point - 1;
        if (style == 'e' || (style == 'g' && (exponent < -4 || exponent > exact_places))) {
            layout.exponent_letter = in_case(conversion, 'e');
            layout.exponent = exponent;
            number.point = 1;
            // If only rounding made it too long for %f, glibc keeps no places, even for %#g.
            layout.places = style == 'g' && first == exact_places ? 0 : places;
        } else if (style == 'g') {
            layout.places -= (size_t)exponent;
        }
    }
    if (style == 'a' ? !conversion->has_precision : style == 'g' && !conversion->is_alternative) {
        layout.places = (size_t)greatest(number.count - number.point, 0);
    }
    put_number(output, conversion, number, layout);
}

size_t __assigner_format_float(Output output, Conversion conversion, uint64_t bits) {
    char sign = (char)(sign_of(64, bits) ? '-' : conversion.sign);
    if (magnitude_of(64, bits) < infinity(64)) {
        put_finite(&output, &conversion, sign, unpack(64, bits));
        return output.length;
    }
    conversion.pads_with_zeros = false;
    size_t spaces = open_field(&output, &conversion, sign, 0, 0, 3);
    for (size_t i = 0; i < 3; i++) {
        put_if(&output, true, in_case(&conversion, is_nan(64, bits) ? "nan"[i] : "inf"[i]));
    }
    put_run(&output, ' ', spaces);
    return output.length;
}
