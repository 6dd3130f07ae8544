// Every character in every class, by the functions and by glibc's tables.
// RUN: private [0] => 500083793 -6994803194059541872 3943268459317341474
// RUN: private [1] => 373108824 -6994803194059541872 3943268459317341474
#include <ctype.h>

typedef struct {
    long values[3];
} Results;

static long classify(int c) {
    int answers[] = {isalnum(c), isalpha(c), isblank(c), iscntrl(c), isdigit(c),  isgraph(c),
                     islower(c), isprint(c), ispunct(c), isspace(c), isxdigit(c), isupper(c)};
    long total = tolower(c) * 1000 + toupper(c);
    for (int i = 0; i < 12; i++) {
        total = total * 2 + (answers[i] != 0);
    }
    return total;
}

[[circuit]] Results classes([[private_input]] int shift) {
    Results results = {{classify('Z' + shift)}};
    for (int c = -128; c < 256; c++) {
        results.values[1] = results.values[1] * 31 + classify(c);
        results.values[2] = results.values[2] * 31 + (*__ctype_b_loc())[c] +
                            3 * (*__ctype_tolower_loc())[c] + 5 * (*__ctype_toupper_loc())[c];
    }
    return results;
}
