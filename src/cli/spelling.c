#include "cli/spelling.h"

#include <stdbool.h>
#include <string.h>

enum { LONGEST = 100, SHORTEST = 3 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// The fewest insertions, deletions, changes, and swaps of neighbours.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST + 1] = {0};
    for (size_t k = 0; k <= b_length; k++) {
        rows[0][k] = k;
    }
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (size_t k = 1; k <= b_length; k++) {
            row[k] = least(least(row[k - 1], above[k]) + 1, above[k - 1] + (a[i - 1] != b[k - 1]));
            if (i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1]) {
                row[k] = least(row[k], rows[(i + 1) % 3][k - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *name) {
    size_t length = strlen(name);
    if (suggestion->length < SHORTEST || suggestion->length > LONGEST || length > LONGEST) {
        return;
    }
    size_t distance = edit_distance(suggestion->word, suggestion->length, name, length);
    bool is_close = distance <= suggestion->length / 3 ||
                    strncmp(name, suggestion->word, suggestion->length) == 0;
    if (is_close && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}
