#include "support/utf8.h"

enum { TAIL_BITS = 6, TAIL_MASK = 0x3f, TAIL_MARK = 0x80 };

static size_t count_tails(uint32_t value) {
    return (size_t)(value >= 0x80) + (value >= 0x800) + (value >= 0x10000);
}

size_t utf8_encode(char bytes[UTF8_MOST_BYTES], uint32_t value) {
    static const uint32_t LEADS[] = {0, 0xc0, 0xe0, 0xf0};
    size_t tails = count_tails(value);
    for (size_t i = tails; i; i--, value >>= TAIL_BITS) {
        bytes[i] = (char)(TAIL_MARK | (value & TAIL_MASK));
    }
    bytes[0] = (char)(LEADS[tails] | value);
    return tails + 1;
}

// Not by iconv, which in WebAssembly's C library takes any bytes.
size_t utf8_decode(const char *bytes, size_t size, uint32_t *value) {
    uint32_t lead = (unsigned char)bytes[0];
    size_t tails = (size_t)(lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    *value = tails ? lead & 0x7fU >> tails : lead;
    for (size_t i = 1; i <= tails; i++) {
        if (i == size || (bytes[i] & 0xc0) != TAIL_MARK) {
            return 0;
        }
        *value = *value << TAIL_BITS | (uint32_t)(bytes[i] & TAIL_MASK);
    }
    // A tail without a lead fails here too.
    return count_tails(*value) == tails && unicode_is_scalar(*value) ? tails + 1 : 0;
}
