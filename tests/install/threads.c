// Threads that share one plan, for ThreadSanitizer. Each request must give on any thread what it
// gives alone.
//
//     threads PLAN [race]
//
// The plan is one of tests/plan/version1. With `race` the threads break the rules by sharing an
// error, which only the library writes: the sanitizer must report that.
#include <assigner/plan.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 4, ROOTS = 16 }; // the roots 0 and 13 fail, in the circuit and in a hint

typedef struct {
    assigner_error error;
    char result[32];
    size_t printed;
    unsigned char *file;
} Outcome;

typedef struct {
    const assigner_plan *plan;
    unsigned number;
    Outcome outcomes[ROOTS];
    assigner_error *shared_error; // only for `race`
} Worker;

static void count_printed(void *context, const char *text, size_t size) {
    (void)text;
    *(size_t *)context += size;
}

static void assign_root(const Worker *worker, unsigned root, Outcome *outcome) {
    char input[32];
    char path[32];
    int size = snprintf(input, sizeof input, "[%u]", root * root);
    (void)snprintf(path, sizeof path, "worker%u.out", worker->number);
    assigner_assignment_options options = {.public_inputs = {NULL, "[2]", 3},
                                           .private_inputs = {NULL, input, (size_t)size},
                                           .threads = 2,
                                           .printer = {count_printed, &outcome->printed}};
    assigner_assignment *assignment = NULL;
    assigner_error *error = worker->shared_error ? worker->shared_error : &outcome->error;
    outcome->file = calloc(1, assigner_plan_file_size(worker->plan, 0));
    if (assigner_plan_assign(&assignment, worker->plan, &options, error) == ASSIGNER_OK &&
        assigner_assignment_copy(assignment, 0, outcome->file, error) == ASSIGNER_OK &&
        assigner_assignment_write(assignment, (const char *[]){path}, error) == ASSIGNER_OK) {
        (void)snprintf(outcome->result, sizeof outcome->result, "%s",
                       assigner_assignment_result(assignment, 0, ASSIGNER_DECIMAL));
    }
    assigner_assignment_free(assignment);
}

static void *work(void *context) {
    Worker *worker = context;
    for (unsigned i = 0; i < ROOTS; i++) {
        unsigned root = (i + 5 * worker->number) % ROOTS;
        assign_root(worker, root, &worker->outcomes[root]);
    }
    return NULL;
}

static bool agree(const Outcome *a, const Outcome *b, size_t file_size) {
    return strcmp(a->error.message, b->error.message) == 0 && strcmp(a->result, b->result) == 0 &&
           a->printed == b->printed && memcmp(a->file, b->file, file_size) == 0;
}

int main(int argc, char **argv) {
    static Worker workers[THREADS + 1];
    pthread_t threads[THREADS];
    assigner_error error = {0};
    assigner_plan *plan = NULL;
    if (argc < 2 || assigner_plan_load(&plan, argv[1], &error) != ASSIGNER_OK) {
        return 2;
    }
    // The threads go first, so that they would meet whatever a first use sets up.
    for (unsigned i = 0; i < THREADS; i++) {
        workers[i] = (Worker){plan, i, .shared_error = argc > 2 ? &error : NULL};
        if (pthread_create(&threads[i], NULL, work, &workers[i]) != 0) {
            return 2;
        }
    }
    for (unsigned i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    Worker *alone = &workers[THREADS];
    *alone = (Worker){.plan = plan, .number = THREADS};
    work(alone);
    bool all_agree = true;
    for (unsigned root = 0; root < ROOTS; root++) {
        const Outcome *outcome = &alone->outcomes[root];
        printf("%s\n", outcome->error.status == ASSIGNER_FAILED ? "failed" : outcome->result);
        for (unsigned i = 0; i < THREADS; i++) {
            all_agree &=
                agree(&workers[i].outcomes[root], outcome, assigner_plan_file_size(plan, 0));
        }
    }
    assigner_plan_free(plan);
    return !all_agree;
}
