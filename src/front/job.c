// The parent's side of a job.
#include "front/job.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "front/producer.h"
#include "front/worker.h"

// Pages of the region that the worker does not fill are never touched.
enum { BASE_REGION = 4 << 20, REGION_PER_BYTE = 24, REGION_GROWTH = 8, LOG_SIZE = 256 };
static const size_t LARGEST_REGION = (size_t)4 << 30;

// What the worker printed since it last named a file, starting with that file's index.
typedef struct {
    char text[LOG_SIZE];
    size_t length;
} Log;

static size_t receive(int pipe, void *bytes, size_t size) {
    size_t done = 0;
    while (done < size) {
        ssize_t got = read(pipe, (char *)bytes + done, size - done);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            break;
        }
        done += got > 0 ? (size_t)got : 0;
    }
    return done;
}

static void receive_log(int pipe, Log *log) {
    char chunk[4096];
    for (size_t size = 0; (size = receive(pipe, chunk, sizeof chunk)) > 0;) {
        for (size_t i = 0; i < size; i++) {
            if (chunk[i] == WORKER_BLAME_MARK) {
                log->length = 0;
            } else if (log->length + 1 < sizeof log->text) {
                log->text[log->length++] = chunk[i];
            }
        }
    }
    log->text[log->length] = '\0';
}

static bool report_death(const IrJob *job, const Log *log, int status, Diag *diag) {
    char *said = NULL;
    size_t index = strtoul(log->text, &said, 10);
    const IrSource *source = &job->sources[index < job->source_count ? index : 0];
    Place place = {source->path, 0, 0};
    said += strspn(said, "\n=");
    int length = (int)strcspn(said, "\n");
    int killer = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (killer == SIGKILL) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, place,
                         "reading was killed, probably for lack of memory");
    }
    if (killer == SIGXCPU) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, place,
                         "LLVM does not finish reading the file; it is probably damaged");
    }
    diag_report(diag, ASSIGNER_BAD_INPUT, place, "the file is damaged: LLVM stopped on it%s%.*s",
                length ? ", saying: " : "", length, said);
    note_newer_producer(diag, source);
    return false;
}

static bool collect(IrJob *job, pid_t worker, int log_pipe, int answer_pipe, Diag *diag) {
    Log log = {0};
    receive_log(log_pipe, &log);
    IrAnswer *answer = &job->answer;
    bool is_whole = receive(answer_pipe, answer, sizeof *answer) == sizeof *answer &&
                    answer->used <= job->region_size &&
                    receive(answer_pipe, job->region, answer->used) == answer->used;
    int status = 0;
    while (waitpid(worker, &status, 0) < 0 && errno == EINTR) {
    }
    return is_whole || report_death(job, &log, status, diag);
}

static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

static void close_ends(int first, int second) {
    if (first >= 0) {
        close(first);
    }
    if (second >= 0) {
        close(second);
    }
}

static bool run_worker(IrJob *job, IrTask *task, Diag *diag) {
    int log[2] = {-1, -1};
    int answer[2] = {-1, -1};
    job->answer = (IrAnswer){0};
    pid_t worker = open_pipe(log) && open_pipe(answer) ? fork() : -1;
    int error = errno;
    if (worker == 0) {
        close_ends(log[0], answer[0]);
        job->answer_pipe = answer[1];
        worker_main(job, task, log[1]);
    }
    close_ends(log[1], answer[1]);
    bool ok = worker > 0
                  ? collect(job, worker, log[0], answer[0], diag)
                  : DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                              "cannot start a process to read the program: %s", strerror(error));
    close_ends(log[0], answer[0]);
    return ok;
}

// A large region may be more than the system will promise, and less may well do.
static bool allocate_region(IrJob *job, Arena *arena, size_t wanted, size_t too_small) {
    for (; wanted > too_small; wanted /= 2) {
        job->region = arena_alloc(arena, wanted, 1);
        if (job->region) {
            job->region_size = wanted;
            return true;
        }
    }
    return false;
}

void *ir_run_job(IrJob *job, IrTask *task, Arena *arena, Diag *diag) {
    size_t wanted = BASE_REGION + REGION_PER_BYTE * job_input_size(job);
    job->region_size = BASE_REGION / 2;
    do {
        arena_free(arena);
        wanted = wanted < LARGEST_REGION ? wanted : LARGEST_REGION;
        if (!allocate_region(job, arena, wanted, job->region_size)) {
            diag_report(diag, ASSIGNER_UNSUPPORTED, (Place){job->sources[0].path, 0, 0},
                        "out of memory: the decoded program takes more than %zu MiB",
                        job->region_size >> 20);
            return NULL;
        }
        if (!run_worker(job, task, diag)) {
            return NULL;
        }
        wanted *= REGION_GROWTH;
    } while (job->answer.is_region_full);
    if (!job->answer.result && diag_ok(diag)) {
        *diag = job->answer.diag;
    }
    return job->answer.result;
}
