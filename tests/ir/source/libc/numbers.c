// RUN: private [{"string": " \t-0x7fZ              "}, 0] => -127 7 0 -127 42 18 -1 63 0 83
// RUN: private [{"string": "-9223372036854775808  "}, 10] \
//   => -9223372036854775808 20 0 -9223372036854775808 42 1317624576693539401 -1 \
//   4611686018427387904 0 83
// RUN: private [{"string": "+18446744073709551616 "}, 10] \
//   => 9223372036854775807 21 34 -1 42 -1317624576693539401 0 4611686018427387903 0 78
// RUN: private [{"string": "0xg                   "}, 16] => 0 1 0 0 42 0 0 0 1 83
// RUN: private [{"string": "01789                 "}, 0] => 15 3 0 15 42 -2 1 7 0 83
// RUN: private [{"string": "zZ9_                  "}, 36] => 46629 3 0 46629 42 -6661 2 23314 1 83
// RUN: private [{"string": "- 1                   "}, 2] => 0 0 0 0 42 0 0 0 2 83
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    long values[10];
} Results;

[[circuit]] Results parse([[private_input]] const char *text, [[private_input]] int base) {
    char *end;
    errno = 0;
    long value = strtol(text, &end, base);
    ldiv_t parts = ldiv(value, -7);
    return (Results){{value, end - text, errno, strtoull(text, NULL, base), atoi("  42x"),
                      parts.quot, parts.rem, labs(value / 2), div(base, 5).rem, *strerror(errno)}};
}
