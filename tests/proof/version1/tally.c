// The other files here must work in every later release: never make them again. The circuit, the
// plan and the table were written by release 0.1.0, for the inputs 5 and "ok".
#include <stdint.h>

[[circuit]] int32_t tally(int32_t start, [[private_input]] const char *word) {
    uint64_t mixed = (uint8_t)word[0] * 0x100000001b3ULL + (uint8_t)word[1];
    return start - (int32_t)(mixed >> 36);
}
