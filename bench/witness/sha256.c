// BLOCKS compressions from SHA-256's initial state.
#include <assigner/sha2.h>
#include <string.h>

#ifndef BLOCKS
#define BLOCKS 1
#endif

typedef struct {
    uint32_t words[16 * BLOCKS];
} Message;

typedef struct {
    uint32_t words[8];
} State;

[[circuit]] State hash([[private_input]] Message message) {
    State state;
    memcpy(state.words, assigner_sha256_initial, sizeof state.words);
    for (size_t i = 0; i < BLOCKS; i++) {
        assigner_sha256_compress(state.words, message.words + 16 * i);
    }
    return state;
}
