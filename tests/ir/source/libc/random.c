// A seed gives glibc's sequence.
// RUN: private [0] => 1804289383 1804289383 846930886
// RUN: private [4000000000] => 1804289383 1111130805 1380198982
#include <stdlib.h>

typedef struct {
    long values[3];
} Results;

[[circuit]] Results draw([[private_input]] unsigned seed) {
    long unseeded = rand();
    srand(seed);
    long first = rand();
    if (seed & 1024) {
        rand();
    }
    return (Results){{unseeded, first, random()}};
}
