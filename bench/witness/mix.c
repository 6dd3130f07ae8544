// CALLS calls of a user's own function: 40 rounds of additions, XORs and rotations.
#include <stdint.h>

#ifndef CALLS
#define CALLS 600
#endif

typedef struct {
    uint32_t a, b, c, d;
} State;

typedef struct {
    uint32_t words[CALLS];
} Message;

static uint32_t rotate_left(uint32_t x, int distance) {
    return x << distance | x >> (32 - distance);
}

static void mix(State *state, uint32_t word) {
    for (uint32_t round = 0; round < 40; round++) {
        state->a += state->b + word;
        state->d = rotate_left(state->d ^ state->a, 16);
        state->c += state->d + round;
        state->b = rotate_left(state->b ^ state->c, 7);
    }
}

[[circuit]] State absorb([[private_input]] Message message) {
    State state = {1, 2, 3, 4};
    for (int i = 0; i < CALLS; i++) {
        mix(&state, message.words[i]);
    }
    return state;
}
