// Each entry can fail at its marked line, in code that the data steers. The mark lists values of
// `at` that are fine, then those that are not, then a pattern for the message. After ANYWHERE,
// the place may also be one that the bad pointer passes on its way.
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define ENTRY(name)                                                                                \
    long name([[private_input]] const uint8_t *input, [[private_input]] unsigned rounds,           \
              [[private_input]] long at)

// The statement runs in the third round, if there is one.
#define LATE                                                                                       \
    for (unsigned left = rounds, round = 0; left; left >>= 1)                                      \
        if (++round == 3)

static uint8_t global[13] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13};
static uint32_t words[3] = {1, 2, 3};
static const uint8_t constant[13] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13};
static struct {
    uint8_t *start;
} holder;

// A pointer that comes from memory which a steered loop writes could lead anywhere.
static uint8_t *hide(const void *pointer, unsigned rounds) {
    uint8_t *volatile *slot = (uint8_t *volatile *)&holder.start;
    *slot = global;
    for (rounds |= 1; rounds; rounds >>= 1) {
        *slot = (uint8_t *)pointer;
    }
    return *slot;
}

ENTRY(read_input) {
    long sum = 0;
    LATE sum += input[at]; // 0 12 | OUTSIDE | BOUNDS
    return sum;
}

ENTRY(read_constant) {
    const uint8_t *start = constant;
    long sum = 0;
    LATE sum += start[at]; // 0 12 | OUTSIDE | BOUNDS
    return sum;
}

ENTRY(read_through_an_integer) {
    uintptr_t middle = (uintptr_t)(input + 8);
    long sum = 0;
    LATE sum += *(const uint8_t *)(middle + (uintptr_t)at); // -8 -1 4 | -9 5 | BOUNDS
    return sum;
}

ENTRY(read_below_an_integer) {
    uint8_t before[13] = {1}, block[13] = {2}, after[13] = {3};
    long sum = *hide(before, rounds) + *hide(after, rounds);
    uint8_t *last = hide(block, rounds) + 12;
    LATE sum += *(uint8_t *)((uintptr_t)last - (uintptr_t)at); // 0 12 | OUTSIDE | BOUNDS
    return sum;
}

ENTRY(write_global) {
    uint8_t *start = global;
    LATE start[at] = 99; // 0 12 | OUTSIDE | BOUNDS
    return global[0] + global[12];
}

ENTRY(write_words) {
    uint32_t *start = words;
    LATE start[at] = 99; // 0 2 | 3 -1 0x40000000 -0x40000000 | BOUNDS
    return words[0] + words[2];
}

ENTRY(write_a_word_over_the_last_bytes) {
    static _Alignas(4) uint8_t bytes[10] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    volatile uint32_t *start = (uint32_t *)bytes;
    LATE start[at & 3] = 99; // 0 1 | 3 2 | BOUNDS
    return ++*(volatile uint8_t *)&bytes[8];
}

ENTRY(write_stack) {
    uint8_t before[13] = {1}, block[13] = {2}, after[13] = {3}, *start = block;
    LATE start[at] = 99; // 0 12 | OUTSIDE | BOUNDS
    return before[rounds] + block[0] + block[12] + after[rounds];
}

ENTRY(write_inner_stack) {
    long sum = 0;
    LATE {
        uint8_t block[13] = {2}, *start = block;
        start[at] = 99; // 0 12 | OUTSIDE | BOUNDS
        sum += block[0] + block[12];
    }
    return sum;
}

ENTRY(write_hidden_stack) {
    uint8_t before[13] = {1}, block[13] = {2}, after[13] = {3};
    long sum = *hide(before, rounds) + *hide(after, rounds);
    uint8_t *start = hide(block, rounds);
    LATE start[at] = 99; // 0 12 | OUTSIDE | BOUNDS
    return sum + block[0] + block[12];
}

ENTRY(write_early_heap) {
    uint8_t *start = calloc(13, 1);
    LATE start[at] = 99; // 0 12 | OUTSIDE | BOUNDS
    return start[0] + start[12];
}

ENTRY(write_late_heap) {
    hide(0, rounds);
    uint8_t *start = calloc(13, 1);
    LATE start[at] = 99; // 0 12 | OUTSIDE | BOUNDS
    return start[0] + start[12];
}

ENTRY(write_heap_of_unknown_size) {
    hide(0, rounds);
    uint8_t *start = calloc(input[12], 1);
    LATE start[at] = 99; // 0 12 | OUTSIDE | BOUNDS
    return start[0] + start[12];
}

ENTRY(read_across_the_end) {
    const uint8_t *start = hide(input, rounds);
    uint32_t word = 0;
    LATE memcpy(&word, start + at, 4); // 0 5 9 | 10 -1 -3 0x100000000 | BOUNDS
    return word;
}

ENTRY(copy_too_much) {
    uint8_t block[32] = {0};
    LATE memcpy(block, input, at); // 0 1 13 | 14 17 0x100000001 -1 | BOUNDS
    return block[0] + block[12];
}

ENTRY(fill_too_much) {
    LATE memset(global, 7, at); // 0 1 13 | 14 17 0x100000001 -1 | BOUNDS
    return global[0] + global[12];
}

ENTRY(stray_and_return) {
    uint8_t other[13] = {5};
    long sum = *hide(other, rounds);
    uint8_t *start = hide(global, rounds);
    LATE sum += *hide(start + at, rounds); // ANYWHERE 0 12 | OUTSIDE | BOUNDS
    return sum;
}

ENTRY(stray_in_two_steps) {
    static uint8_t first[13] = {5}, second[13] = {6};
    long sum = *hide(first, rounds);
    uint8_t *start = hide(second, rounds);
    LATE start = hide(start - (at != 0), rounds);
    LATE sum += *hide(start + at, rounds); // ANYWHERE 0 | 0x100000001 -0xffffffff | BOUNDS
    return sum;
}

ENTRY(hold_a_pointer_into_either) {
    const volatile uint8_t *cursor = global;
    long sum = 0;
    LATE cursor = (input[0] & 2 ? global : constant) + at;
    LATE sum += *cursor; // ANYWHERE 0 12 | OUTSIDE | BOUNDS
    return sum;
}

ENTRY(follow_null) {
    const uint8_t *start = at ? NULL : global;
    long sum = 0;
    LATE sum += *(const volatile uint8_t *)(start + 1); // 0 | 1 | null
    return sum;
}

ENTRY(follow_hidden_null) {
    const uint8_t *start = hide(at ? NULL : input, rounds);
    long sum = 0;
    LATE sum += start[1]; // 0 | 1 | null
    return sum;
}

static long twice(long x) {
    return 2 * x;
}

ENTRY(call_null) {
    long (*callee)(long) = (long (*)(long))hide(at ? NULL : (void *)twice, rounds);
    long sum = 0;
    LATE sum += callee(rounds); // 0 | 1 | null|function
    return sum;
}

ENTRY(use_early_block_after_free) {
    volatile uint8_t *block = calloc(13, 1);
    LATE if (at) free((void *)block);
    return block[1]; // 0 | 1 | free|ended
}

ENTRY(use_late_block_after_free) {
    hide(0, rounds);
    uint8_t *block = hide(calloc(13, 1), rounds);
    LATE if (at) free(block);
    return block[1]; // 0 | 1 | free|ended
}

ENTRY(use_after_realloc) {
    uint8_t *block = hide(calloc(13, 1), rounds), *larger = block;
    LATE larger = realloc(block, 13 + rounds);
    return *hide(at ? block : larger, rounds); // 0 | 1 | free|ended
}

ENTRY(use_after_scope) {
    uint8_t *kept = global;
    LATE {
        uint8_t inner = 4;
        kept = hide(at ? &inner : kept, rounds);
    }
    return *kept; // 0 | 1 | scope|ended
}

ENTRY(use_after_early_scope) {
    uint8_t *kept = global;
    {
        uint8_t inner = 4;
        LATE kept = hide(at ? &inner : kept, rounds);
    }
    return *kept; // 0 | 1 | scope|ended
}

__attribute__((noinline)) static uint8_t *leak(unsigned rounds, long at) {
    uint8_t own = 4;
    return hide(at ? &own : global, rounds);
}

ENTRY(use_after_return) {
    long sum = 0;
    LATE sum += *leak(rounds, at); // 0 | 1 | return|scope|ended
    return sum;
}

ENTRY(free_twice) {
    uint8_t *block = hide(malloc(13), rounds);
    LATE if (at) free(hide(block, rounds));
    free(block); // 0 | 1 | double free
    return 1;
}

ENTRY(free_the_middle) {
    uint8_t *block = hide(malloc(13), rounds);
    LATE free(block + at); // 0 | 1 8 -1 0x100000000 | free|BOUNDS
    return 1;
}

ENTRY(free_a_global) {
    uint8_t *block = hide(at ? global : malloc(13), rounds);
    LATE free(block); // 0 | 1 | free
    return 1;
}

ENTRY(write_constant) {
    uint8_t *start = hide(at ? constant : global, rounds);
    LATE start[1] = 99; // 0 | 1 | constant
    return global[1];
}

ENTRY(divide) {
    long sum = 0;
    LATE sum += INT64_MIN / at; // 1 -7 | 0 -1 | by zero|overflow
    return sum;
}

ENTRY(assertion) {
    LATE assert(at != 5); // 4 | 5 | assert
    return 1;
}

ENTRY(give_up) {
    LATE if (at) abort(); // 0 | 1 | abort
    return 1;
}

ENTRY(stray_behind_many_choices) {
    static uint8_t first[13] = {5}, second[13] = {6};
    static uint8_t *volatile stored[9];
    long sum = *hide(first, rounds);
    uint8_t *hidden = hide(second, rounds);
    for (int i = 0; i < 9; i++) {
        stored[i] = hidden;
    }
    LATE stored[0] -= at != 0;
    LATE {
        uint8_t *start = stored[0];
        for (int i = 1; i < 9; i++) {
            uint8_t *other = stored[i];
            start = rounds >> (8 + i) & 1 ? other : start;
        }
        sum += start[at]; // ANYWHERE 0 | 0x100000001 -0xffffffff | BOUNDS
    }
    return sum;
}

ENTRY(early_array_after_its_scope) {
    volatile uint8_t *kept;
    long sum = 0;
    {
        volatile uint8_t block[1 + rounds % 4];
        block[0] = 7;
        kept = block;
        LATE sum += block[0];
    }
    return sum + (at && rounds & 4 ? *kept : 0); // ANYWHERE 0 | 1 | BOUNDS|local variable
}

// A small step from 2 GB below `second` would look like a pointer into `first`.
ENTRY(stray_early_and_step_on) {
    static uint8_t first[13] = {5}, second[13] = {6};
    static uint8_t *volatile far;
    far = second + 8 + at;
    long sum = *hide(first, rounds);
    uint8_t *volatile *slot = (void *)hide((void *)&far, rounds);
    LATE *slot -= 8;
    LATE sum += (*slot)[at ? -0x100000000 - at : 0]; // ANYWHERE 0 | -0x80000008 13 | BOUNDS
    return sum;
}

ENTRY(stray_and_add_a_constant) {
    static uint8_t first[13] = {5}, second[13] = {6};
    long sum = *hide(first, rounds);
    volatile uint8_t *start = hide(hide(second, rounds) - (at != 0), rounds);
    LATE if (at) sum += start[-0xffffffffL]; // ANYWHERE 0 | 1 | BOUNDS
    return sum;
}

ENTRY(cancel_an_address_and_add_another) {
    static uint8_t first[13] = {5}, second[13] = {6};
    uintptr_t from = (uintptr_t)hide(second, rounds), to = (uintptr_t)hide(first, rounds);
    volatile uintptr_t *both = (void *)hide((uintptr_t[]){from * at, to * at}, rounds);
    long sum = 0;
    LATE sum += *(uint8_t *)((uintptr_t)second - both[0] + both[1]); // 0 | 1 | BOUNDS
    return sum;
}

// Were the difference to pass for a distance, it would be stored without its origin.
ENTRY(store_a_difference_and_add_another_address) {
    static uint8_t first[13] = {5}, second[13] = {6};
    static volatile uintptr_t slots[2], others[2];
    uintptr_t from = (uintptr_t)hide(second, rounds), to = (uintptr_t)hide(first, rounds);
    volatile uintptr_t *both = (void *)hide((uintptr_t[]){from * at, to * at}, rounds);
    long sum = *hide(first, rounds);
    LATE others[rounds % 2] = at & 2 ? rounds : (uintptr_t)first;
    LATE slots[rounds % 2] = (uintptr_t)second - both[0];
    LATE sum += *(uint8_t *)(slots[rounds % 2] + both[1]); // ANYWHERE 0 | 1 | BOUNDS
    return sum;
}
