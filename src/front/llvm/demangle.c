#include "front/llvm/demangle.h"

#include <ctype.h>

#include "front/llvm/values.h"
#include "support/vec.h"

// LLVM's demanglers know all that its compilers write, which the C++ library's does not. They have
// no C interface, so these mirror llvm/Demangle/Demangle.h. Each result is from malloc, or NULL.
typedef struct {
    void *root;
    void *context;
} Demangler;

typedef struct {
    size_t length;
    const char *start;
} StringView;

void demangler_open(Demangler *demangler) __asm__("_ZN4llvm23ItaniumPartialDemanglerC1Ev");
void demangler_close(Demangler *demangler) __asm__("_ZN4llvm23ItaniumPartialDemanglerD1Ev");
bool demangler_rejects(Demangler *demangler, const char *symbol) __asm__(
    "_ZN4llvm23ItaniumPartialDemangler15partialDemangleEPKc");
char *demangler_function_name(const Demangler *demangler, char *buffer, size_t *size) __asm__(
    "_ZNK4llvm23ItaniumPartialDemangler15getFunctionNameEPcPm");
char *
demangler_whole(const Demangler *demangler, char *buffer,
                size_t *size) __asm__("_ZNK4llvm23ItaniumPartialDemangler14finishDemangleEPcPm");
char *rust_demangle(StringView symbol) __asm__(
    "_ZN4llvm12rustDemangleESt17basic_string_viewIcSt11char_traitsIcEE");

static void cut_abi_tags(char *name) {
    for (char *tag = NULL; (tag = strstr(name, "[abi:"));) {
        const char *rest = tag + strcspn(tag, "]");
        rest += *rest == ']';
        memmove(tag, rest, strlen(rest) + 1);
    }
}

static char *cpp_name(const char *symbol) {
    Demangler demangler;
    char *name = NULL;
    demangler_open(&demangler);
    if (!demangler_rejects(&demangler, symbol)) {
        name = demangler_function_name(&demangler, NULL, NULL);
        name = name ? name : demangler_whole(&demangler, NULL, NULL); // a thunk, for one
    }
    demangler_close(&demangler);
    if (name) {
        cut_abi_tags(name);
    }
    return name;
}

// Takes an escape such as $LT$ or $u20$, and gives what follows it; or NULL if none starts here.
static const char *append_escape(Text *name, const char *at) {
    static const char *const ESCAPES[] = {"@$SP$", "*$BP$", "&$RF$", "<$LT$",
                                          ">$GT$", "($LP$", ")$RP$", ",$C$"};
    for (size_t i = 0; i < COUNT_OF(ESCAPES); i++) {
        if (has_prefix(at, ESCAPES[i] + 1)) {
            text_append(name, ESCAPES[i], 1);
            return at + strlen(ESCAPES[i] + 1);
        }
    }
    char *end = NULL;
    unsigned long code = has_prefix(at, "$u") ? strtoul(at + 2, &end, 16) : 0;
    if (code < ' ' || code > 0x10ffff || *end != '$') {
        return NULL;
    }
    // As UTF-8.
    static const unsigned char LEADS[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (code > 0x7f) + (code > 0x7ff) + (code > 0xffff);
    text_printf(name, "%c", (int)(LEADS[more] | code >> 6 * more));
    while (more--) {
        text_printf(name, "%c", (int)(0x80 | (code >> 6 * more & 0x3f)));
    }
    return end + 1;
}

static void append_rust_part(Text *name, const char *at, const char *end) {
    for (at += has_prefix(at, "_$"); at < end;) {
        const char *next = append_escape(name, at);
        bool is_scope = !next && has_prefix(at, "..");
        if (!next) {
            text_append(name, is_scope ? "::" : at, is_scope ? 2 : 1);
        }
        at = next ? next : at + 1 + is_scope;
    }
}

// Rust's older scheme is a nested name of C++'s, with escapes, whose last part is a hash.
static const char *legacy_rust_name(Loader *loader, const char *symbol) {
    enum { HASH_DIGITS = 16 };
    Text name = {0};
    const char *kept = NULL;
    for (const char *at = symbol + strlen("_ZN"); !kept && isdigit((unsigned char)*at);) {
        char *part = NULL;
        size_t length = strtoul(at, &part, 10);
        if (strnlen(part, length) < length) {
            break;
        }
        at = part + length;
        if (name.count && length == 1 + HASH_DIGITS && *part == 'h' && *at == 'E' &&
            strspn(part + 1, "0123456789abcdef") == HASH_DIGITS && strchr(".", at[1])) {
            kept = keep_text(loader, name.items, name.count);
        }
        text_append(&name, "::", name.count ? 2 : 0);
        append_rust_part(&name, part, at);
    }
    loader_require(loader, !name.failed);
    text_free(&name);
    return kept;
}

const char *demangle(Loader *loader, const char *symbol) {
    if (!has_prefix(symbol, "_Z") && !has_prefix(symbol, "_R")) {
        return symbol;
    }
    const char *kept = has_prefix(symbol, "_ZN") ? legacy_rust_name(loader, symbol) : NULL;
    if (kept) {
        return kept;
    }
    // What follows a dot tells copies apart.
    size_t length = strcspn(symbol, ".");
    char *stem = strndup(symbol, length);
    loader_require(loader, stem != NULL);
    char *name = symbol[1] == 'R' ? rust_demangle((StringView){length, stem}) : cpp_name(stem);
    kept = name ? keep_text(loader, name, strlen(name)) : symbol;
    free(name);
    free(stem);
    return kept;
}
