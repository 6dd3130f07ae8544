#include <stdlib.h>

#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/session.h"
#include "cli/summary.h"

// Results come last, so that they are printed only if everything else succeeded.
static void assign_from_program(Session *session) {
    const Request *request = session->request;
    assigner_error *error = &session->error;
    bool checks = request->check && !request->options.circuit_only;
    if (!session_compile(session) ||
        !(request->audit_steps ? run_and_audit(session) : session_run(session, request->options)) ||
        (checks && assigner_run_check(session->run, error) != ASSIGNER_OK) ||
        assigner_run_write(session->run, &request->outputs, error) != ASSIGNER_OK) {
        return;
    }
    progress_stop(&session->progress);
    summary_print(session, &request->outputs);
    if (request->generate == GENERATE_SIZES) {
        summary_print_sizes(session);
    }
    session_print_run(session);
}

static void write_input_column(Session *session) {
    const Request *request = session->request;
    if (session_compile(session)) {
        assigner_write_input_column(session->program, session->field, &request->options,
                                    request->input_column, &session->error);
    }
}

static bool plan_suits_outputs(Session *session) {
    const assigner_outputs *outputs = &session->request->outputs;
    bool is_r1cs = assigner_plan_is_r1cs(session->plan);
    size_t count = assigner_plan_file_count(session->plan);
    if (is_r1cs ? outputs->table : outputs->witness) {
        return set_error(&session->error, ASSIGNER_BAD_INPUT, IN_FILE(session->request->plan),
                         "the plan is for %s",
                         is_r1cs ? "an R1CS; name its witness with --wtns"
                                 : "a PLONKish circuit; name its table with -t");
    }
    return outputs->target_prover < count ||
           set_error(&session->error, ASSIGNER_BAD_INPUT, IN_FILE(session->request->plan),
                     "there is no prover %u: the plan has %zu", outputs->target_prover, count);
}

static bool write_assignment(Session *session, assigner_assignment *assignment, const char *path) {
    const assigner_outputs *outputs = &session->request->outputs;
    size_t count = assigner_plan_file_count(session->plan);
    char **paths = (char **)calloc(count, sizeof *paths);
    bool done = paths != NULL;
    for (size_t i = 0; done && i < count; i++) {
        if (!outputs->has_target_prover || i == outputs->target_prover) {
            done = (paths[i] = assigner_prover_path(path, i, count)) != NULL;
        }
    }
    progress_begin(&session->progress, "writing");
    done = done ? assigner_assignment_write(assignment, (const char *const *)paths,
                                            &session->error) == ASSIGNER_OK
                : out_of_memory(&session->error);
    for (size_t i = 0; paths && i < count; i++) {
        free(paths[i]);
    }
    free((void *)paths);
    return done;
}

static void assign_from_plan(Session *session) {
    const Request *request = session->request;
    if (!session_load_plan(session) || !plan_suits_outputs(session)) {
        return;
    }
    char default_path[PATH_MAX];
    bool is_r1cs = assigner_plan_is_r1cs(session->plan);
    assigner_outputs outputs = request->outputs;
    const char **path = is_r1cs ? &outputs.witness : &outputs.table;
    if (!*path) {
        *path = default_output(default_path, NULL, request->plan, is_r1cs ? "wtns" : "tbl");
    }
    assigner_assignment *assignment = session_assign(session);
    if (assignment && write_assignment(session, assignment, *path)) {
        progress_stop(&session->progress);
        summary_print(session, &outputs);
        session_print_assignment(session, assignment);
    }
    assigner_assignment_free(assignment);
}

int assign_command(int argc, char **argv) {
    Request request = {0};
    int status = ASSIGNER_OK;
    if (request_parse(&request, argc, argv, &status)) {
        Session session;
        session_start(&session, &request);
        if (request.batch) {
            batch_run(&session);
        } else if (request.plan) {
            assign_from_plan(&session);
        } else if (request.generate == GENERATE_INPUT_COLUMN) {
            write_input_column(&session);
        } else {
            assign_from_program(&session);
        }
        status = session_finish(&session);
    }
    request_free(&request);
    return status;
}
