// Unions, bit-fields, wide integers and pointers as integers.
// RUN: private ["0x3ff8000000000001", 1] \
//   => 0 5 505 35167192219648 4609434218613772237 2 4 3 1340958325595264798 4395899027456
// RUN: private ["0xfedcba9876543210", 6] \
//   => -36 0 1525 9381773851434 1229687862255234984 21 -1 2 37560017521620007 566585150620534
#include <stdint.h>

typedef struct {
    long values[10];
} Results;

typedef union {
    uint64_t whole;
    uint16_t halves[4];
    int8_t bytes[8];
    struct {
        unsigned low : 3;
        int middle : 13;
        bool flag : 1;
        long high : 47;
    };
} View;

int table[8] = {1, 2, 3, 5, 8, 13, 21, 34};
int *const fifth = &table[5];
struct Ring {
    struct Ring *next;
    int value;
} ring[3] = {{&ring[2], 1}, {&ring[0], 2}, {&ring[1], 3}};

[[circuit]] Results pun([[private_input]] uint64_t word, [[private_input]] unsigned index) {
    View view = {word};
    long byte = view.bytes[index];
    view.halves[index / 2] += 0x1234;
    view.middle -= 77;
    view.flag = !view.flag;
    uintptr_t tagged = (uintptr_t)&table[index] | (word & 3);
    __int128 wide = (__int128)(long)word * (long)word * index;
    _BitInt(77) odd = (_BitInt(77))wide >> index;
    return (Results){{byte, view.low, view.middle, view.high, view.whole,
                      *(int *)(tagged & ~(uintptr_t)3), fifth - &table[index],
                      ring[index % 3].next->next->value, wide / 1000000007 >> 30, odd >> 20}};
}
