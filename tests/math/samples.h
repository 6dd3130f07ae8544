// The guest's functions, and arguments for them. A float is passed as the double of its value.
#ifndef ASSIGNER_TESTS_MATH_SAMPLES_H
#define ASSIGNER_TESTS_MATH_SAMPLES_H

#include <stdbool.h>

#include "testing.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef void Function(void);

typedef struct {
    const char *suffix;
    int precision;
    int last_exponent;  // of the least subnormal
    int first_exponent; // of the largest number
} Format;

extern const Format FORMATS[2];

static inline bool is_float(const Format *format) {
    return format->precision == 24;
}

// The guest's `name`, or its `namef`.
Function *guest_function(const Format *format, const char *name);

double narrowed(const Format *format, double value);

// The float that lies so many places further from zero.
double stepped(const Format *format, double value, int places);

// Zeros, infinities, a NaN, the ends of the range, and small numbers, of both signs.
enum { EDGE_COUNT = 40 };
double edge(const Format *format, unsigned index);

// Favours moderate sizes, short fractions, and the neighbours of places where much cancels.
double sample(const Format *format, uint64_t *seed);

// $MATH_SAMPLES, for scripts/test-long.
unsigned sample_count(void);

// Any two NaNs are the same, and the two zeros are not.
bool is_same(double a, double b);

#endif
