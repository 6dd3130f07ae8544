// Splitting a string in place.
#include <string.h>

char *strtok_r(char *text, const char *separators, char **rest) {
    char *start = text ? text : *rest;
    if (!start) {
        return NULL;
    }
    start += strspn(start, separators);
    char *end = start + strcspn(start, separators);
    *rest = end;
    if (*end) {
        *end = 0;
        *rest = end + 1;
    }
    return end == start ? NULL : start;
}

char *strtok(char *text, const char *separators) {
    static char *rest;
    return strtok_r(text, separators, &rest);
}

char *strsep(char **rest, const char *separators) {
    char *start = *rest;
    char *end = start ? strpbrk(start, separators) : NULL;
    if (end) {
        *end++ = 0;
    }
    *rest = end;
    return start;
}
