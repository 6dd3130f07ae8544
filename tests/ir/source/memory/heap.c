// A list whose nodes exist only in some runs, and blocks of private size.
// RUN: private [[5, -1, 7, 0, 2], 3] => 275 9 0 0
// RUN: private [[-5, -1, -7, 4, -2], 15] => 4 9 0 0
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    long values[4];
} Results;

typedef struct Node {
    struct Node *next;
    int value;
} Node;

[[circuit]] Results keep([[private_input]] const int *values,
                         [[private_input]] unsigned char size) {
    Node *list = NULL;
    for (int i = 0; i < 5; i++) {
        if (values[i] > 0) {
            Node *node = malloc(sizeof *node);
            *node = (Node){list, values[i]};
            list = node;
        }
    }
    long digits = 0;
    while (list) {
        Node *next = list->next;
        digits = digits * 10 + list->value;
        free(list);
        list = next;
    }
    size %= 16;
    unsigned char *block = calloc(size + 1, 1);
    memset(block, 9, size);
    block = reallocarray(block, size + 2, 2);
    memmove(block + 1, block, size + 1);
    void *aligned = NULL;
    int status = posix_memalign(&aligned, 64, size + 1);
    return (Results){{digits, block[size], block[size + 1], status + (uintptr_t)aligned % 64}};
}
