// A hint runs only where its branch is taken, follows pointers, and may use the library.
// RUN: private [[30, 10, 20], 10] => 1 2 3
// RUN: private [[5, 5, 1], 0] => -1 -2 -3
// RUN: private [[5, 5, 1], -1] => exit 1 at "abort()" "aborts"
#include <assert.h>
#include <assigner/hint.h>
#include <stdlib.h>

typedef struct {
    long values[3];
} Results;

typedef struct {
    const int *values;
    int divisor;
} Question;

static int by_value(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static void sorted_quotients(const Question *question, int *quotients) {
    if (question->divisor < 0) {
        abort();
    }
    for (int i = 0; i < 3; i++) {
        quotients[i] = question->values[i] / question->divisor;
    }
    qsort(quotients, 3, sizeof *quotients, by_value);
}

[[circuit]] Results divide([[private_input]] const int *values, [[private_input]] int divisor) {
    int quotients[3] = {-1, -2, -3};
    if (divisor) {
        Question question = {values, divisor};
        ASSIGNER_HINT_ARRAY(sorted_quotients, &question, quotients, 3);
        assert(quotients[0] <= quotients[1] && quotients[1] <= quotients[2]);
    }
    return (Results){{quotients[0], quotients[1], quotients[2]}};
}
