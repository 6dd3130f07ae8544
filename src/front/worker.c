#include "front/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "support/vec.h"

// Far above what a sound file needs; a damaged one can ask LLVM for any amount of either.
enum { BASE_SECONDS = 15, BYTES_PER_SECOND = 1 << 16, MEMORY_PER_BYTE = 1024 };
static const rlim_t BASE_MEMORY = (rlim_t)2 << 30;

enum { ANSWER_PIPE = STDERR_FILENO + 1 };

size_t job_input_size(const IrJob *job) {
    size_t size = 0;
    for (size_t i = 0; i < job->source_count; i++) {
        size += job->sources[i].size;
    }
    return size;
}

static void send_all(int pipe, const void *bytes, size_t size) {
    const char *at = bytes;
    while (size) {
        ssize_t sent = write(pipe, at, size);
        if (sent < 0 && errno != EINTR) {
            _exit(EXIT_FAILURE);
        }
        at += sent > 0 ? sent : 0;
        size -= sent > 0 ? (size_t)sent : 0;
    }
}

static void blame(size_t source) {
    (void)dprintf(STDERR_FILENO, "%c%zu\n", WORKER_BLAME_MARK, source);
}

__attribute__((noreturn)) static void finish(IrJob *job) {
    // The parent reads the log to its end before it reads the answer.
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    if (!job->answer.result) {
        job->answer.used = 0;
    }
    send_all(job->answer_pipe, &job->answer, sizeof job->answer);
    send_all(job->answer_pipe, job->region, job->answer.used);
    _exit(EXIT_SUCCESS);
}

static void lower_limit(int resource, rlim_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && value < limit.rlim_cur) {
        limit.rlim_cur = value;
        (void)setrlimit(resource, &limit);
    }
}

// 0 if unknown.
static rlim_t mapped_bytes(void) {
    char pages[32] = {0};
    int file = open("/proc/self/statm", O_RDONLY);
    if (file < 0) {
        return 0;
    }
    bool is_read = read(file, pages, sizeof pages - 1) > 0;
    close(file);
    return is_read ? strtoul(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) : 0;
}

static void confine(const IrJob *job) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGXCPU};
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        (void)signal(fatal[i], SIG_DFL);
    }
    size_t size = job_input_size(job);
    bool optimizes = false;
    for (size_t i = 0; i < job->source_count; i++) {
        optimizes = optimizes || job->sources[i].optimization;
    }
    (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
    lower_limit(RLIMIT_CORE, 0);
    if (!optimizes) {
        lower_limit(RLIMIT_CPU, BASE_SECONDS + size / BYTES_PER_SECOND);
    }
    rlim_t mapped = mapped_bytes();
    if (mapped) {
        lower_limit(RLIMIT_AS, mapped + BASE_MEMORY + (rlim_t)size * MEMORY_PER_BYTE);
    }
}

_Noreturn void worker_main(IrJob *job, IrTask *task, int log_pipe) {
    // A host that closed its standard streams got pipes with their numbers.
    if (job->answer_pipe <= STDERR_FILENO) {
        int moved = fcntl(job->answer_pipe, F_DUPFD, STDERR_FILENO + 1);
        close(job->answer_pipe);
        job->answer_pipe = moved;
    }
    if (dup2(log_pipe, STDOUT_FILENO) < 0 || dup2(log_pipe, STDERR_FILENO) < 0) {
        _exit(EXIT_FAILURE);
    }
    // Nothing else stays open: holding the pipes of another thread's worker would keep that thread
    // waiting for this one, which may be waiting for it.
    if (dup2(job->answer_pipe, ANSWER_PIPE) < 0) {
        _exit(EXIT_FAILURE);
    }
    job->answer_pipe = ANSWER_PIPE;
    closefrom(ANSWER_PIPE + 1);
    confine(job);
    job->blame = blame;
    job->finish = finish;
    task(job);
    finish(job);
}
