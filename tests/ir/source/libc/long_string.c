// A string may be longer than the rounds that a loop gets without a bound.
// RUN: private [599] => 599
// RUN: private [3] => 3
#include <string.h>

char text[600];

[[circuit]] long measure([[private_input]] unsigned end) {
    for (unsigned i = 0; i < sizeof text; i++) {
        text[i] = i == end ? 0 : 'x';
    }
    return strlen(text);
}
