// One block of AES-128 with its key schedule, as FIPS 197 describes it.
#include <stdint.h>

enum { BYTES = 16, ROUNDS = 10 };

typedef struct {
    uint8_t bytes[BYTES];
} Block;

static uint8_t times_x(uint8_t a) {
    return (uint8_t)(a << 1 ^ (a >> 7) * 0x1b);
}

static uint8_t rotate(uint8_t a, int distance) {
    return (uint8_t)(a << distance | a >> (8 - distance));
}

// The powers of x + 1 are all the elements but zero, so they give the inverses.
static void make_box(uint8_t box[256]) {
    uint8_t powers[255] = {1};
    for (int i = 1; i < 255; i++) {
        powers[i] = powers[i - 1] ^ times_x(powers[i - 1]);
    }
    box[0] = 0x63;
    for (int i = 0; i < 255; i++) {
        uint8_t b = powers[(255 - i) % 255];
        box[powers[i]] = b ^ rotate(b, 1) ^ rotate(b, 2) ^ rotate(b, 3) ^ rotate(b, 4) ^ 0x63;
    }
}

static void next_key(uint8_t key[BYTES], const uint8_t box[256], uint8_t constant) {
    for (int i = 0; i < 4; i++) {
        key[i] ^= box[key[12 + (i + 1) % 4]];
    }
    key[0] ^= constant;
    for (int i = 4; i < BYTES; i++) {
        key[i] ^= key[i - 4];
    }
}

static Block substitute_and_shift(Block state, const uint8_t box[256]) {
    Block next;
    for (int i = 0; i < BYTES; i++) {
        next.bytes[i] = box[state.bytes[(i + 4 * (i % 4)) % BYTES]];
    }
    return next;
}

static Block mix_columns(Block state) {
    Block next;
    for (int column = 0; column < BYTES; column += 4) {
        const uint8_t *s = state.bytes + column;
        for (int i = 0; i < 4; i++) {
            uint8_t below = s[(i + 1) % 4];
            next.bytes[column + i] =
                times_x(s[i]) ^ times_x(below) ^ below ^ s[(i + 2) % 4] ^ s[(i + 3) % 4];
        }
    }
    return next;
}

static Block add_key(Block state, Block key) {
    for (int i = 0; i < BYTES; i++) {
        state.bytes[i] ^= key.bytes[i];
    }
    return state;
}

[[circuit]] Block encrypt([[private_input]] Block key, [[private_input]] Block text) {
    uint8_t box[256];
    make_box(box);
    Block state = add_key(text, key);
    uint8_t constant = 1;
    for (int round = 1; round <= ROUNDS; round++, constant = times_x(constant)) {
        state = substitute_and_shift(state, box);
        if (round < ROUNDS) {
            state = mix_columns(state);
        }
        next_key(key.bytes, box, constant);
        state = add_key(state, key);
    }
    return state;
}
