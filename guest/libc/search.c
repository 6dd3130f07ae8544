// Searches in bytes and strings.
#include <stdbool.h>
#include <string.h>
#include <wchar.h>

#include "scan.h"

size_t strnlen(const char *text, size_t most) {
    size_t length = 0;
    EACH_OFFSET_BELOW(i, text, most) {
        if (!text[i]) {
            break;
        }
        length = i + 1;
    }
    return length;
}

size_t strlen(const char *text) {
    return strnlen(text, SIZE_MAX);
}

// The optimiser turns loops into calls of this.
size_t wcslen(const wchar_t *text) {
    size_t length = 0;
    EACH_OFFSET(i, text) {
        if (!text[i]) {
            break;
        }
        length = i + 1;
    }
    return length;
}

void *memchr(const void *block, int byte, size_t size) {
    unsigned char *bytes = (unsigned char *)block;
    EACH_OFFSET_BELOW(i, bytes, size) {
        if (bytes[i] == (unsigned char)byte) {
            return bytes + i;
        }
    }
    return NULL;
}

void *memrchr(const void *block, int byte, size_t size) {
    unsigned char *bytes = (unsigned char *)block;
    if (__assigner_is_pooled()) {
        while (size--) {
            if (bytes[size] == (unsigned char)byte) {
                return bytes + size;
            }
        }
        return NULL;
    }
    unsigned char *found = NULL;
    EACH_OFFSET_BELOW(i, bytes, size) {
        found = bytes[i] == (unsigned char)byte ? bytes + i : found;
    }
    return found;
}

char *strchr(const char *text, int character) {
    EACH_OFFSET(i, text) {
        if (text[i] == (char)character) {
            return (char *)text + i;
        }
        if (!text[i]) {
            break;
        }
    }
    return NULL;
}

char *strrchr(const char *text, int character) {
    const char *found = NULL;
    EACH_OFFSET(i, text) {
        found = text[i] == (char)character ? text + i : found;
        if (!text[i]) {
            break;
        }
    }
    return (char *)found;
}

static size_t span(const char *text, const char *set, bool of_members) {
    size_t length = 0;
    EACH_OFFSET(i, text) {
        if (!text[i] || (strchr(set, text[i]) != NULL) != of_members) {
            break;
        }
        length = i + 1;
    }
    return length;
}

size_t strspn(const char *text, const char *accepted) {
    return span(text, accepted, true);
}

size_t strcspn(const char *text, const char *rejected) {
    return span(text, rejected, false);
}

char *strpbrk(const char *text, const char *set) {
    EACH_OFFSET(i, text) {
        if (!text[i]) {
            break;
        }
        if (strchr(set, text[i])) {
            return (char *)text + i;
        }
    }
    return NULL;
}

static bool starts_with(const char *text, const char *prefix) {
    EACH_OFFSET(i, prefix) {
        if (!prefix[i]) {
            break;
        }
        if (text[i] != prefix[i]) {
            return false;
        }
    }
    return true;
}

// Trying each place in turn keeps every address a constant, which a cleverer search would not.
char *strstr(const char *text, const char *wanted) {
    EACH_OFFSET(i, text) {
        if (starts_with(text + i, wanted)) {
            return (char *)text + i;
        }
        if (!text[i]) {
            break;
        }
    }
    return NULL;
}

void *memmem(const void *block, size_t size, const void *wanted, size_t wanted_size) {
    char *bytes = (char *)block;
    EACH_OFFSET_BELOW(i, bytes, wanted_size <= size ? size - wanted_size + 1 : 0) {
        if (memcmp(bytes + i, wanted, wanted_size) == 0) {
            return bytes + i;
        }
    }
    return NULL;
}
