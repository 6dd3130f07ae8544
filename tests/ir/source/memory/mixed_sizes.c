// One buffer, written and read at private offsets in every size, aligned or not.
// FLAGS: -DSIZE=16
// RUN: private [0, 1, "0x1122334455667788"] \
//   => 119 860116377 4086 1150163123426654088 7593732339331907384
// RUN: private [7, 5, "0xfffffffffffffffe"] \
//   => 35 16776746 -301 -5049876482 7638104968000635135
// FLAGS: -DSIZE=400
// RUN: private [391, 389, "0x1122334455667788"] \
//   => 163 2574747818 17193 1234605611406686088 -1652501984702785161
// RUN: private [16, 19, "0xfffffffffffffffe"] \
//   => 255 4294967295 -20868 -16711682 -1593469611103830088
// RUN: private [393, 0, 0] => exit 1 at "= value;" "out of bounds"
#include <stdint.h>

typedef struct {
    long values[5];
} Results;

typedef struct [[gnu::packed, gnu::may_alias]] {
    uint64_t word;
} Word;

typedef struct [[gnu::packed, gnu::may_alias]] {
    uint8_t tag;
    uint32_t count;
    int16_t delta;
} Packed;

unsigned char bytes[SIZE];

[[circuit]] Results mix([[private_input]] unsigned to, [[private_input]] unsigned from,
                        [[private_input]] uint64_t value) {
    for (int i = 0; i < SIZE; i++) {
        bytes[i] = i * 7;
    }
    ((Word *)(bytes + to))->word = value;
    Packed *packed = (Packed *)(bytes + from);
    packed->delta -= 300;
    bytes[to + 2] ^= 0xff;
    return (Results){{packed->tag, packed->count, packed->delta, ((Word *)(bytes + to))->word,
                      ((Word *)(bytes + SIZE - 8))->word}};
}
