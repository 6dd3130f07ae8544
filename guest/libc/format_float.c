// The conversions %f, %e, %g and %a, exact at any precision.
//
// One wide division gives all the digits that are wanted as an integer, already rounded.
#include <stdlib.h>

#include "../float/format.h"
#include "characters.h"
#include "output.h"
#include "powers.h"
#include "scan.h"

enum {
    MOST_PLACES = 1074,      // after the point, before only zeros follow
    MOST_WHOLE_DIGITS = 309, // before the point
    MOST_DIGITS = 767,       // from the first to the last that is not zero
    CHUNK = 18               // digits in a word
};

#define TEN_TO_CHUNK 1000000000000000000U

typedef unsigned _BitInt(2560) Big; // 2^53 * 5^1074

DEFINE_POWER_OF_FIVE(Big, power_of_five, MOST_PLACES)

// The value is 0.digits * 10^point, and zero has no digits.
typedef struct {
    const char *digits;
    int count; // up to the last that is not zero
    int point;
} Decimal;

static int least(int a, int b) {
    return a < b ? a : b;
}

static int greatest(int a, int b) {
    return a > b ? a : b;
}

// value * 10^places, rounded to even or toward zero. Places are at most MOST_PLACES either way.
static Big scale(Finite value, int places, bool rounds) {
    int twos = value.exponent + places;
    Big fives = power_of_five((unsigned)abs(places));
    Big power = (Big)1 << least(abs(twos), MOST_PLACES);
    Big dividend = value.significand * (places > 0 ? fives : 1) * (twos > 0 ? power : 1);
    Big divisor = (places < 0 ? fives : 1) * (twos < 0 ? power : 1);
    Big quotient = dividend / divisor;
    return quotient + (rounds && 2 * (dividend % divisor) + (quotient & 1) > divisor);
}

// Of the first digit, before rounding. The binary exponent leaves two to choose from.
static int decimal_exponent(Finite value) {
    enum { LOG10_OF_2 = 78913 }; // in 2^18ths
    if (!value.significand) {
        return 0;
    }
    int low = (value.exponent + 63 - __builtin_clzll(value.significand)) * LOG10_OF_2 >> 18;
    return low + (scale(value, -low, false) >= 10);
}

// Rounds to `places` after the point, which gives at most `most` digits. They end at `end`.
static Decimal to_decimal(Finite value, int places, char *end, size_t most) {
    places = least(places, greatest(-value.exponent, 0));
    Big rest = scale(value, places, true);
    if (most < MOST_DIGITS) {
        rest &= ((Big)1 << (most * 10 / 3 + 1)) - 1; // this only narrows its range
    }
    int count = 0;
    int zeros = 0;
    for (size_t done = 0; __assigner_is_pooled() ? rest != 0 : done < most; done += CHUNK) {
        uint64_t chunk = (uint64_t)(rest % TEN_TO_CHUNK);
        rest /= TEN_TO_CHUNK;
        for (size_t i = 0; i < CHUNK; i++) {
            char digit = (char)(chunk % 10);
            chunk /= 10;
            *(end - 1 - (done + i)) = '0' + digit;
            zeros = digit && !count ? (int)(done + i) : zeros;
            count = digit ? (int)(done + i + 1) : count;
        }
    }
    return (Decimal){end - count, count - zeros, count ? count - places : 1};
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
        digits[i] = digit_character(digit, conversion->letter == 'A');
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
    unsigned power = (unsigned)abs(layout.exponent);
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
    char style = conversion->letter | ' ';
    char capital = IS_UPPER(conversion->letter) ? 'a' - 'A' : 0;
    // %g counts the first digit too.
    size_t places = conversion->has_precision ? conversion->precision : 6;
    places -= style == 'g' && places;
    int exact_places = places < MOST_PLACES ? (int)places : MOST_PLACES;
    size_t most =
        __assigner_is_pooled()
            ? MOST_DIGITS
            : __assigner_bound((size_t)exact_places + (style == 'f' ? MOST_WHOLE_DIGITS : 2));
    most = most < MOST_DIGITS ? most : MOST_DIGITS;
    char digits[MOST_DIGITS + CHUNK];

    Layout layout = {.sign = sign, .places = places};
    Decimal number;
    if (style == 'a') {
        number = to_hexadecimal(value, conversion, digits);
        layout.radix = 'x' - capital;
        layout.exponent_letter = 'p' - capital;
        layout.exponent = value.significand ? value.exponent + fraction_bits(64) : 0;
    } else {
        int first = style == 'f' ? 0 : decimal_exponent(value);
        number = to_decimal(value, exact_places - first, digits + most + CHUNK, most);
        int exponent = number.point - 1;
        if (style == 'e' || (style == 'g' && (exponent < -4 || exponent > exact_places))) {
            layout.exponent_letter = 'e' - capital;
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
    char sign = sign_of(64, bits) ? '-' : conversion.sign;
    if (magnitude_of(64, bits) < infinity(64)) {
        put_finite(&output, &conversion, sign, unpack(64, bits));
        return output.length;
    }
    conversion.pads_with_zeros = false;
    size_t spaces = open_field(&output, &conversion, sign, 0, 0, 3);
    for (size_t i = 0; i < 3; i++) {
        char letter = is_nan(64, bits) ? "nan"[i] : "inf"[i];
        put_if(&output, true, IS_UPPER(conversion.letter) ? letter - ('a' - 'A') : letter);
    }
    put_run(&output, ' ', spaces);
    return output.length;
}
