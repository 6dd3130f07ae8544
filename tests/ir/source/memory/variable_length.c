// Arrays on the stack whose length is private, made again in each round.
// RUN: private [1, 10] => 192439
// RUN: private [6, -3] => 111618
#include <alloca.h>

[[circuit]] long triangle([[private_input]] unsigned length, [[private_input]] int step) {
    long total = 0;
    length %= 8;
    for (unsigned round = 1; round <= 3; round++) {
        int row[length + round];
        for (unsigned i = 0; i < length + round; i++) {
            row[i] = step * i + round;
        }
        total = total * 100 + row[length] + sizeof row;
    }
    char *scratch = alloca(length + 1);
    scratch[length] = step;
    return total + scratch[length];
}
