#include "cli/assign_command.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/summary.h"

// Results come last, so that they are printed only if everything else succeeded.
static void assign_from_program(Session *session) {
    const Request *request = session->request;
    assigner_error *error = &session->error;
    bool checks = request->check && !request->options.circuit_only;
    if (!session_compile(session) || !session_run(session, request->options) ||
        (checks && assigner_run_check(session->run, error) != ASSIGNER_OK) ||
        assigner_run_write(session->run, &request->outputs, error) != ASSIGNER_OK) {
        return;
    }
    progress_stop(&session->progress);
    summary_print(session, &request->outputs);
    if (request->generate == GENERATE_SIZES) {
        summary_print_sizes(session);
    }
    for (size_t i = 0; i < assigner_run_result_count(session->run); i++) {
        puts(assigner_run_result(session->run, i, request->base));
    }
}

static void write_input_column(Session *session) {
    const Request *request = session->request;
    if (session_compile(session)) {
        assigner_write_input_column(session->program, session->field, &request->options,
                                    request->input_column, &session->error);
    }
}

int assign_command(int argc, char **argv) {
    Request request = {0};
    int status = ASSIGNER_OK;
    if (request_parse(&request, argc, argv, &status)) {
        Session session;
        session_start(&session, &request);
        if (request.plan || request.batch || request.outputs.plan) {
            set_error(&session.error, ASSIGNER_UNSUPPORTED, "assigner: error: no plans yet");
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
