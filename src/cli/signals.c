#include "cli/signals.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <semaphore.h>
#include <string.h>
#include <unistd.h>

static const int ENDING[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};

enum { ENDING_COUNT = sizeof ENDING / sizeof *ENDING, WAKE_UP = SIGURG };

#define HALT SIGRTMIN

// Steps back over the digits before `end`, and gives their value.
static const char *number_before(const char *start, const char *end, unsigned long *value) {
    *value = 0;
    for (unsigned long weight = 1; end > start && end[-1] >= '0' && end[-1] <= '9'; weight *= 10) {
        *value += weight * (unsigned long)(*--end - '0');
    }
    return end;
}

// NAME.PID-N.tmp, for this process.
static bool is_our_temporary(const char *path) {
    const char *end = strrchr(path, '.');
    unsigned long number = 0;
    if (!end || strcmp(end, ".tmp") != 0) {
        return false;
    }
    end = number_before(path, end, &number);
    if (end == path || *--end != '-') {
        return false;
    }
    end = number_before(path, end, &number);
    return end > path && end[-1] == '.' && number == (unsigned long)getpid();
}

// Where a file system has no nameless files, ours have names while they are written. The kernel
// lists those that are open, so the handler needs no state; it calls nothing that allocates.
static void remove_temporaries(void) {
    struct dirent64 entries[4];
    int folder = open("/proc/self/fd", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (ssize_t size = 0;
         folder >= 0 && (size = getdents64(folder, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const struct dirent64 *entry = (const void *)((const char *)entries + at);
            char path[PATH_MAX] = "";
            if (readlinkat(folder, entry->d_name, path, sizeof path - 1) > 0 &&
                is_our_temporary(path)) {
                (void)unlink(path);
            }
            at += entry->d_reclen;
        }
    }
}

static void end_by(int number) {
    remove_temporaries();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static bool has_handler(int number, void (*handler)(int)) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == handler;
}

// What the caller has us ignore, as nohup does, stays ignored.
void signals_install(void) {
    struct sigaction action = {.sa_handler = end_by};
    (void)sigfillset(&action.sa_mask);
    for (size_t i = 0; i < ENDING_COUNT; i++) {
        if (has_handler(ENDING[i], SIG_DFL)) {
            (void)sigaction(ENDING[i], &action, NULL);
        }
    }
    // A closed pipe or a file size limit should be an error that cleans up, not a sudden death.
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

int signals_start_deaf_thread(pthread_t *thread, void *(*work)(void *), void *context) {
    sigset_t all;
    sigset_t usual;
    (void)sigfillset(&all);
    (void)pthread_sigmask(SIG_BLOCK, &all, &usual);
    int error = pthread_create(thread, NULL, work, context);
    (void)pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return error;
}

static void halt(int number, siginfo_t *info, void *context) {
    (void)number;
    (void)context;
    if (info->si_code == SI_QUEUE && info->si_pid == getpid()) {
        (void)sem_post(info->si_value.sival_ptr);
        for (;;) {
            (void)pause();
        }
    }
}

// The library holds signals back while it moves files into place. So a writer halts just after
// that, or at once if it is still writing, or waiting for its turn.
static void halt_writers(const SignalGate *gate) {
    struct sigaction action = {.sa_sigaction = halt, .sa_flags = SA_SIGINFO};
    sem_t halted;
    (void)sigfillset(&action.sa_mask);
    (void)sigaction(HALT, &action, NULL);
    (void)sem_init(&halted, 0, 0);
    for (const GateWriter *writer = gate->writers; writer; writer = writer->next) {
        if (pthread_sigqueue(writer->thread, HALT, (union sigval){.sival_ptr = &halted}) == 0) {
            (void)TEMP_FAILURE_RETRY(sem_wait(&halted));
        }
    }
}

static void *keep_gate(void *context) {
    SignalGate *gate = context;
    for (bool is_over = false; !is_over;) {
        int number = WAKE_UP;
        (void)sigwait(&gate->awaited, &number);
        (void)pthread_mutex_lock(&gate->lock);
        is_over = gate->is_over;
        if (number != WAKE_UP) {
            halt_writers(gate);
            (void)pthread_sigmask(SIG_UNBLOCK, &gate->awaited, NULL);
            (void)raise(number);
            // Only the first process of a container outlives that.
            _exit(128 + number);
        }
        (void)pthread_mutex_unlock(&gate->lock);
    }
    return NULL;
}

void gate_open(SignalGate *gate) {
    *gate = (SignalGate){.lock = PTHREAD_MUTEX_INITIALIZER};
    sigset_t halting;
    (void)sigemptyset(&halting);
    (void)sigaddset(&halting, HALT);
    (void)pthread_sigmask(SIG_UNBLOCK, &halting, &gate->usual_mask);
    (void)sigemptyset(&gate->awaited);
    (void)sigaddset(&gate->awaited, WAKE_UP);
    for (size_t i = 0; i < ENDING_COUNT; i++) {
        if (has_handler(ENDING[i], end_by) && !sigismember(&gate->usual_mask, ENDING[i])) {
            (void)sigaddset(&gate->awaited, ENDING[i]);
        }
    }
    gate->has_keeper = signals_start_deaf_thread(&gate->keeper, keep_gate, gate) == 0;
    if (gate->has_keeper) {
        (void)pthread_sigmask(SIG_BLOCK, &gate->awaited, NULL);
    }
}

void gate_close(SignalGate *gate) {
    (void)pthread_mutex_lock(&gate->lock);
    gate->is_over = true;
    if (gate->has_keeper) {
        (void)pthread_kill(gate->keeper, WAKE_UP);
    }
    (void)pthread_mutex_unlock(&gate->lock);
    if (gate->has_keeper) {
        (void)pthread_join(gate->keeper, NULL);
    }
    (void)pthread_sigmask(SIG_SETMASK, &gate->usual_mask, NULL);
}

void gate_enter(SignalGate *gate, GateWriter *writer) {
    (void)pthread_mutex_lock(&gate->lock);
    *writer = (GateWriter){pthread_self(), gate->writers};
    gate->writers = writer;
    (void)pthread_mutex_unlock(&gate->lock);
}

void gate_leave(SignalGate *gate, GateWriter *writer) {
    (void)pthread_mutex_lock(&gate->lock);
    GateWriter **link = &gate->writers;
    while (*link != writer) {
        link = &(*link)->next;
    }
    *link = writer->next;
    (void)pthread_mutex_unlock(&gate->lock);
}
