#include "cli/signals.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

static const int ENDING[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};

enum { ENDING_COUNT = sizeof ENDING / sizeof *ENDING, WAKE_UP = SIGURG };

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

static void *keep_gate(void *context) {
    SignalGate *gate = context;
    for (bool is_over = false; !is_over;) {
        int number = WAKE_UP;
        (void)sigwait(&gate->awaited, &number);
        (void)pthread_mutex_lock(&gate->lock);
        is_over = gate->is_over;
        gate->is_shut = number != WAKE_UP;
        while (gate->is_shut && gate->writers) {
            (void)pthread_cond_wait(&gate->emptied, &gate->lock);
        }
        if (gate->is_shut) {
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
    *gate = (SignalGate){.lock = PTHREAD_MUTEX_INITIALIZER, .emptied = PTHREAD_COND_INITIALIZER};
    (void)pthread_sigmask(SIG_BLOCK, NULL, &gate->usual_mask);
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

void gate_enter(SignalGate *gate) {
    (void)pthread_mutex_lock(&gate->lock);
    while (gate->is_shut) {
        (void)pthread_cond_wait(&gate->emptied, &gate->lock);
    }
    gate->writers++;
    (void)pthread_mutex_unlock(&gate->lock);
}

void gate_leave(SignalGate *gate) {
    (void)pthread_mutex_lock(&gate->lock);
    if (--gate->writers == 0) {
        (void)pthread_cond_broadcast(&gate->emptied);
    }
    (void)pthread_mutex_unlock(&gate->lock);
}
