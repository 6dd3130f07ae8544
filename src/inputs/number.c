#include "inputs/number.h"

#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <string.h>

static const char DECIMAL[] = "0123456789";

// Takes the sign too. Saturates far beyond any width.
static bool read_exponent(const char *text, long long *exponent) {
    const long long most = 1LL << 40;
    bool is_negative = *text == '-';
    text += *text == '-' || *text == '+';
    size_t digits = strspn(text, DECIMAL);
    long long size = 0;
    for (size_t i = 0; i < digits && size < most; i++) {
        size = 10 * size + (text[i] - '0');
    }
    *exponent = is_negative ? -size : size;
    return digits && !text[digits];
}

// A point or an exponent is fine as long as the value is whole. `text` is overwritten.
static NumberStatus read_decimal(mpz_t value, char *text, uint32_t bits) {
    size_t whole = strspn(text, DECIMAL);
    size_t fraction = text[whole] == '.' ? strspn(text + whole + 1, DECIMAL) : 0;
    const char *rest = text + whole + (fraction ? fraction + 1 : 0);
    long long exponent = 0;
    if (!whole ||
        (*rest && ((*rest != 'e' && *rest != 'E') || !read_exponent(rest + 1, &exponent)))) {
        return NUMBER_MALFORMED;
    }
    memmove(text + whole, text + whole + 1, fraction);
    size_t digits = whole + fraction;
    exponent -= (long long)fraction;
    for (; digits && exponent < 0 && text[digits - 1] == '0'; digits--) {
        exponent++;
    }
    text[digits] = '\0';
    size_t significant = digits - strspn(text, "0");
    if (!significant) {
        mpz_set_ui(value, 0);
        return NUMBER_OK;
    }
    // Converting millions of digits would take minutes.
    if (exponent < 0 || exponent + (long long)significant > bits) {
        return exponent < 0 ? NUMBER_FRACTIONAL : NUMBER_OUT_OF_RANGE;
    }
    mpz_set_str(value, text, 10);
    if (exponent) {
        mpz_t power;
        mpz_init(power);
        mpz_ui_pow_ui(power, 10, (unsigned long)exponent);
        mpz_mul(value, value, power);
        mpz_clear(power);
    }
    return NUMBER_OK;
}

static NumberStatus read_magnitude(mpz_t value, char *text, uint32_t bits) {
    if (text[0] != '0' || (text[1] != 'x' && text[1] != 'X')) {
        return read_decimal(value, text, bits);
    }
    size_t digits = strspn(text + 2, HEX_DIGITS);
    if (!digits || text[2 + digits]) {
        return NUMBER_MALFORMED;
    }
    mpz_set_str(value, text + 2, 16);
    return NUMBER_OK;
}

// Both take the magnitude, which is not 0, and make it the leaf's value.
static bool fit_field(mpz_t value, bool has_minus, const IrType *field) {
    mpz_t modulus;
    mpz_init_set_str(modulus, field->modulus, 0);
    bool fits = mpz_cmp(value, modulus) < 0;
    if (has_minus) {
        mpz_sub(value, modulus, value);
    }
    mpz_clear(modulus);
    return fits;
}

static bool fit_integer(mpz_t value, bool has_minus, const IrType *type) {
    if (mpz_sizeinbase(value, 2) > type->bits) {
        return false;
    }
    if (!has_minus) {
        return type->sign != IR_SIGN_SIGNED || !mpz_tstbit(value, type->bits - 1);
    }
    mpz_neg(value, value);
    mpz_fdiv_r_2exp(value, value, type->bits);
    return type->sign != IR_SIGN_UNSIGNED && mpz_tstbit(value, type->bits - 1);
}

bool number_fit(mpz_t value, bool has_minus, const IrType *type) {
    return mpz_sgn(value) == 0 ||
           (type->kind == IR_TYPE_FIELD ? fit_field(value, has_minus, type)
                                        : fit_integer(value, has_minus, type));
}

static NumberStatus read_integer(mpz_t value, char *text, const IrType *type) {
    bool has_minus = *text == '-';
    NumberStatus status = read_magnitude(value, text + has_minus, type->bits);
    return status != NUMBER_OK || number_fit(value, has_minus, type) ? status : NUMBER_OUT_OF_RANGE;
}

// The host program may have chosen a locale with a decimal comma. Returns this thread's locale, or
// 0 if memory runs out.
static locale_t enter_plain_locale(void) {
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : (locale_t)0;
}

static void leave_plain_locale(locale_t previous) {
    freelocale(uselocale(previous));
}

static NumberStatus read_float(mpz_t value, const char *text, uint32_t bits) {
    locale_t previous = enter_plain_locale();
    if (!previous) {
        return NUMBER_OUT_OF_MEMORY;
    }
    char *end = NULL;
    // Going through a double would round twice.
    union {
        float number;
        uint32_t bits;
    } narrow = {bits == 32 ? strtof(text, &end) : 0};
    union {
        double number;
        uint64_t bits;
    } wide = {bits == 32 ? narrow.number : strtod(text, &end)};
    leave_plain_locale(previous);
    if (end == text || *end || (unsigned char)*text <= ' ') {
        return NUMBER_MALFORMED;
    }
    mpz_set_ui(value, bits == 32 ? narrow.bits : wide.bits);
    return isinf(wide.number) && strpbrk(text, DECIMAL) ? NUMBER_OUT_OF_RANGE : NUMBER_OK;
}

NumberStatus number_read(mpz_t value, Span text, const IrType *type, Text *buffer) {
    buffer->count = 0;
    text_append(buffer, text.start, (size_t)(text.end - text.start));
    if (buffer->failed) {
        return NUMBER_OUT_OF_MEMORY;
    }
    return type->kind == IR_TYPE_FLOAT ? read_float(value, buffer->items, type->bits)
                                       : read_integer(value, buffer->items, type);
}

void number_write_small(Text *text, const IrType *type, uint64_t pattern) {
    uint64_t top = (uint64_t)1 << (type->bits - 1);
    bool is_negative = type->sign == IR_SIGN_SIGNED && (pattern & top);
    text_printf(text, "%s%" PRIu64, is_negative ? "-" : "",
                is_negative ? 2 * top - pattern : pattern);
}

void number_write_float(Text *text, const IrType *type, uint64_t pattern) {
    double wide = 0;
    float narrow = 0;
    uint32_t low = (uint32_t)pattern;
    memcpy(&wide, &pattern, sizeof wide);
    memcpy(&narrow, &low, sizeof narrow);
    locale_t previous = enter_plain_locale();
    if (!previous) {
        text->failed = true;
        return;
    }
    text_printf(text, "%.*g", type->bits == 64 ? 17 : 9, type->bits == 64 ? wide : narrow);
    leave_plain_locale(previous);
}
