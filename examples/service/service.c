// A prover's front end: loads one plan, and answers requests on several threads. It needs no LLVM.
//
//     service PLAN FOLDER < REQUESTS
//
// A request is a line: the public inputs, a tab, the private inputs. Request N gets the file
// FOLDER/N.wtns or FOLDER/N.tbl, and a line that starts with "N ok" or "N refused".
#include <assigner/plan.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORKERS = 4, PATH_SIZE = 4096 };

typedef struct {
    const assigner_plan *plan;
    const char *folder;
    unsigned long requests; // guarded by the lock of stdin
} Service;

// Returns the request's number, or 0 at the end.
static unsigned long take_request(Service *service, char **line, size_t *capacity) {
    flockfile(stdin);
    unsigned long number = getline(line, capacity, stdin) > 0 ? ++service->requests : 0;
    funlockfile(stdin);
    return number;
}

static void reply(unsigned long number, const assigner_assignment *assignment,
                  const assigner_error *error) {
    flockfile(stdout);
    if (error->status == ASSIGNER_OK) {
        printf("%lu ok", number);
        for (size_t i = 0; i < assigner_assignment_result_count(assignment); i++) {
            printf(" %s", assigner_assignment_result(assignment, i, ASSIGNER_DECIMAL));
        }
        printf("\n");
    } else {
        // A message holds no private value. Its first line is the cause.
        printf("%lu refused: %.*s\n", number, (int)strcspn(error->message, "\n"), error->message);
    }
    (void)fflush(stdout);
    funlockfile(stdout);
}

static void answer(const Service *service, unsigned long number, const char *line) {
    size_t tab = strcspn(line, "\t");
    assigner_assignment_options options = {
        .public_inputs = {"public inputs", line, tab},
        .private_inputs = {"private inputs", line + tab, strlen(line + tab)},
        .threads = 1, // the other cores have requests of their own
    };
    assigner_assignment *assignment = NULL;
    assigner_error error = {0};
    if (assigner_plan_assign(&assignment, service->plan, &options, &error) == ASSIGNER_OK) {
        char path[PATH_SIZE];
        (void)snprintf(path, sizeof path, "%s/%lu.%s", service->folder, number,
                       assigner_plan_is_r1cs(service->plan) ? "wtns" : "tbl");
        assigner_assignment_write(assignment, (const char *[]){path}, &error);
    }
    reply(number, assignment, &error);
    assigner_assignment_free(assignment);
}

static void *work(void *service) {
    char *line = NULL;
    size_t capacity = 0;
    for (unsigned long number; (number = take_request(service, &line, &capacity));) {
        answer(service, number, line);
    }
    free(line);
    return NULL;
}

static void serve(Service *service) {
    pthread_t others[WORKERS - 1];
    size_t count = 0;
    while (count < WORKERS - 1 && pthread_create(&others[count], NULL, work, service) == 0) {
        count++;
    }
    work(service);
    while (count) {
        pthread_join(others[--count], NULL);
    }
}

int main(int argc, char **argv) {
    if (argc != 3 || strlen(argv[2]) > PATH_SIZE / 2) {
        (void)fprintf(stderr, "usage: service PLAN FOLDER < REQUESTS\n");
        return ASSIGNER_BAD_INPUT;
    }
    assigner_plan *plan = NULL;
    assigner_error error = {0};
    if (assigner_plan_load(&plan, argv[1], &error) != ASSIGNER_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return (int)error.status;
    }
    bool has_one_prover = assigner_plan_file_count(plan) == 1;
    if (has_one_prover) {
        serve(&(Service){.plan = plan, .folder = argv[2]});
    } else {
        (void)fprintf(stderr, "%s: error: this service takes a plan for one prover\n", argv[1]);
    }
    assigner_plan_free(plan);
    return has_one_prover ? ASSIGNER_OK : ASSIGNER_UNSUPPORTED;
}
