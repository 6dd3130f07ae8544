// The network sorts every input of zeros and ones up to 7 elements, and mixed ones beyond.
// RUN: private [1] => 783161163361834594
#include <stdlib.h>

static int by_byte(const void *a, const void *b) {
    return *(const char *)a - *(const char *)b;
}

static long digest(long total, char *items, int count) {
    qsort(items, count, 1, by_byte);
    for (int i = 0; i < count; i++) {
        total = total * 31 + items[i];
    }
    return total;
}

[[circuit]] long sort([[private_input]] long factor) {
    char items[40];
    long total = 0;
    for (int count = 0; count <= 40; count++) {
        for (int pattern = 0; pattern < (count <= 7 ? 1 << count : 1); pattern++) {
            for (int i = 0; i < count; i++) {
                items[i] = count <= 7 ? pattern >> i & 1 : (i * 37 + count) % 41;
            }
            total = digest(total, items, count);
        }
    }
    return total * factor;
}
