#include "front/llvm/demangle.h"

#include <ctype.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "front/llvm/values.h"
#include "support/utf8.h"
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
    if (code < ' ' || !unicode_is_scalar(code) || *end != '$') {
        return NULL;
    }
    char bytes[UTF8_MOST_BYTES];
    text_append(name, bytes, utf8_encode(bytes, (uint32_t)code));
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
static bool append_legacy_rust(Text *name, const char *symbol) {
    enum { HASH_DIGITS = 16 };
    size_t start = name->count;
    for (const char *at = has_prefix(symbol, "_ZN") ? symbol + strlen("_ZN") : "";
         isdigit((unsigned char)*at);) {
        char *part = NULL;
        size_t length = strtoul(at, &part, 10);
        if (strnlen(part, length) < length) {
            break;
        }
        at = part + length;
        if (name->count > start && length == 1 + HASH_DIGITS && *part == 'h' && *at == 'E' &&
            strspn(part + 1, "0123456789abcdef") == HASH_DIGITS && strchr(".", at[1])) {
            return true;
        }
        text_append(name, "::", name->count > start ? 2 : 0);
        append_rust_part(name, part, at);
    }
    name->count = start;
    return false;
}

static bool is_mangled(const char *symbol) {
    return has_prefix(symbol, "_Z") || has_prefix(symbol, "_R");
}

// A symbol may refer back to its own parts, so that each few bytes double its name.
static bool may_be_vast(const char *symbol) {
    enum { LONGEST_HARMLESS = 64 };
    return is_mangled(symbol) && strnlen(symbol, LONGEST_HARMLESS + 1) > LONGEST_HARMLESS;
}

// From malloc, or NULL. What follows a dot tells copies apart.
static char *name_by_llvm(const char *symbol) {
    size_t length = strcspn(symbol, ".");
    char *stem = strndup(symbol, length);
    char *name = NULL;
    if (stem) {
        name = symbol[1] == 'R' ? rust_demangle((StringView){length, stem}) : cpp_name(stem);
    }
    free(stem);
    return name;
}

static bool append_by_llvm(const Loader *loader, Text *name, const char *symbol) {
    bool is_safe = is_mangled(symbol) && !(loader->has_vast_name && may_be_vast(symbol));
    char *found = is_safe ? name_by_llvm(symbol) : NULL;
    bool is_found = found != NULL;
    text_append(name, found, is_found ? strlen(found) : 0);
    free(found);
    return is_found;
}

bool demangle_append(Loader *loader, Text *name, const char *symbol) {
    bool is_done = append_legacy_rust(name, symbol) || append_by_llvm(loader, name, symbol);
    loader_require(loader, !name->failed);
    return is_done;
}

const char *demangle(Loader *loader, const char *symbol) {
    Text name = {0};
    const char *kept = is_mangled(symbol) && demangle_append(loader, &name, symbol)
                           ? keep_text(loader, name.items, name.count)
                           : symbol;
    text_free(&name);
    return kept;
}

static bool needs_rehearsal(LLVMValueRef function) {
    Text name = {0};
    bool needs =
        may_be_vast(value_name(function)) && !append_legacy_rust(&name, value_name(function));
    text_free(&name);
    return needs;
}

// A sound module takes a few milliseconds, and its names a few times the length of its symbols.
static _Noreturn void rehearse(LLVMValueRef first) {
    enum { MOST_MICROSECONDS = 300000, MOST_GROWTH = 1000 };
    sigset_t timer;
    (void)sigemptyset(&timer);
    (void)sigaddset(&timer, SIGPROF);
    (void)sigprocmask(SIG_UNBLOCK, &timer, NULL);
    (void)signal(SIGPROF, SIG_DFL);
    (void)setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_usec = MOST_MICROSECONDS}, NULL);
    for (LLVMValueRef function = first; function; function = LLVMGetNextFunction(function)) {
        char *name = needs_rehearsal(function) ? name_by_llvm(value_name(function)) : NULL;
        if (name && strlen(name) > MOST_GROWTH * strlen(value_name(function))) {
            _exit(EXIT_FAILURE);
        }
        free(name);
    }
    _exit(EXIT_SUCCESS);
}

void demangle_rehearse(Loader *loader, LLVMModuleRef module) {
    LLVMValueRef first = LLVMGetFirstFunction(module);
    while (first && !needs_rehearsal(first)) {
        first = LLVMGetNextFunction(first);
    }
    if (!first || loader->has_vast_name) {
        return;
    }
    (void)signal(SIGCHLD, SIG_DFL);
    pid_t child = fork();
    if (child == 0) {
        rehearse(first);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    loader->has_vast_name = status != 0;
}
