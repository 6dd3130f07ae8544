// The classes of the "C" locale, as constant expressions.
#ifndef ASSIGNER_LIBC_CHARACTERS_H
#define ASSIGNER_LIBC_CHARACTERS_H

#define IS_WITHIN(c, first, last) ((unsigned)(c) - (first) <= (unsigned)(last) - (first))
#define IS_UPPER(c) IS_WITHIN(c, 'A', 'Z')
#define IS_LOWER(c) IS_WITHIN(c, 'a', 'z')
#define IS_DIGIT(c) IS_WITHIN(c, '0', '9')
#define IS_PRINT(c) IS_WITHIN(c, ' ', '~')
#define IS_GRAPH(c) IS_WITHIN(c, '!', '~')
#define IS_ALPHA(c) (IS_UPPER(c) || IS_LOWER(c))
#define IS_ALNUM(c) (IS_ALPHA(c) || IS_DIGIT(c))
#define IS_PUNCT(c) (IS_GRAPH(c) && !IS_ALNUM(c))
#define IS_XDIGIT(c) (IS_DIGIT(c) || IS_WITHIN(c, 'A', 'F') || IS_WITHIN(c, 'a', 'f'))
#define IS_BLANK(c) ((c) == ' ' || (c) == '\t')
#define IS_SPACE(c) ((c) == ' ' || IS_WITHIN(c, '\t', '\r'))
#define IS_CNTRL(c) (IS_WITHIN(c, 0, 31) || (c) == 127)

// Like glibc, these take a negative char other than EOF for its unsigned value.
#define AS_BYTE(c) ((c) + 256 * IS_WITHIN(c, -128U, -2U))
#define TO_LOWER(c) (AS_BYTE(c) + ('a' - 'A') * IS_UPPER(c))
#define TO_UPPER(c) (AS_BYTE(c) - ('a' - 'A') * IS_LOWER(c))

#endif
