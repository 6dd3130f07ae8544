// Proves that the visitor knows two factors of a number, and keeps them on the visitor's device.
#include <assert.h>
#include <stdint.h>

[[circuit]] uint16_t product([[private_input]] uint8_t a, [[private_input]] uint8_t b) {
    assert(a != 1 && b != 1);
    return (uint16_t)(a * b);
}
