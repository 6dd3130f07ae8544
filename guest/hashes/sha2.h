// What SHA-256 and SHA-512 share. The file that includes this first defines the type Word, ROUNDS,
// ROUND_CONSTANTS, and the distances of the four sigma functions.
#include <assigner/layout.h>

#include "message.h"

enum { WORD_BITS = 8 * sizeof(Word), GATE_DEGREE = 2 };

static inline Word rotate_right(Word x, unsigned distance) {
    return x >> distance | x << (WORD_BITS - distance);
}

static inline Word big_sigma(Word x, const unsigned distances[3]) {
    return rotate_right(x, distances[0]) ^ rotate_right(x, distances[1]) ^
           rotate_right(x, distances[2]);
}

static inline Word small_sigma(Word x, const unsigned distances[3]) {
    return rotate_right(x, distances[0]) ^ rotate_right(x, distances[1]) ^ x >> distances[2];
}

// Keeps the optimiser from turning a sum of ANDs back into logic.
#ifdef __ASSIGNER__
#define OPAQUE(x) __builtin_annotation(x, "")
#else
#define OPAQUE(x) (x)
#endif

// With lookups each AND, OR or XOR costs one check and sums are free, so these take two checks
// each. Without them a function of three bits is one constraint however it is written.
static inline Word choice(Word x, Word y, Word z, bool has_lookups) {
    return has_lookups ? (x & y) + z - OPAQUE(x & z) : (x & y) ^ (~x & z);
}

static inline Word majority(Word x, Word y, Word z, bool has_lookups) {
    return has_lookups ? OPAQUE(y & z) + (x & (y ^ z)) : (x & y) ^ (x & z) ^ (y & z);
}

// A word shares a gate with its rotations, so that its pieces need no second cell.
static inline void schedule(Word w[ROUNDS], const Word words[16]) {
    Word sigma0[ROUNDS];
    Word sigma1[ROUNDS];
    for (size_t t = 0; t < ROUNDS; t++) {
        __assigner_gate(GATE_DEGREE);
        w[t] = t < 16 ? words[t] : sigma1[t - 2] + w[t - 7] + sigma0[t - 15] + w[t - 16];
        sigma0[t] = t >= 1 && t + 15 < ROUNDS ? small_sigma(w[t], SMALL_SIGMA0) : 0;
        sigma1[t] = t >= 14 && t + 2 < ROUNDS ? small_sigma(w[t], SMALL_SIGMA1) : 0;
    }
}

// Here too, a gate runs from the sums that make `a` and `e` to the next round's functions of them.
static inline void run_rounds(Word state[8], const Word w[ROUNDS]) {
    bool has_lookups = __assigner_has_lookups();
    Word a = state[0], b = state[1], c = state[2], d = state[3];
    Word e = state[4], f = state[5], g = state[6], h = state[7];
    for (size_t t = 0; t < ROUNDS; t++) {
        Word sigma0 = big_sigma(a, BIG_SIGMA0), sigma1 = big_sigma(e, BIG_SIGMA1);
        Word voted = majority(a, b, c, has_lookups), chosen = choice(e, f, g, has_lookups);
        __assigner_gate(GATE_DEGREE);
        Word t1 = h + sigma1 + chosen + ROUND_CONSTANTS[t] + w[t];
        Word t2 = sigma0 + voted;
        h = g, g = f, f = e, e = d + t1;
        d = c, c = b, b = a, a = t1 + t2;
    }
    __assigner_gate(0);
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

// As a call it looks the same for every block, whatever the loop around it does.
__attribute__((noinline)) static void compress(Word state[8], const Word words[16]) {
    Word w[ROUNDS];
    schedule(w, words);
    run_rounds(state, w);
}

static inline Word next_word(Message *message) {
    Word word = 0;
    for (size_t i = 0; i < sizeof word; i++) {
        word = word << 8 | message_next(message);
    }
    return word;
}

// Returns whether the block has room for the size. The first that has is the message's last.
static inline bool next_block(Message *message, Word words[16]) {
    for (size_t i = 0; i < 14; i++) {
        words[i] = next_word(message);
    }
    bool has_room = message->offset > message->capacity || message->has_ended;
    Word high = next_word(message);
    Word low = next_word(message);
    words[14] = has_room ? (Word)(message->size >> (WORD_BITS - 3)) : high;
    words[15] = has_room ? (Word)(message->size << 3) : low;
    return has_room;
}

// Compresses as many blocks as the capacity could need, and keeps the state after the last real
// one.
static inline void hash(uint8_t *digest, const Word initial[8], Message message) {
    Word state[8];
    Word kept[8] = {};
    bool is_done = false;
    __builtin_memcpy(state, initial, sizeof state);
    while (message.offset <= message.capacity + 2 * sizeof(Word)) {
        Word words[16];
        bool has_room = next_block(&message, words);
        compress(state, words);
        for (size_t i = 0; i < 8; i++) {
            kept[i] = is_done ? kept[i] : state[i];
        }
        is_done = has_room;
    }
    for (size_t i = 0; i < sizeof kept; i++) {
        digest[i] = (uint8_t)(kept[i / sizeof(Word)] >> (WORD_BITS - 8 - 8 * (i % sizeof(Word))));
    }
}
