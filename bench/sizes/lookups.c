// Adds up words of a constant table, at private places.
#include <stdint.h>

#ifndef READS
#define READS 40
#endif
#ifndef WORDS
#define WORDS 10000
#endif

typedef struct {
    uint16_t places[READS];
} Reads;

[[circuit]] uint32_t add_up([[private_input]] Reads reads) {
    uint32_t table[WORDS];
    for (uint32_t i = 0; i < WORDS; i++) {
        table[i] = i * i * i * 2654435761U >> 7;
    }
    uint32_t sum = 0;
    for (int i = 0; i < READS; i++) {
        sum += table[reads.places[i]];
    }
    return sum;
}
