// Exchanges pairs of words at private places.
#include <stdint.h>

enum { WORDS = 1024, SWAPS = 500 };

typedef struct {
    uint32_t words[WORDS];
} Memory;

typedef struct {
    uint16_t places[2 * SWAPS];
} Pairs;

[[circuit]] uint32_t swap_all([[private_input]] Memory memory, [[private_input]] Pairs pairs) {
    for (int i = 0; i < 2 * SWAPS; i += 2) {
        uint32_t first = memory.words[pairs.places[i]];
        memory.words[pairs.places[i]] = memory.words[pairs.places[i + 1]];
        memory.words[pairs.places[i + 1]] = first;
    }
    return memory.words[pairs.places[0]];
}
