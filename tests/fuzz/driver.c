// Stands in for libFuzzer: runs each file that is named, then seeded mutations of it.
#include <string.h>

#include "fuzz.h"
#include "support/file.h"
#include "testing.h"

enum { MUTANTS = 2000, MOST_EDITS = 4, MOST_SPLICED = 24, MOST_SEED_BYTES = 1 << 16 };

// The copy is exactly as long as the data, so that a sanitizer sees a read past its end.
static void try_bytes(const Text *bytes) {
    uint8_t *copy = malloc(bytes->count ? bytes->count : 1);
    REQUIRE(copy && !bytes->failed);
    memcpy(copy, text_string(bytes), bytes->count);
    LLVMFuzzerTestOneInput(copy, bytes->count);
    free(copy);
}

// Replaces a few bytes by a random one, or by others of the seed, or cuts the text off.
static void mutate(Text *mutant, const Text *original, uint64_t *seed) {
    uint32_t at = random_below(seed, (uint32_t)mutant->count + 1);
    size_t rest = at + random_below(seed, 2) * random_below(seed, MOST_SPLICED);
    uint32_t from = random_below(seed, (uint32_t)original->count);
    size_t spliced = random_below(seed, MOST_SPLICED);
    char byte = (char)random_next(seed);
    Text edited = {0};
    text_append(&edited, text_string(mutant), at);
    if (random_below(seed, 4)) {
        text_append(&edited, original->items + from,
                    spliced < original->count - from ? spliced : original->count - from);
    } else {
        text_append(&edited, &byte, 1);
    }
    if (rest < mutant->count && random_below(seed, 16)) {
        text_append(&edited, mutant->items + rest, mutant->count - rest);
    }
    text_free(mutant);
    *mutant = edited;
}

int main(int argc, char **argv) {
    REQUIRE(argc > 1);
    for (int i = 1; i < argc; i++) {
        Text original = {0};
        Text mutant = {0};
        Diag diag = {0};
        uint64_t seed = 1;
        REQUIRE(file_read(&original, argv[i], MOST_SEED_BYTES, &diag) && original.count);
        try_bytes(&original);
        for (int k = 0; k < MUTANTS; k++) {
            if (k % MOST_EDITS == 0) {
                mutant.count = 0;
                text_append(&mutant, original.items, original.count);
            }
            mutate(&mutant, &original, &seed);
            try_bytes(&mutant);
        }
        text_free(&original);
        text_free(&mutant);
    }
    return 0;
}
