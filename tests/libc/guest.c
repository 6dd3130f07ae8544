#include "guest.h"

#include <dlfcn.h>
#include <float.h>
#include <math.h>
#include <string.h>

static void *symbol(const char *name) {
    void *module = dlopen(GUEST_LIBC, RTLD_NOW | RTLD_LOCAL);
    assert_non_null(module);
    void *address = dlsym(module, name);
    assert_non_null(address);
    // A name that the guest lacks would be found in the system's library.
    Dl_info place;
    assert_true(dladdr(address, &place));
    assert_string_equal(place.dli_fname, GUEST_LIBC);
    return address;
}

Function *guest_function(const char *name) {
    void *address = symbol(name);
    Function *function = NULL;
    memcpy((void *)&function, (const void *)&address, sizeof function);
    return function;
}

void guest_set_pooled(bool is_pooled) {
    *(int *)symbol("is_pooled") = is_pooled;
}

static double sample_magnitude(uint64_t *seed) {
    static const double EDGES[] = {0,       DBL_TRUE_MIN, DBL_MIN,  DBL_MAX, FLT_TRUE_MIN,
                                   FLT_MIN, FLT_MAX,      0x1p53,   0x1p64,  0.5,
                                   9.5,     999999.5,     INFINITY, NAN};
    uint64_t bits = random_next(seed) >> 1;
    double value = 0;
    switch (random_below(seed, 7)) {
    case 0:
        return PICK(seed, EDGES);
    case 1:
        return (double)(bits % 1000000) / pow(10, random_below(seed, 9));
    case 2:
        return ldexp((double)(bits % 4096), -(int)random_below(seed, 12));
    case 3:
        return pow(10, bits % 2 ? random_below(seed, 632) - 323.0 : random_below(seed, 30) - 8.0);
    case 4:
        return ldexp((double)bits, (int)random_below(seed, 300) - 220);
    case 5:
        bits >>= 10 + random_below(seed, 53);
        break;
    default:
        break;
    }
    memcpy(&value, &bits, sizeof value);
    return value;
}

double sample_double(uint64_t *seed) {
    double value = sample_magnitude(seed);
    if (!random_below(seed, 4)) {
        value = nextafter(value, random_below(seed, 2) ? 0 : INFINITY);
    }
    return random_below(seed, 4) ? value : -value;
}
