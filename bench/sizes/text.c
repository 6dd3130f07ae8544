// Conversions between private numbers and text.
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char bytes[32];
} Text;

double parse([[private_input]] const char *text) {
    return strtod(text, NULL);
}

Text print_int([[private_input]] int number) {
    Text text = {0};
    (void)snprintf(text.bytes, sizeof text.bytes, "%d", number);
    return text;
}

Text print_double([[private_input]] double number) {
    Text text = {0};
    (void)snprintf(text.bytes, sizeof text.bytes, "%g", number);
    return text;
}
