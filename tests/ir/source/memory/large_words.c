// An array of 48-byte values at private indices, and then its bytes across their borders.
// RUN: private [0, 5, 3, 265] => 3 1 60129542144 7 590080 77
// RUN: private [11, 10, 77, 479] => 77 0 330712481792 84 0 9
// RUN: private [12, 0, 1, 0] => exit 1 at "x = table[i]" "out of bounds"
#include <string.h>

typedef struct {
    unsigned _BitInt(384) value;
} Large;

struct Results {
    long values[6];
};

[[circuit]] struct Results run([[private_input]] unsigned char i, [[private_input]] unsigned char j,
                               [[private_input]] unsigned char v, [[private_input]] short k) {
    static Large table[12];
    for (int n = 0; n < 12; n++) {
        if (n != 5 && n != 6) {
            table[n].value =
                ((typeof(table->value))v << 320) + (n + 1) * (((typeof(table->value))1 << 200) + 7);
        }
    }
    Large x = table[i];
    table[j].value = x.value + 1;
    unsigned char *bytes = (unsigned char *)table;
    long byte = bytes[k], word;
    bytes[k + 1] = 9;
    memcpy(&word, bytes + 8 * j + 4, sizeof word);
    return (struct Results){x.value >> 320,        byte,           word, table[i].value,
                            table[5].value >> 192, table[10].value};
}
