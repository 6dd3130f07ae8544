#include "inputs/unicode.h"

enum { TAIL_BITS = 6, TAIL_MASK = 0x3f, TAIL_MARK = 0x80 };

size_t unicode_encode(char bytes[UNICODE_MOST_BYTES], uint32_t value) {
    static const uint32_t LEADS[] = {0, 0xc0, 0xe0, 0xf0};
    size_t tails = (size_t)(value >= 0x80) + (value >= 0x800) + (value >= 0x10000);
    for (size_t i = tails; i; i--, value >>= TAIL_BITS) {
        bytes[i] = (char)(TAIL_MARK | (value & TAIL_MASK));
    }
    bytes[0] = (char)(LEADS[tails] | value);
    return tails + 1;
}

uint32_t unicode_take(Span *string) {
    uint32_t value = json_next_byte(string);
    uint32_t tails = (uint32_t)(value >= 0xc0) + (value >= 0xe0) + (value >= 0xf0);
    value &= tails ? (uint32_t)TAIL_MASK >> tails : UINT8_MAX;
    for (; tails && string->start != string->end; tails--) {
        value = value << TAIL_BITS | (json_next_byte(string) & TAIL_MASK);
    }
    return value;
}
