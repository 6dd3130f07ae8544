// RUN: private [{"string": "to,be"}, 3] \
//   => 509916387183186277 77361956383839551 3 77361956383839551 3 0 98 3 2 5 3
// RUN: private [{"string": ",a\u0000bc"}, 7] \
//   => -3201301082495848524 29620984938630941 2 29309002992608944 1 1 -1 1 0 2 7
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>

typedef struct {
    long values[11];
} Results;

static long digest(const char *bytes, int size) {
    long total = 0;
    for (int i = 0; i < size; i++) {
        total = total * 131 + bytes[i];
    }
    return total;
}

[[circuit]] Results copy([[private_input]] const char *text, [[private_input]] unsigned size) {
    char joined[16] = "###############";
    char padded[8] = "#######";
    char stopped[8] = "#######";
    size %= 8;
    strncat(strcat(strcpy(joined, text), "-"), text, size);
    long padded_length = stpncpy(padded, text, size) - padded;
    char *after = memccpy(stopped, text, ',', 6);
    char *twin = strdup(text);
    char *start = strndup(text, size);
    long first = strtok(twin, ",") - twin;
    char *second = strtok(NULL, ",");
    char *rest = start;
    strsep(&rest, ",");
    Results results = {{digest(joined, 16), digest(padded, 8), padded_length, digest(stopped, 8),
                        after - stopped, first, second ? *second : -1, rest ? rest - start : -1,
                        strlen(start), stpcpy(joined, text) - joined,
                        (char *)mempcpy(joined, padded, size) - joined}};
    free(twin);
    free(start);
    return results;
}
