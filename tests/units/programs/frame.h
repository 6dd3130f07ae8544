// What the programs share: each turns eight private words into eight, also natively.
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef uint32_t Word;

typedef struct {
    Word w[8];
} Words;

#define OPAQUE __attribute__((noinline)) static

static Words compute(Words in);

#ifdef __ASSIGNER__
[[circuit]] Words run([[private_input]] Words in) {
    return compute(in);
}
#else
int main(int argc, char **argv) {
    Words in = {{0}};
    for (int i = 1; i < argc; i++) {
        in.w[i - 1] = (Word)strtoul(argv[i], NULL, 0);
    }
    Words out = compute(in);
    for (int i = 0; i < 8; i++) {
        printf("%u\n", out.w[i]);
    }
}
#endif
