#include "front/source/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "front/load.h"
#include "support/file.h"

enum { TICK_MILLISECONDS = 50, IDLE_SECONDS = 15, MOST_GIGABYTES = 3, LONGEST_LOG = 1 << 20 };

enum { STATUS_NOT_STARTED = 127 };

typedef enum { WITHIN_LIMITS, OVER_TIME, OVER_MEMORY, STUCK } Verdict;

typedef struct {
    pid_t id;
    int log;
    double seconds; // of processor time
    unsigned idle_ticks;
} Child;

void command_add(Command *command, const char *word) {
    command->failed = command->failed || !word || !VEC_PUSH(&command->words, word);
}

void command_add_all(Command *command, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        command_add(command, words[i]);
    }
}

// After a fork in a host with threads, only system calls are safe.
static _Noreturn void become(const Command *command, const Workspace *workspace, pid_t parent,
                             int output, int log) {
    bool is_ready = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
                    (log = fcntl(log, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)) >= 0 &&
                    dup2(output, STDOUT_FILENO) >= 0 && dup2(log, STDERR_FILENO) >= 0;
    close(STDIN_FILENO);
    is_ready = is_ready && open("/dev/null", O_RDONLY) == STDIN_FILENO;
    for (size_t i = 0; is_ready && i < workspace->descriptors.count; i++) {
        is_ready = fcntl(workspace->descriptors.items[i], F_SETFD, 0) == 0;
    }
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){IR_MAX_FILE_SIZE, IR_MAX_FILE_SIZE});
    if (is_ready) {
        execvp(command->words.items[0], (char *const *)command->words.items);
    }
    _exit(STATUS_NOT_STARTED);
}

static uint64_t resident_bytes(pid_t process) {
    char text[64];
    (void)snprintf(text, sizeof text, "/proc/%ld/statm", (long)process);
    int file = open(text, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return 0;
    }
    ssize_t size = read(file, text, sizeof text - 1);
    close(file);
    text[size > 0 ? size : 0] = '\0';
    return strtoull(text + strcspn(text, " "), NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
}

// Time is the processor's, so that a busy machine refuses nothing that an idle one takes. Memory is
// watched, since a limit on the address space would stop a sanitized build from starting.
static Verdict inspect(Child *child, const Allowance *allowance, bool was_silent) {
    clockid_t clock = 0;
    struct timespec used = {0};
    double before = child->seconds;
    if (clock_getcpuclockid(child->id, &clock) == 0 && clock_gettime(clock, &used) == 0) {
        child->seconds = (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
    }
    child->idle_ticks = child->seconds > before ? 0 : child->idle_ticks + was_silent;
    if (allowance->tool->runs_others) {
        return WITHIN_LIMITS;
    }
    if (allowance->seconds + child->seconds > allowance->most_seconds) {
        return OVER_TIME;
    }
    if (child->idle_ticks > IDLE_SECONDS * 1000 / TICK_MILLISECONDS) {
        return STUCK;
    }
    return resident_bytes(child->id) >> 30 >= MOST_GIGABYTES ? OVER_MEMORY : WITHIN_LIMITS;
}

// Reads the log until the child closes it or oversteps.
static Verdict watch(Child *child, const Allowance *allowance, Text *log) {
    for (;;) {
        char chunk[1 << 14];
        int ready = poll(&(struct pollfd){child->log, POLLIN, 0}, 1, TICK_MILLISECONDS);
        ssize_t size = ready > 0 ? read(child->log, chunk, sizeof chunk) : -1;
        if (size > 0 && log->count < LONGEST_LOG) {
            text_append(log, chunk, (size_t)size);
        }
        Verdict verdict = inspect(child, allowance, ready == 0);
        if (size == 0 || verdict != WITHIN_LIMITS) {
            return verdict;
        }
    }
}

static bool judge(Verdict verdict, int status, const Allowance *allowance, Diag *diag) {
    const Tool *tool = allowance->tool;
    Place place = {allowance->source, 0, 0};
    switch (verdict) {
    case OVER_TIME:
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, place,
                         "compiling takes more than %u s, which is the limit; raise that with "
                         "--max-compile-time",
                         allowance->most_seconds);
    case OVER_MEMORY:
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, place,
                         "compiling takes more than %d GB of memory, which is the limit",
                         MOST_GIGABYTES);
    case STUCK:
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, place,
                         "%s has done nothing for %d s; does the file include a pipe or a device?",
                         tool->name, IDLE_SECONDS);
    default:
        break;
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == STATUS_NOT_STARTED) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE, "cannot run %s; %s", tool->name,
                         tool->advice);
    }
    return status == 0 || (WIFEXITED(status) && WEXITSTATUS(status) <= tool->status_of_errors) ||
           DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, place,
                     "%s stopped abnormally on the file, perhaps for lack of memory", tool->name);
}

static bool run_to_file(Outcome *outcome, const Command *command, const Workspace *workspace,
                        int output, Allowance *allowance, Diag *diag) {
    int log[2] = {-1, -1};
    pid_t parent = getpid();
    Child child = {.id = pipe2(log, O_CLOEXEC) == 0 ? fork() : -1};
    int error = errno;
    if (child.id == 0) {
        become(command, workspace, parent, output, log[1]);
    }
    close(log[1]);
    child.log = log[0];
    if (child.id < 0) {
        close(child.log);
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE, "cannot start %s: %s",
                         allowance->tool->name, strerror(error));
    }
    Verdict verdict = watch(&child, allowance, &outcome->log);
    if (verdict != WITHIN_LIMITS) {
        (void)kill(child.id, SIGKILL);
    }
    close(child.log);
    // A host that ignores SIGCHLD gets no status. Failure then shows as missing output.
    int status = 0;
    while (waitpid(child.id, &status, 0) < 0 && errno == EINTR) {
    }
    allowance->seconds += child.seconds;
    outcome->has_succeeded = status == 0;
    return judge(verdict, status, allowance, diag);
}

bool process_run(Outcome *outcome, Command *command, Workspace *workspace, Allowance *allowance,
                 Diag *diag) {
    WorkFile output;
    outcome_free(outcome);
    if (command->failed || !VEC_PUSH(&command->words, NULL)) {
        return diag_out_of_memory(diag);
    }
    command->words.count--;
    bool ok = workspace_add_file(workspace, &output, NULL, diag) &&
              run_to_file(outcome, command, workspace, output.descriptor, allowance, diag) &&
              file_read(&outcome->output, output.path, IR_MAX_FILE_SIZE, diag);
    outcome->has_succeeded &= outcome->output.count || allowance->tool->writes_files;
    return ok;
}

void outcome_free(Outcome *outcome) {
    text_free(&outcome->output);
    text_free(&outcome->log);
    *outcome = (Outcome){0};
}
