// Ends the run as a circuit's ends: with the cause at its place, and status 1.
#include <assert.h>
#include <signal.h>
#include <unistd.h>

#include "cli/messages.h"
#include "ir/causes.h"
#include "runner/program.h"

enum { LONGEST_QUOTE = 200 };

const Place *__assigner_native_site;

// From the linker and the start-up code: the executable's constants lie between them.
extern const char __executable_start[];
extern const char __data_start[];

// std::set_terminate, if the program is C++.
__attribute__((weak)) void _ZSt13set_terminatePFvvE(void (*handler)(void));

static _Noreturn void fail_at(Place place, const char *cause) {
    Diag error = {0};
    diag_report(&error, ASSIGNER_FAILED, place, "%s", cause);
    _exit(finish(&error));
}

void __assigner_fail(const char *cause) {
    fail_at(__assigner_native_site ? *__assigner_native_site : NOWHERE, cause);
}

// Only a constant is quoted. Anything else could be private.
static _Noreturn void fail_quoting(const char *cause, const char *text, size_t length) {
    char message[2 * LONGEST_QUOTE];
    bool is_constant = length && (uintptr_t)text >= (uintptr_t)__executable_start &&
                       (uintptr_t)text < (uintptr_t)__data_start;
    (void)snprintf(message, sizeof message, "%s%s%.*s", cause, is_constant ? ": " : "",
                   (int)(length < LONGEST_QUOTE ? length : LONGEST_QUOTE), is_constant ? text : "");
    __assigner_fail(message);
}

void __assert_fail(const char *assertion, const char *file, unsigned line, const char *function) {
    (void)file, (void)line, (void)function;
    fail_quoting(CAUSE_ASSERTION, assertion, LONGEST_QUOTE);
}

void __assigner_native_panic(const char *message, size_t length) {
    fail_quoting(CAUSE_PANIC, message, length);
}

void __assigner_native_require(int holds, const char *cause) {
    if (!holds) {
        __assigner_fail(cause);
    }
}

void __assigner_native_check_offset(int64_t index, uint64_t size) {
    enum { MOST_BITS = 60 };
    int size_bits = 64 - __builtin_clzll(size | 1);
    int64_t limit = size_bits < MOST_BITS ? (int64_t)1 << (MOST_BITS - size_bits) : INT64_MAX;
    __assigner_native_require(index >= -limit && index < limit, CAUSE_OFFSET);
}

void __assigner_native_abort(void) {
    __assigner_fail(CAUSE_ABORT);
}

void __assigner_native_exit(void) {
    __assigner_fail(CAUSE_EXIT);
}

static void on_terminate(void) {
    __assigner_fail(CAUSE_THROW);
}

// The program has raised it itself, so little else is under way. A second signal ends the process.
static void on_signal(int number) {
    // NOLINTBEGIN(bugprone-signal-handler,cert-sig30-c,cert-msc54-cpp)
    fail_at(NOWHERE, number == SIGABRT ? CAUSE_ABORT
                                       : "the program reaches memory that is not its own; "
                                         "-fsanitize=address or a debugger will say where");
    // NOLINTEND(bugprone-signal-handler,cert-sig30-c,cert-msc54-cpp)
}

void failures_catch(void) {
    enum { STACK_SIZE = 1 << 18 };
    static const int SIGNALS[] = {SIGABRT, SIGBUS, SIGSEGV};
    static char stack[STACK_SIZE];
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE)) {
        (void)sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    }
    struct sigaction ours = {.sa_handler = on_signal, .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND)};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct sigaction theirs; // a sanitizer's says more
        if (sigaction(SIGNALS[i], NULL, &theirs) == 0 && theirs.sa_handler == SIG_DFL) {
            (void)sigaction(SIGNALS[i], &ours, NULL);
        }
    }
    if (_ZSt13set_terminatePFvvE) {
        _ZSt13set_terminatePFvvE(on_terminate);
    }
}
