// Neither the elements nor their number need a bound.
// RUN: private [[9, -3, 7, 7, 0, 12, -8, 5, 1, 100, 2], 11, 12] \
//   => -8 -3 0 1 2 5 7 7 9 12 100 9 6515565
// RUN: private [[11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1], 6, 5] => 6 7 8 9 10 11 5 4 3 2 1 -1 6514283
// RUN: private [[1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1], 0, 1] => 1 0 1 0 1 0 1 0 1 0 1 -1 6447979
#include <stdlib.h>
#include <string.h>

typedef struct {
    long values[13];
} Results;

static int by_value(const void *a, const void *b) {
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

[[circuit]] Results sort([[private_input]] int *values, [[private_input]] size_t count,
                         [[private_input]] int key) {
    Results results;
    qsort(values, count, sizeof *values, by_value);
    for (int i = 0; i < 11; i++) {
        results.values[i] = values[i];
    }
    int *found = bsearch(&key, values, count, sizeof *values, by_value);
    results.values[11] = found ? found - values : -1;
    char word[] = {'a' + key, 0};
    const char *words[] = {"k", word, "ca"};
    qsort(words, 3, sizeof *words, by_text);
    results.values[12] = *words[0] << 16 | *words[1] << 8 | *words[2];
    return results;
}
