#include "cli/summary.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

bool summary_is_wanted(const Request *request) {
    return request->level == LOG_DEBUG || (request->level == LOG_NOTES && has_terminal());
}

static uint64_t total(const assigner_run *run, assigner_size size) {
    uint64_t sum = 0;
    for (size_t i = 0; i < assigner_run_prover_count(run); i++) {
        sum += assigner_run_size(run, i, size);
    }
    return sum;
}

static void print_size(const assigner_run *run, bool is_r1cs) {
    if (is_r1cs) {
        (void)fprintf(stderr, "%" PRIu64 " constraints on %" PRIu64 " wires; ",
                      total(run, ASSIGNER_SIZE_CONSTRAINTS), total(run, ASSIGNER_SIZE_WIRES));
    } else if (assigner_run_prover_count(run) > 1) {
        (void)fprintf(stderr, "%" PRIu64 " rows among %zu provers; ",
                      total(run, ASSIGNER_SIZE_ROWS), assigner_run_prover_count(run));
    } else {
        (void)fprintf(stderr,
                      "%" PRIu64 " rows (%" PRIu64 " padded) of %" PRIu64 " witness columns; ",
                      total(run, ASSIGNER_SIZE_ROWS), total(run, ASSIGNER_SIZE_PADDED_ROWS),
                      total(run, ASSIGNER_SIZE_WITNESS_COLUMNS));
    }
}

static void print_file(const char *path, size_t provers, const assigner_outputs *outputs) {
    for (; *path; path++) {
        (void)fputc(iscntrl((unsigned char)*path) ? '?' : *path, stderr);
    }
    if (provers > 1 && outputs->has_target_prover) {
        (void)fprintf(stderr, "%u", outputs->target_prover);
    } else if (provers > 1) {
        (void)fprintf(stderr, "{0..%zu}", provers - 1);
    }
}

void summary_print(const Session *session, const assigner_outputs *outputs) {
    enum { NUMBERED = 3 };
    if (!summary_is_wanted(session->request)) {
        return;
    }
    const char *paths[] = {outputs->circuit, outputs->table,   outputs->fixed_table, outputs->r1cs,
                           outputs->witness, outputs->symbols, outputs->wasm,        outputs->plan,
                           outputs->trace,   outputs->profile, outputs->report,      outputs->stats,
                           outputs->budget,  outputs->depfile};
    size_t provers = session->run ? assigner_run_prover_count(session->run)
                                  : assigner_plan_file_count(session->plan);
    size_t written = 0;
    (void)fputs("assigner: ", stderr);
    if (session->run) {
        print_size(session->run, session->request->options.r1cs);
    }
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        if (paths[i]) {
            (void)fputs(written++ ? ", " : "wrote ", stderr);
            print_file(paths[i], i < NUMBERED ? provers : 1, outputs);
        }
    }
    (void)fprintf(stderr, "%s in %.2f s\n", written ? "" : "done",
                  progress_seconds(&session->progress));
}

// `allocated_rows` and the last line are worded as in zkLLVM, for scripts that look for them.
void summary_print_sizes(const Session *session) {
    const assigner_run *run = session->run;
    bool is_r1cs = session->request->options.r1cs;
    size_t provers = assigner_run_prover_count(run);
    for (size_t prover = 0; prover < provers; prover++) {
        if (provers > 1) {
            printf("prover: %zu\n", prover);
        }
        for (assigner_size size = 0; assigner_size_name(size); size++) {
            if (is_r1cs == (size >= ASSIGNER_SIZE_CONSTRAINTS)) {
                printf("%s: %" PRIu64 "\n",
                       size == ASSIGNER_SIZE_ROWS ? "allocated_rows" : assigner_size_name(size),
                       assigner_run_size(run, prover, size));
            }
        }
    }
    if (!is_r1cs) {
        printf("total rows amount estimation: %" PRIu64 "\n", total(run, ASSIGNER_SIZE_ROWS));
    }
}
