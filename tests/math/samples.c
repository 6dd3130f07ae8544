#include "samples.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const Format FORMATS[2] = {{"f", 24, -149, 127}, {"", 53, -1074, 1023}};

Function *guest_function(const Format *format, const char *name) {
    char symbol[32];
    (void)snprintf(symbol, sizeof symbol, "%s%s", name, format->suffix);
    void *module = dlopen(GUEST_MATH, RTLD_NOW | RTLD_LOCAL);
    assert_non_null(module);
    void *address = dlsym(module, symbol);
    // A name that the guest lacks would be found in the system's library.
    Dl_info place;
    assert_true(dladdr(address, &place));
    assert_string_equal(place.dli_fname, GUEST_MATH);
    Function *function = NULL;
    memcpy((void *)&function, (const void *)&address, sizeof function);
    return function;
}

double narrowed(const Format *format, double value) {
    return is_float(format) ? (double)(float)value : value;
}

double stepped(const Format *format, double value, int places) {
    double goal = places < 0 ? 0 : copysign(INFINITY, value);
    value = narrowed(format, value);
    for (int i = 0; i < abs(places); i++) {
        value = is_float(format) ? (double)nextafterf((float)value, (float)goal)
                                 : nextafter(value, goal);
    }
    return value;
}

double edge(const Format *format, unsigned index) {
    double normal = ldexp(1, format->last_exponent + format->precision - 1);
    double whole = ldexp(1, format->precision);
    const double sizes[EDGE_COUNT / 2] = {0,
                                          INFINITY,
                                          NAN,
                                          0.25,
                                          0.5,
                                          1,
                                          1.5,
                                          2,
                                          3,
                                          4,
                                          10,
                                          27,
                                          1000,
                                          stepped(format, 0, 1),
                                          stepped(format, normal, -1),
                                          normal,
                                          whole - 1,
                                          whole,
                                          stepped(format, 1, -1),
                                          stepped(format, INFINITY, -1)};
    return index % 2 ? -sizes[index / 2] : sizes[index / 2];
}

static int between(uint64_t *seed, int low, int high) {
    return low + (int)random_below(seed, (uint32_t)(high - low + 1));
}

static double sample_size(const Format *format, uint64_t *seed) {
    double significand = 1 + ldexp((double)(random_next(seed) >> 12), -52);
    int any_exponent = between(seed, format->last_exponent, format->first_exponent);
    int near = between(seed, -3, 3);
    switch (random_below(seed, 10)) {
    case 0:
    case 1:
        return ldexp(significand, any_exponent);
    case 2:
        return ldexp(significand, between(seed, -format->precision - 12, format->precision + 2));
    case 3:
        return 1 + copysign(ldexp(significand, between(seed, -format->precision, -2)), near);
    case 4: // the ends of the tables' segments, and whole numbers
        return stepped(format, ldexp(between(seed, 1, 255), between(seed, -8, 2)), near);
    case 5:
        return stepped(format, between(seed, 1, 1000) * M_PI_2, near);
    case 6:
        return stepped(format, any_exponent * M_LN2, near);
    default:
        return ldexp(significand, between(seed, -4, 7));
    }
}

double sample(const Format *format, uint64_t *seed) {
    double size = narrowed(format, sample_size(format, seed));
    return random_below(seed, 3) ? fabs(size) : -fabs(size);
}

unsigned sample_count(void) {
    const char *count = getenv("MATH_SAMPLES");
    return count ? (unsigned)strtoul(count, NULL, 10) : 2000;
}

bool is_same(double a, double b) {
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}
