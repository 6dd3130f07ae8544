// RUN: private [{"string": "  key=value;"}, {"string": "val"}, 101, 6] => 12 6 6 3 3 3 10 6 6 5 2 6
// RUN: private [{"string": "aaab\u0000value=x"}, {"string": "ab\u0000"}, 0, 12] \
//   => 4 4 0 4 4 4 4 2 2 -1 3 0
// RUN: private [{"string": "\u0000aaaaaaaaaaa"}, {"string": "\u0000aa"}, 97, 0] \
//   => 0 0 0 -1 -1 -1 -1 0 0 -1 0 0
#define _GNU_SOURCE
#include <string.h>

typedef struct {
    long values[12];
} Results;

#define AT(found) ((found) ? (const char *)(found) - text : -1)

[[circuit]] Results search([[private_input]] const char *text, [[private_input]] const char *part,
                           [[private_input]] int letter, [[private_input]] size_t size) {
    return (Results){{strlen(text), strnlen(text, size), strlen(text + size),
                      AT(memchr(text, letter, size)), AT(memrchr(text, letter, size)),
                      AT(strchr(text, letter)), AT(strrchr(text, letter)), AT(strstr(text, part)),
                      AT(memmem(text, 12, part, 2)), AT(strpbrk(text, "=;")), strspn(text, " a"),
                      strcspn(text, part)}};
}
