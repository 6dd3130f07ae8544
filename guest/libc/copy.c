// Copies of strings. memcpy, memmove and memset are built into the interpreter.
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "scan.h"

void *memccpy(void *to, const void *from, int last, size_t size) {
    unsigned char *target = to;
    const unsigned char *source = from;
    EACH_OFFSET_BELOW(i, source, size) {
        target[i] = source[i];
        if (source[i] == (unsigned char)last) {
            return target + i + 1;
        }
    }
    return NULL;
}

void *mempcpy(void *to, const void *from, size_t size) {
    return (char *)memcpy(to, from, size) + size;
}

void bzero(void *block, size_t size) {
    memset(block, 0, size);
}

void explicit_bzero(void *block, size_t size) {
    memset(block, 0, size);
}

// Copies at most `most` characters, and ends them with a zero. Returns their number.
static size_t copy_string(char *to, const char *from, size_t most) {
    size_t length = 0;
    EACH_OFFSET(i, from) {
        char character = (char)(opaque(i) < most ? from[i] : 0);
        to[i] = character;
        if (!character) {
            break;
        }
        length = i + 1;
    }
    return length;
}

char *stpcpy(char *to, const char *from) {
    return to + copy_string(to, from, SIZE_MAX);
}

char *strcpy(char *to, const char *from) {
    copy_string(to, from, SIZE_MAX);
    return to;
}

char *stpncpy(char *to, const char *from, size_t size) {
    size_t length = 0;
    char character = 1;
    EACH_OFFSET_BELOW(i, to, size) {
        character = (char)(character ? from[i] : 0);
        to[i] = character;
        length += character != 0;
    }
    return to + length;
}

char *strncpy(char *to, const char *from, size_t size) {
    stpncpy(to, from, size);
    return to;
}

char *strncat(char *to, const char *from, size_t most) {
    copy_string(to + strlen(to), from, most);
    return to;
}

char *strcat(char *to, const char *from) {
    return strncat(to, from, SIZE_MAX);
}

char *strndup(const char *text, size_t most) {
    char *copy = malloc(strnlen(text, most) + 1);
    if (copy) {
        copy_string(copy, text, most);
    }
    return copy;
}

char *strdup(const char *text) {
    return strndup(text, SIZE_MAX);
}

size_t strxfrm(char *to, const char *from, size_t size) {
    if (size) {
        copy_string(to, from, size - 1);
    }
    return strlen(from);
}
