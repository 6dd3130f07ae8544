// Comparisons of bytes and strings. As in glibc, they return the first difference of two bytes.
#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

#include "scan.h"

typedef struct {
    uint64_t left;
    uint64_t right;
} Words;

static Words keep_if_different(Words kept, Words next) {
    return kept.left != kept.right ? kept : next;
}

static uint64_t word_at(const unsigned char *bytes) {
    uint64_t word = 0;
    __builtin_memcpy(&word, bytes, sizeof word);
    return word;
}

// All `size` bytes may be read, so no exit depends on them, and one test serves eight.
static Words first_different_words(const unsigned char *a, const unsigned char *b, size_t size) {
    Words words = {0, 0};
    size_t last = __assigner_extent(a);
    for (size_t i = 0; i <= last && opaque(i + 8) <= size; i += 8) {
        words = keep_if_different(words, (Words){word_at(a + i), word_at(b + i)});
    }
    size_t whole = size - size % 8;
    EACH_OFFSET_BELOW(i, a, size % 8) {
        words = keep_if_different(words, (Words){a[whole + i], b[whole + i]});
    }
    return words;
}

static int first_difference(const unsigned char *a, const unsigned char *b, size_t size) {
    for (size_t i = 0; i != size; i++) {
        if (a[i] != b[i]) {
            return a[i] - b[i];
        }
    }
    return 0;
}

int memcmp(const void *a, const void *b, size_t size) {
    if (__assigner_is_pooled()) {
        return first_difference(a, b, size);
    }
    Words words = first_different_words(a, b, size);
    Words bytes = {0, 0};
    for (unsigned shift = 0; shift < 64; shift += 8) {
        bytes = keep_if_different(
            bytes, (Words){(uint8_t)(words.left >> shift), (uint8_t)(words.right >> shift)});
    }
    return (int)bytes.left - (int)bytes.right;
}

int bcmp(const void *a, const void *b, size_t size) {
    if (__assigner_is_pooled()) {
        return first_difference(a, b, size) != 0;
    }
    Words words = first_different_words(a, b, size);
    return words.left != words.right;
}

static int compare_strings(const char *a, const char *b, size_t most, bool ignores_case) {
    int left = 0;
    int right = 0;
    EACH_OFFSET_BELOW(i, a, most) {
        left = ignores_case ? tolower((unsigned char)a[i]) : (unsigned char)a[i];
        right = ignores_case ? tolower((unsigned char)b[i]) : (unsigned char)b[i];
        if (left != right || !right) {
            break;
        }
    }
    return left - right;
}

int strcmp(const char *a, const char *b) {
    return compare_strings(a, b, SIZE_MAX, false);
}

int strncmp(const char *a, const char *b, size_t most) {
    return compare_strings(a, b, most, false);
}

int strcasecmp(const char *a, const char *b) {
    return compare_strings(a, b, SIZE_MAX, true);
}

int strncasecmp(const char *a, const char *b, size_t most) {
    return compare_strings(a, b, most, true);
}

// The locale is always "C".
int strcoll(const char *a, const char *b) {
    return strcmp(a, b);
}
