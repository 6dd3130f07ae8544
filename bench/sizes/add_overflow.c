// A 32-bit sum, and whether it wrapped.
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t value;
    bool overflowed;
} Sum;

[[circuit]] Sum add([[private_input]] uint32_t a, [[private_input]] uint32_t b) {
    Sum sum;
    sum.overflowed = __builtin_add_overflow(a, b, &sum.value);
    return sum;
}
