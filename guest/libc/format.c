// snprintf and its relatives. Unlike printf, they run inside the circuit.
#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "characters.h"
#include "output.h"
#include "scan.h"

typedef enum : uint8_t { IN_TEXT, IN_FLAGS, IN_WIDTH, IN_PRECISION } Part;

static void put_integer(Output *output, Conversion conversion, uint64_t word) {
    enum { MOST_DIGITS = 22 };
    char letter = conversion.letter;
    bool is_signed = letter == 'd' || letter == 'i';
    bool is_hex = (letter | ' ') == 'x' || letter == 'p';
    unsigned base = letter == 'o' ? 8 : 10;
    base = is_hex ? 16 : base;
    uint64_t mask = UINT64_MAX >> (64 - conversion.bits);
    uint64_t value = word & mask;
    bool is_negative = is_signed && value > mask / 2;
    value = is_negative ? -value & mask : value;
    char plus = (char)(is_signed || letter == 'p' ? conversion.sign : 0);
    bool has_radix = is_hex && value && (conversion.is_alternative || letter == 'p');

    char digits[MOST_DIGITS];
    size_t count = 0;
    for (size_t i = 1, most = bound_of(value);
         IS_UP_TO(1, most) && i <= MOST_DIGITS && opaque(value); i++) {
        digits[MOST_DIGITS - i] = digit_character(&conversion, (unsigned)(value % base));
        value /= base;
        most /= bound_of(base == 8) ? 8 : 10;
        count = i;
    }
    size_t zeros = shortfall(count, conversion.has_precision ? conversion.precision : 1);
    zeros += base == 8 && conversion.is_alternative && !zeros;
    conversion.pads_with_zeros &= !conversion.has_precision;
    size_t spaces = open_field(output, &conversion, (char)(is_negative ? '-' : plus),
                               (char)(has_radix ? in_case(&conversion, 'x') : 0), zeros, count);
    put_text(output, digits + MOST_DIGITS - count, count);
    put_run(output, ' ', spaces);
}

static void put_field(Output *output, const Conversion *conversion, const char *text, size_t size) {
    size_t spaces = shortfall(size, conversion->width);
    put_run(output, ' ', conversion->is_left_aligned ? 0 : spaces);
    put_text(output, text, size);
    put_run(output, ' ', conversion->is_left_aligned ? spaces : 0);
}

static void put_string(Output *output, const Conversion *conversion, const char *text) {
    static const char NO_STRING[] = "(null)";
    size_t most = conversion->has_precision ? conversion->precision : SIZE_MAX;
    if (!text) {
        text = most < sizeof NO_STRING - 1 ? "" : NO_STRING;
    }
    put_field(output, conversion, text, strnlen(text, most));
}

static void convert(Output *output, Conversion conversion, va_list arguments) {
    char letter = conversion.letter;
    int lower = letter | ' ';
    bool is_wide = conversion.bits == 64;
    if (letter == '%') {
        put_if(output, true, '%');
    } else if (letter == 's' && !is_wide) {
        put_string(output, &conversion, va_arg(arguments, const char *));
    } else if (letter == 'c' && !is_wide) {
        char character = (char)va_arg(arguments, int);
        put_field(output, &conversion, &character, 1);
    } else if (lower == 'a' || IS_WITHIN(lower, 'e', 'g')) {
        union {
            double value;
            uint64_t bits;
        } argument = {va_arg(arguments, double)};
        output->length = __assigner_format_float(*output, conversion, argument.bits);
    } else {
        bool is_supported_by_snprintf = letter == 'd' || letter == 'i' || letter == 'u' ||
                                        letter == 'o' || lower == 'x' || letter == 'p';
        assert(is_supported_by_snprintf);
        conversion.bits = letter == 'p' ? 64 : conversion.bits;
        uint64_t word =
            conversion.bits == 64 ? va_arg(arguments, uint64_t) : va_arg(arguments, unsigned);
        if (letter == 'p' && !word) {
            put_field(output, &conversion, "(nil)", 5);
        } else {
            put_integer(output, conversion, word);
        }
    }
}

static bool take_flag(Conversion *conversion, char c) {
    conversion->is_left_aligned |= c == '-';
    conversion->pads_with_zeros |= c == '0';
    conversion->is_alternative |= c == '#';
    if (c == '+' || (c == ' ' && !conversion->sign)) {
        conversion->sign = c;
    }
    return c == '-' || c == '0' || c == '#' || c == '+' || c == ' ' || c == '\'';
}

// A count stops growing once it is too large for an int.
static uint32_t append_digit(uint32_t count, char c) {
    uint64_t grown = (uint64_t)count * 10 + (c & 15);
    return grown <= INT_MAX ? (uint32_t)grown : (uint32_t)INT_MAX + 1;
}

// Takes a character after the '%'. Returns false for the conversion's letter.
static bool take_option(Conversion *conversion, Part *part, char c, va_list arguments) {
    if (*part == IN_FLAGS && take_flag(conversion, c)) {
        return true;
    }
    *part = *part == IN_PRECISION || c == '.' ? IN_PRECISION : IN_WIDTH;
    if (c == '.') {
        conversion->has_precision = true;
    } else if (IS_DIGIT(c) && *part == IN_WIDTH) {
        conversion->width = append_digit(conversion->width, c);
    } else if (IS_DIGIT(c)) {
        conversion->precision = append_digit(conversion->precision, c);
    } else if (c == '*' && *part == IN_WIDTH) {
        int width = va_arg(arguments, int);
        conversion->is_left_aligned |= width < 0;
        conversion->width = (uint32_t)abs(width);
    } else if (c == '*') {
        int precision = va_arg(arguments, int);
        conversion->has_precision = precision >= 0;
        conversion->precision = precision >= 0 ? (uint32_t)precision : 0;
    } else if (c == 'h') {
        conversion->bits = conversion->bits == 32 ? 16 : 8;
    } else if (c == 'l' || c == 'j' || c == 'z' || c == 't') {
        conversion->bits = 64;
    } else {
        return false;
    }
    return true;
}

// One pass with a state, so that even a private format is read at constant addresses.
int vsnprintf(char *text, size_t size, const char *format, va_list arguments) {
    Output output = {text, size ? size - 1 : 0, 0};
    Conversion conversion = {0};
    Part part = IN_TEXT;
    int error = 0;
    EACH_OFFSET(i, format) {
        char c = format[i];
        if (!c) {
            error = part == IN_TEXT ? 0 : EINVAL;
            break;
        }
        if (part == IN_TEXT) {
            put_if(&output, c != '%', c);
            conversion = (Conversion){.bits = 32};
            part = c == '%' ? IN_FLAGS : IN_TEXT;
        } else if (!take_option(&conversion, &part, c, arguments)) {
            if (conversion.width > INT_MAX || conversion.precision > INT_MAX) {
                error = EOVERFLOW;
                break;
            }
            conversion.letter = c;
            convert(&output, conversion, arguments);
            part = IN_TEXT;
        }
    }
    if (size) {
        text[output.length < output.room ? output.length : output.room] = 0;
    }
    if (error || output.length > INT_MAX) {
        errno = error ? error : EOVERFLOW;
        return -1;
    }
    return (int)output.length;
}

int vsprintf(char *text, const char *format, va_list arguments) {
    return vsnprintf(text, SIZE_MAX, format, arguments);
}

// What _FORTIFY_SOURCE calls. `capacity` is the size of the buffer, as the compiler saw it.
int __vsnprintf_chk(char *text, size_t size, int, size_t capacity, const char *format,
                    va_list arguments) {
    if (size > capacity) {
        abort();
    }
    return vsnprintf(text, size, format, arguments);
}

int __vsprintf_chk(char *text, int, size_t capacity, const char *format, va_list arguments) {
    int length = vsnprintf(text, capacity, format, arguments);
    if (length >= 0 && (size_t)length >= capacity) {
        abort();
    }
    return length;
}

#define RETURN_WITH_ARGUMENTS(function, ...)                                                       \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    int length = function(__VA_ARGS__, format, arguments);                                         \
    va_end(arguments);                                                                             \
    return length

int snprintf(char *text, size_t size, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(vsnprintf, text, size);
}

int sprintf(char *text, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(vsprintf, text);
}

int __snprintf_chk(char *text, size_t size, int level, size_t capacity, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(__vsnprintf_chk, text, size, level, capacity);
}

int __sprintf_chk(char *text, int level, size_t capacity, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(__vsprintf_chk, text, level, capacity);
}
