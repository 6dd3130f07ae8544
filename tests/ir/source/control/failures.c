// Each failure names its line and its callers, and is harmless on the side not taken.
// RUN: private [0, 0] => -1
// RUN: private [1, 3] => 7
// RUN: private [1, 0] => exit 1 at "assert(value" "assertion failed: value != 0"
// RUN: private [2, 0] => exit 1 at "return 10 / value" "division by zero" \
//   "in 'inner', called from here" "in 'outer', called from here"
// RUN: private [3, 4] => exit 1 at "return cells[value]" "out of bounds"
// RUN: private [4, 0] => exit 1 at "return *maybe" "null"
// RUN: private [5, 0] => exit 1 at "abort()" "aborts"
// RUN: private [6, 0] => exit 1 at "strlen(unended)" "out of bounds"
#include <assert.h>
#include <stdlib.h>
#include <string.h>

int cells[4] = {5, 6, 7, 8};
int *volatile nowhere;
char unended[3] = "abc";

[[gnu::noinline]] static long inner(int choice, int value) {
    int *maybe = value ? cells : nowhere;
    switch (choice) {
    case 1:
        assert(value != 0);
        return value;
    case 2:
        return 10 / value;
    case 3:
        return cells[value];
    case 4:
        return *maybe;
    case 5:
        abort();
    case 6:
        return strlen(unended);
    default:
        return -1;
    }
}

[[gnu::noinline]] static long outer(int choice, int value) {
    return inner(choice, value) * 2;
}

[[circuit]] long run([[private_input]] int choice, [[private_input]] int value) {
    return outer(choice, value) + 1;
}
