// What the interpreter answers, and the guest library for the host cannot.
#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/messages.h"
#include "runner/program.h"

static const NativeCall *running;
static bool hints_run_in_place;

void services_start(const NativeCall *call, bool runs_hints_in_place) {
    running = call;
    hints_run_in_place = runs_hints_in_place;
}

static _Noreturn void give_up_hint(const char *reason) {
    Diag error = {0};
    diag_report(&error, ASSIGNER_UNSUPPORTED, NOWHERE,
                "cannot run a hint in a process of its own: %s; try --hints-in-place", reason);
    _exit(finish(&error));
}

static void await_hint(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) {
            give_up_hint(strerror(errno));
        }
    }
    if (WIFSIGNALED(status)) {
        give_up_hint(strsignal(WTERMSIG(status)));
    }
    if (status) {
        _exit(WEXITSTATUS(status)); // it has said why
    }
}

// A hint works on a copy of the memory, of which only its output is kept.
void __assigner_native_hint(void (*function)(const void *, void *), const void *input, void *output,
                            size_t size) {
    if (hints_run_in_place) {
        function(input, output);
        return;
    }
    (void)signal(SIGCHLD, SIG_DFL);
    void *kept = mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = kept == MAP_FAILED ? -1 : fork();
    if (child < 0) {
        give_up_hint(strerror(errno));
    }
    if (child == 0) {
        (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
        hints_run_in_place = true;
        function(input, output);
        memcpy(kept, output, size);
        _exit(0);
    }
    await_hint(child);
    memcpy(output, kept, size);
    (void)munmap(kept, size + 1);
}

// All streams are one, and Rust names none.
size_t __assigner_native_fwrite(const void *bytes, size_t size, size_t count, FILE *stream) {
    (void)stream;
    return fwrite(bytes, size, count, stderr);
}

void __assigner_print_by_call(void (*print)(const void *), const void *arguments) {
    print(arguments);
}

// Exact for the inputs, as adapters need it to be.
size_t __assigner_extent(const void *pointer) {
    for (size_t i = 0; running && i < running->slots.count; i++) {
        uintptr_t offset = (uintptr_t)pointer - (uintptr_t)running->slots.items[i];
        if (offset <= running->sizes.items[i]) {
            return running->sizes.items[i] - offset;
        }
    }
    return PTRDIFF_MAX;
}

uint64_t __assigner_input_length(uint64_t parameter) {
    return running->inputs.arguments.items[parameter].count;
}
