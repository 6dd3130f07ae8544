// RUN: private [{"string": "Sudoku solver"}, {"string": "Sudoku Solver"}, 7] => 1 0 0 1 1 0 0 0 -1
// RUN: private [{"string": "abc\u0000efghijkl1"}, {"string": "abc\u0000efghijkl2"}, 13] \
//   => -1 -1 1 0 0 0 0 0 0
// RUN: private [{"string": "abcdefghijké"}, {"string": "abcdefghijkzz"}, 0] => 1 0 1 1 1 0 1 0 -1
#include <string.h>
#include <strings.h>

typedef struct {
    long values[9];
} Results;

static long sign(int order) {
    return (order > 0) - (order < 0);
}

[[circuit]] Results compare([[private_input]] const char *a, [[private_input]] const char *b,
                            [[private_input]] size_t size) {
    return (Results){{sign(memcmp(a, b, 13)), sign(memcmp(a, b, size)), !memcmp(a, b, 11),
                      !bcmp(a, b, size), sign(strcmp(a, b)), sign(strncmp(a, b, size)),
                      sign(strcasecmp(a, b)), sign(strncasecmp(a, b, size + 1)),
                      sign(strcoll(b, a))}};
}
