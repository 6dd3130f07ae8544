// zkLLVM's SHA-512 builtin. Its input is one long number, which it cuts into words from the low
// end.
#include <assigner/sha2.h>

#include "element.h"

enum {
    WORD_BITS = 64,
    STATE_WORDS = 8,
    BLOCK_WORDS = 16,
    COORDINATE_BITS = 255,
    LANE_BITS = 66,
    LAST_LANE_BITS = 58
};

typedef struct {
    uint64_t words[2 * BLOCK_WORDS];
    unsigned bits;
} Message;

static void append(Message *message, Element value, unsigned bits) {
    REQUIRE(value >> bits == 0, "sha2_512: a lane has too many bits; they hold 66, 66, 66 and 58");
    for (unsigned done = 0; done < bits;) {
        unsigned shift = message->bits % WORD_BITS;
        unsigned taken = WORD_BITS - shift < bits - done ? WORD_BITS - shift : bits - done;
        uint64_t part = (uint64_t)(value >> done) & UINT64_MAX >> (WORD_BITS - taken);
        message->words[message->bits / WORD_BITS] |= part << shift;
        message->bits += taken;
        done += taken;
    }
}

static Element join(const uint64_t words[4]) {
    Element number = 0;
    for (unsigned i = 0; i < 4; i++) {
        number |= (Element)words[i] << (WORD_BITS * i);
    }
    return number;
}

void assigner_sha512_ed25519(assigner_element *scalar, const assigner_point *r,
                             const assigner_point *a, const assigner_element lanes[4]) {
    uint64_t state[STATE_WORDS];
    for (unsigned i = 0; i < STATE_WORDS; i++) {
        state[i] = assigner_sha512_initial[i];
    }
    Message message = {};
    append(&message, r->x, COORDINATE_BITS);
    append(&message, r->y, COORDINATE_BITS);
    append(&message, a->x, COORDINATE_BITS);
    append(&message, a->y, COORDINATE_BITS);
    for (unsigned i = 0; i < 4; i++) {
        append(&message, lanes[i], i < 3 ? LANE_BITS : LAST_LANE_BITS);
    }
    message.words[2 * BLOCK_WORDS - 1] = message.bits;
    append(&message, 1, 1);
    assigner_sha512_compress(state, message.words);
    assigner_sha512_compress(state, message.words + BLOCK_WORDS);

    const Element order = ASSIGNER_ED25519_SCALAR;
    const Element high_weight = -order % order; // 2^256
    *scalar =
        assigner_mod_add(join(state), assigner_mod_mul(join(state + 4), high_weight, order), order);
}
