// Valid programs that a compiler of pools could get wrong. Each entry is compared with native code.
#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ENTRY(name)                                                                                \
    long name([[private_input]] const uint8_t *input, [[private_input]] unsigned rounds,           \
              [[private_input]] long at)

#define STEERED for (unsigned left = rounds; left; left >>= 1)

ENTRY(address_that_is_hoisted_but_not_used) {
    long sum = 0;
    STEERED {
        if ((at < 4 && left % 3 == 0) || left == 77) {
            sum += input[at];
        }
    }
    return sum;
}

ENTRY(pointer_in_a_packed_struct) {
    static uint8_t other[3] = {7, 8, 9};
    static struct __attribute__((packed)) {
        uint8_t tag;
        const uint8_t *start;
    } links[2];
    links[0].start = input;
    links[1].start = other;
    long sum = 0;
    STEERED {
        sum = sum * 3 + links[left & 1].start[left % 3];
        links[left >> 1 & 1].start = left & 4 ? other : input + 1;
    }
    return sum;
}

ENTRY(pointer_copied_by_bytes) {
    uint8_t own[3] = {7, 8, 9};
    const uint8_t *from = own, *to = input;
    for (unsigned i = 0; i < sizeof to + (rounds >> 8) && (i || rounds); i++) {
        ((volatile uint8_t *)&to)[i] = ((uint8_t *)&from)[i];
    }
    long sum = 0;
    STEERED sum = sum * 3 + to[left % 3];
    return sum;
}

ENTRY(pointer_stored_at_a_private_index) {
    uint8_t a = 1, b = 2, c = 3, *slots[4] = {&a, &a, &b, &b};
    slots[rounds & 3] = &c;
    STEERED *slots[left & 3] += 10;
    return a * 65536 + b * 256 + c;
}

ENTRY(pointers_joined_by_xor) {
    long a = 1, b = 2;
    volatile uintptr_t both = (uintptr_t)&a ^ (uintptr_t)&b;
    long *current = &a;
    STEERED {
        *current += left;
        current = (long *)(both ^ (uintptr_t)current);
    }
    return a * 256 + b;
}

ENTRY(pointer_that_is_a_sentinel) {
    const uint8_t *volatile found = (const uint8_t *)-1;
    STEERED found = left & 2 ? input + left % 5 : left & 4 ? (const uint8_t *)1 : found;
    return found == (const uint8_t *)-1 ? -1 : found == (const uint8_t *)1 ? -2 : *found;
}

ENTRY(walk_back_off_the_heap) {
    STEERED at++;
    uint8_t *block = calloc(1 + rounds % 5, 1);
    long sum = 0;
    block[0] = 3;
    for (uint8_t *volatile cursor = block + rounds % 5; cursor >= block; cursor--) {
        sum = sum * 5 + *cursor + 1;
    }
    return sum;
}

ENTRY(counter_that_goes_below_zero) {
    static volatile long count;
    STEERED count--;
    return count;
}

ENTRY(library_through_pointers) {
    static struct {
        void *(*allocate)(size_t);
        void *(*resize)(void *, size_t);
        void *(*copy)(void *, const void *, size_t);
        void (*release)(void *);
    } volatile hooks = {malloc, realloc, memcpy, free};
    uint8_t *block = hooks.allocate(1 + input[1]);
    STEERED {
        block = hooks.resize(block, 2 + left % 9);
        hooks.copy(block, input + 1, 1 + left % 9);
    }
    long first = rounds ? *block : 0;
    hooks.release(block);
    return first;
}

static int compare_bytes(const void *a, const void *b) {
    return *(const uint8_t *)a % 5 - *(const uint8_t *)b % 5;
}

ENTRY(sort_and_search) {
    uint8_t items[5], key = 2;
    memcpy(items, input + 2, sizeof items);
    qsort(items, 1 + rounds % 5, 1, compare_bytes);
    return items[0] * 2 + !bsearch(&key, items, 1 + rounds % 5, 1, compare_bytes);
}

ENTRY(text_of_a_number) {
    char text[12] = "";
    STEERED snprintf(text, sizeof text, "%u%s", left, left & 1 ? "x" : "");
    char *copy = strdup(text), *end;
    long number = strtol(copy, &end, 10);
    return number * 256 + toupper(*end);
}

ENTRY(word_at_an_odd_address) {
    long sum = 0;
    STEERED sum += *(const uint32_t *)(input + left % 7);
    return sum;
}

ENTRY(array_of_variable_length) {
    long sum = 0;
    STEERED {
        uint8_t block[1 + left % 4];
        memset(block, left, sizeof block);
        sum = sum * 3 + block[rounds % sizeof block];
    }
    return sum;
}

ENTRY(early_array_of_variable_length) {
    uint8_t block[1 + rounds % 4];
    memset(block, 1, sizeof block);
    STEERED block[left % sizeof block] += left;
    return block[0];
}

ENTRY(variable_that_outlives_an_early_array) {
    volatile long later;
    long sum = 0;
    {
        volatile uint8_t block[1 + rounds % 4];
        block[0] = 1;
        STEERED sum += left * block[0];
    }
    later = sum;
    return later;
}

ENTRY(endless_loops_that_are_not_reached) {
    unsigned x = input[0];
    if (at == 6) {
        for (;;) {
            x = x * x + 1;
        }
    }
    STEERED {
        if (at == 7) {
            for (;;) {
            }
        }
        x += left;
    }
    return x;
}

ENTRY(jump_into_a_loop) {
    long sum = 0;
    unsigned left = rounds;
    if (left & 1) {
        goto middle;
    }
    while (left) {
        sum += 3;
    middle:
        sum *= 2;
        left >>= 1;
    }
    return sum;
}

__attribute__((noinline)) static unsigned mix(unsigned x, unsigned rounds) {
    for (int i = 0; i < 8; i++) {
        x = (x ^ x >> 7) * 0x9e3779b1;
    }
    STEERED x += left;
    return x;
}

ENTRY(steered_loop_in_a_repeated_call) {
    unsigned x = input[0];
    for (unsigned i = 0; i < 12; i++) {
        x = mix(x, i < 9 ? i : rounds);
    }
    return x;
}

ENTRY(more_than_64_blocks_end) {
    uint8_t *blocks[70];
    for (int i = 0; i < 70; i++) {
        blocks[i] = calloc(1, 1);
    }
    long sum = 0;
    STEERED *blocks[left % 70] += left;
    for (int i = 0; i < 70; i++) {
        sum = sum * 3 + *blocks[i];
        free(blocks[i]);
    }
    return sum;
}

ENTRY(allocation_that_fails) {
    long sum = 0;
    STEERED {
        void *volatile block = malloc(left & 1 ? SIZE_MAX - left : 0);
        void *volatile other = calloc(left & 2 ? SIZE_MAX / 2 : 1, 4);
        sum = sum * 4 + !block * 2 + !other;
        free(block);
        free(other);
    }
    return sum;
}

ENTRY(empty_copy_of_nothing) {
    uint8_t block[4] = {1};
    STEERED memcpy(block + 4 * (left & 1), left & 1 ? NULL : input + 3, left & 1 ? 0 : 2);
    return block[0];
}

ENTRY(nest_that_also_counts_to_constants) {
    uint8_t sum = 0;
    for (int i = 0; i < 500 && i != input[1]; i++) {
        for (int k = 0; k < 500 && k != input[2]; k++) {
            for (int m = 0; m < 500 && m != input[3]; m++) {
                sum ^= (uint8_t)(i + k + m);
            }
        }
    }
    return sum;
}
