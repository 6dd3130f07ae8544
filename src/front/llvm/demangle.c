#include "front/llvm/demangle.h"

#include "front/llvm/values.h"

char *itanium_demangle(const char *symbol, char *buffer, size_t *size,
                       int *status) __asm__("__cxa_demangle");

static void cut_parameters(char *name) {
    char *close = strrchr(name, ')');
    size_t depth = 0;
    for (char *at = close; at && at > name; at--) {
        depth += *at == ')';
        if (*at == '(' && --depth == 0) {
            *at = '\0';
            return;
        }
    }
}

static void cut_abi_tags(char *name) {
    for (char *tag = NULL; (tag = strstr(name, "[abi:"));) {
        const char *rest = tag + strcspn(tag, "]");
        rest += *rest == ']';
        memmove(tag, rest, strlen(rest) + 1);
    }
}

// A template's name starts with its result type.
static const char *skip_result(const char *name) {
    const char *start = name;
    int depth = 0;
    for (const char *at = name; *at && (depth || !has_prefix(at, "operator")); at++) {
        depth += (*at == '<' || *at == '(') - (*at == '>' || *at == ')');
        if (*at == ' ' && !depth) {
            start = at + 1;
        }
    }
    return start;
}

const char *demangle(Loader *loader, const char *symbol) {
    int status = 0;
    char *whole = has_prefix(symbol, "_Z") ? itanium_demangle(symbol, NULL, NULL, &status) : NULL;
    if (!whole) {
        return symbol;
    }
    cut_parameters(whole);
    cut_abi_tags(whole);
    const char *name = skip_result(whole);
    name = keep_text(loader, name, strlen(name));
    free(whole);
    return name;
}
