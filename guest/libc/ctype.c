// <ctype.h> by comparisons, which cost less than a table at a private index. Each class gives the
// bit that glibc gives.
#include <ctype.h>

#include "characters.h"

#define CLASS(name, test)                                                                          \
    int(is##name)(int c) {                                                                         \
        return test(c) ? _IS##name : 0;                                                            \
    }

CLASS(upper, IS_UPPER)
CLASS(lower, IS_LOWER)
CLASS(digit, IS_DIGIT)
CLASS(print, IS_PRINT)
CLASS(graph, IS_GRAPH)
CLASS(alpha, IS_ALPHA)
CLASS(alnum, IS_ALNUM)
CLASS(punct, IS_PUNCT)
CLASS(xdigit, IS_XDIGIT)
CLASS(blank, IS_BLANK)
CLASS(space, IS_SPACE)
CLASS(cntrl, IS_CNTRL)

int(tolower)(int c) {
    return TO_LOWER(c);
}

int(toupper)(int c) {
    return TO_UPPER(c);
}

int(isascii)(int c) {
    return IS_WITHIN(c, 0, 127);
}

int(toascii)(int c) {
    return c & 127;
}
