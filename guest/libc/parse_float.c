// Floats from text, correctly rounded however many digits there are.
//
// One pass finds the first 19 or 20 digits and an exponent. One wide division turns those into 55
// or more bits and a remainder. Further digits can then add at most one to the bits, and only if
// they make up what the remainder lacks.
#include <errno.h>
#include <stdlib.h>

#include "../float/format.h"
#include "integer_text.h"
#include "powers.h"
#include "scan.h"

enum {
    FULL_BITS = 60,       // a significand with more takes no further digit, so it fits in a word
    EXPONENT_BITS = 35,   // with more, the digits of no allocation can make up for it
    LEAST_DECIMAL = -343, // any significand times this power of ten rounds to zero,
    MOST_DECIMAL = 309,   // and times this one to infinity
    MOST_BINARY = 2000,
    CHUNK = 16 // characters whose digits are weighed together
};

// They hold 5^343 times a word.
typedef unsigned _BitInt(896) Big;
typedef _BitInt(896) SignedBig;

DEFINE_POWERS(Big, -LEAST_DECIMAL, 796)

typedef enum : uint8_t {
    BEFORE_SIGN,
    BEFORE_DIGITS,
    AFTER_ZERO,
    IN_SIGNIFICAND,
    AFTER_MARK,
    IN_EXPONENT
} Part;

// The value is about significand * base^(dropped - places), times a power of ten or of two.
typedef struct {
    Part part;
    bool is_negative;
    bool is_hex;
    bool has_digit;
    bool has_point;
    bool has_tail; // a digit other than zero did not fit in the significand
    bool is_exponent_negative;
    bool is_exponent_huge;
    uint64_t significand;
    uint64_t exponent;
    uint32_t places;     // digits of the significand that follow the point
    uint32_t dropped;    // digits before the point that did not fit
    uint32_t start;      // after the sign
    uint32_t tail_start; // after the last digit that fitted
    uint32_t tail_end;   // after the last digit other than zero
    uint32_t length;     // up to the last digit; zero if there is none
} Numeral;

typedef struct {
    uint64_t bits;
    uint32_t length;
} Parsed;

static void take_digit(Numeral *numeral, uint8_t digit, uint32_t after) {
    uint64_t kept = numeral->significand % ((uint64_t)1 << FULL_BITS);
    if (!opaque(numeral->significand >> FULL_BITS)) {
        numeral->significand = kept * (numeral->is_hex ? 16 : 10) + digit;
        numeral->places += numeral->has_point;
        numeral->tail_start = after;
    } else {
        numeral->dropped += !numeral->has_point;
        numeral->has_tail |= digit != 0;
        numeral->tail_end = digit ? after : numeral->tail_end;
    }
    numeral->part = numeral->part <= BEFORE_DIGITS && !digit ? AFTER_ZERO : IN_SIGNIFICAND;
    numeral->has_digit = true;
    numeral->length = after;
}

// Returns false at a character that is no part of the numeral. `after` is the next one's offset.
static bool take_character(Numeral *numeral, unsigned char c, uint32_t after) {
    bool is_sign = c == '+' || c == '-';
    uint8_t digit = digit_value(c);
    if (numeral->part == BEFORE_SIGN && (is_sign || IS_SPACE(c))) {
        numeral->is_negative = c == '-';
        numeral->part = is_sign ? BEFORE_DIGITS : BEFORE_SIGN;
        numeral->start = after;
    } else if (numeral->part == AFTER_MARK && is_sign) {
        numeral->is_exponent_negative = c == '-';
        numeral->part = IN_EXPONENT;
    } else if (numeral->part >= AFTER_MARK) {
        if (digit >= 10) {
            return false;
        }
        uint64_t grown = numeral->exponent * 10 + digit;
        numeral->is_exponent_huge |= opaque(grown >> EXPONENT_BITS) != 0;
        numeral->exponent = grown % ((uint64_t)1 << EXPONENT_BITS);
        numeral->part = IN_EXPONENT;
        numeral->length = after;
    } else if (digit < (numeral->is_hex ? 16 : 10)) {
        take_digit(numeral, digit, after);
    } else if (c == '.' && !numeral->has_point) {
        numeral->has_point = true;
        numeral->part = IN_SIGNIFICAND;
        numeral->length = numeral->has_digit ? after : numeral->length;
    } else if (numeral->part == AFTER_ZERO && digit == digit_value('x')) {
        numeral->is_hex = true;
        numeral->has_digit = false;
        numeral->part = IN_SIGNIFICAND;
    } else if (numeral->has_digit && digit == digit_value(numeral->is_hex ? 'p' : 'e')) {
        numeral->part = AFTER_MARK;
    } else {
        return false;
    }
    return true;
}

// The sign of tail - lack / unit, where the tail's digits are read as a fraction below one.
static int compare_tail(const char *text, const Numeral *numeral, SignedBig lack, SignedBig unit) {
    uint64_t digits = 0;
    uint64_t scale = 1;
    for (size_t i = 0, last = bound_of(numeral->tail_end); IS_UP_TO(i, last); i++) {
        bool is_over = opaque(i) >= numeral->tail_end;
        if (i >= numeral->tail_start && !is_over && text[i] != '.') {
            digits = digits * 10 + (text[i] & 15);
            scale *= 10;
        }
        if (i % CHUNK == CHUNK - 1 || (__assigner_is_pooled() ? is_over : i == last)) {
            lack = lack * (SignedBig)scale - unit * (SignedBig)digits;
            if (is_over || lack < 0 || lack >= unit) {
                break;
            }
            digits = 0;
            scale = 1;
        }
    }
    return (lack < 0) - (lack > 0);
}

static int clamp(int64_t value, int least, int most) {
    value = value < least ? least : value;
    return (int)(value > most ? most : value);
}

// With a sticky lowest bit. The significand is not zero.
static Finite decimal_to_binary(const char *text, const Numeral *numeral, int64_t exponent) {
    enum { SPARE_BITS = 8, LOG2_OF_5 = 152170 }; // in 65,536ths
    int tens = clamp(exponent, LEAST_DECIMAL, MOST_DECIMAL);
    unsigned count = at_most((unsigned)__builtin_abs(tens), -LEAST_DECIMAL);
    unsigned bits = count * LOG2_OF_5 >> 16;
    Big fives = power_of_five(count);
    Big twos = power_of_two(bits);
    int zeros = __builtin_clzll(numeral->significand);
    // The ratio of the powers is within a factor of two of one, so the quotient has 55 to 57 bits.
    Big unit = tens < 0 ? twos : fives;
    Big divisor = (tens < 0 ? fives : twos) << SPARE_BITS;
    Big dividend = unit * (numeral->significand << zeros);
    uint64_t quotient = (uint64_t)(dividend / divisor);
    Big remainder = REMAINDER(dividend, divisor);
    bool is_inexact = remainder != 0;
    if (numeral->has_tail) {
        int order = compare_tail(text, numeral, (SignedBig)(divisor - remainder),
                                 (SignedBig)(unit * opaque(1U << (zeros & 3))));
        quotient += order >= 0;
        is_inexact = order != 0;
    }
    return (Finite){2 * quotient + is_inexact,
                    tens + (tens < 0 ? -(int)bits : (int)bits) + SPARE_BITS - zeros - 1};
}

// As on x86-64, a result is tiny if it would be so after rounding with no least exponent.
static uint64_t round_or_report(uint64_t width, Finite value) {
    uint64_t bits = SOFT(pack)(width, 0, value.significand, value.exponent);
    int least = 1 - bias(width);
    int zeros = __builtin_clzll(value.significand);
    int top = value.exponent + 63 - zeros;
    bool carries = value.significand << zeros >= UINT64_MAX << (62 - fraction_bits(width));
    bool is_exact =
        value.exponent + __builtin_ctzll(value.significand) >= least - fraction_bits(width);
    if (bits == infinity(width) || (top + carries < least && !is_exact)) {
        errno = ERANGE;
    }
    return bits;
}

static uint64_t magnitude(uint64_t width, const char *text, const Numeral *numeral) {
    if (!numeral->significand) {
        return 0;
    }
    uint64_t size = numeral->is_exponent_huge ? (uint64_t)1 << EXPONENT_BITS : numeral->exponent;
    int64_t exponent = (int64_t)(numeral->is_exponent_negative ? -size : size);
    int64_t shift = (int64_t)numeral->dropped - numeral->places;
    Finite value = numeral->is_hex
                       ? (Finite){numeral->significand | numeral->has_tail,
                                  clamp(exponent + 4 * shift, -MOST_BINARY, MOST_BINARY)}
                       : decimal_to_binary(text, numeral, exponent + shift);
    return round_or_report(width, value);
}

// "inf", "infinity", "nan" or "nan(payload)" at `start`. The loop begins at zero all the same, so
// that it reads at constant addresses.
static Parsed parse_word(uint64_t width, const char *text, uint32_t start) {
    enum { INF_END = 3, INFINITY_END = 8, NAN_END = 11, PAYLOAD = 12 };
    static const char WORDS[] = "infinitynan(";
    Parsed parsed = {0, 0};
    Number payload = {.may_be_hex = true};
    bool is_number = true;
    uint8_t at = 0;
    EACH_OFFSET(i, text) {
        if (opaque(i) < start) {
            continue;
        }
        unsigned char c = (unsigned char)text[i];
        char lower = (char)(IS_UPPER(c) ? c + ('a' - 'A') : c);
        at = !at && lower == 'n' ? INFINITY_END : at;
        if (at < PAYLOAD && lower == WORDS[at]) {
            at++;
            if (at == INF_END || at == INFINITY_END || at == NAN_END) {
                parsed.bits = at == NAN_END ? quieted(width, infinity(width)) : infinity(width);
                parsed.length = (uint32_t)i + 1;
            }
            if (at == INFINITY_END) {
                break;
            }
        } else if (at == PAYLOAD && (IS_ALNUM(c) || c == '_')) {
            is_number = is_number && take(&payload, c, i);
        } else {
            if (at == PAYLOAD && c == ')') {
                uint64_t value = payload.overflows ? UINT64_MAX : payload.magnitude;
                parsed.bits |= is_number ? value & (hidden_bit(width) - 1) : 0;
                parsed.length = (uint32_t)i + 1;
            }
            break;
        }
    }
    return parsed;
}

// One pass with a state, since a loop for each part would leave the next at a private address.
static Parsed parse_any(uint64_t width, const char *text) {
    Numeral numeral = {0};
    EACH_OFFSET(i, text) {
        if (!take_character(&numeral, (unsigned char)text[i], (uint32_t)i + 1)) {
            break;
        }
    }
    Parsed parsed = numeral.part <= BEFORE_DIGITS
                        ? parse_word(width, text, numeral.start)
                        : (Parsed){magnitude(width, text, &numeral), numeral.length};
    parsed.bits |= numeral.is_negative && parsed.length ? sign_bit(width) : 0;
    return parsed;
}

// The usual numeral, such as -12 or 3.25, in few and cheap rounds. The length is zero for any
// other.
static Parsed parse_short(uint64_t width, const char *text) {
    enum { MOST_CHARACTERS = 19 };
    bool is_negative = *text == '-';
    uint64_t significand = 0;
    uint8_t length = is_negative;
    uint8_t after_point = 0;
    unsigned char c = 0;
    for (; c = (unsigned char)text[length], length < MOST_CHARACTERS; length++) {
        if (IS_DIGIT(c)) {
            significand = significand * 10 + (c - '0');
        } else if (c == '.' && !after_point) {
            after_point = length + 1;
        } else {
            break;
        }
    }
    bool has_digit = length > is_negative + (after_point != 0);
    if (!has_digit || length == MOST_CHARACTERS || (c | ' ') == 'e' || (c | ' ') == 'x') {
        return (Parsed){0, 0};
    }
    Finite value = {significand, 0};
    if (after_point && significand) {
        // Both are brought to the top of a word, so that the quotient has 62 or 63 bits.
        int places = length - after_point;
        int zeros = __builtin_clzll(significand);
        int divisor_zeros = __builtin_clzll(POWERS_OF_FIVE[places]);
        Wide dividend = (Wide)(significand << zeros) << 62;
        uint64_t divisor = POWERS_OF_FIVE[places] << divisor_zeros;
        value = (Finite){(uint64_t)(dividend / divisor) | (REMAINDER(dividend, divisor) != 0),
                         divisor_zeros - zeros - 62 - places};
    }
    return (Parsed){
        SOFT(pack)(width, is_negative ? sign_bit(width) : 0, value.significand, value.exponent),
        length};
}

// Without a budget every path is paid for, so a short cut would only add to the cost.
[[gnu::always_inline]] static uint64_t parse(uint64_t width, const char *text, char **end) {
    Parsed parsed = __assigner_is_pooled() ? parse_short(width, text) : (Parsed){0, 0};
    if (!parsed.length) {
        parsed = parse_any(width, text);
    }
    if (end) {
        *end = (char *)text + parsed.length;
    }
    return parsed.bits;
}

double strtod(const char *text, char **end) {
    union {
        uint64_t bits;
        double value;
    } result = {parse(64, text, end)};
    return result.value;
}

float strtof(const char *text, char **end) {
    union {
        uint32_t bits;
        float value;
    } result = {(uint32_t)parse(32, text, end)};
    return result.value;
}

double atof(const char *text) {
    return strtod(text, NULL);
}
