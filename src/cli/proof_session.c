#include "cli/proof_session.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/summary.h"

bool proof_refuse_building(const Option *options, Request *request) {
    const char *field = request->field;
    const char *modulus = request->modulus;
    request->field = request->modulus = NULL;
    bool is_fine =
        options_refuse(options, OPTION_BUILDS, "a circuit and a table", "it needs the program");
    request->field = field;
    request->modulus = modulus;
    return is_fine;
}

assigner_key_options proof_key_options(Session *session) {
    return (assigner_key_options){.threads = session->request->options.threads,
                                  .progress = {progress_begin, &session->progress}};
}

bool proof_open_field(Session *session) {
    return session_open_field(session) &&
           assigner_can_prove(session->field, &session->error) == ASSIGNER_OK;
}

bool proof_key_of_run(Session *session) {
    assigner_key_options options = proof_key_options(session);
    return assigner_key_make(&session->key, session->run, &options, &session->error) == ASSIGNER_OK;
}

bool proof_save_budget(Session *session) {
    const assigner_outputs outputs = {.budget = session->request->outputs.budget};
    return !outputs.budget ||
           assigner_run_write(session->run, &outputs, &session->error) == ASSIGNER_OK;
}

bool proof_key_of_plan(Session *session, const char *circuit) {
    assigner_key_options options = proof_key_options(session);
    return session_load_plan(session) &&
           assigner_key_from_plan(&session->key, session->plan, circuit, &options,
                                  &session->error) == ASSIGNER_OK;
}

void proof_print_results(const Session *session, const assigner_statement *statement) {
    for (size_t i = 0; i < assigner_statement_result_count(statement); i++) {
        puts(assigner_statement_result(statement, i, session->request->base));
    }
}

void proof_print_summary(const Session *session, const char *deed, const char *path) {
    if (summary_is_wanted(session->request)) {
        assigner_error line = {0};
        add_line(&line, ASSIGNER_SEVERITY_NONE, NO_FILE, "assigner: %s %s in %.2f s", deed, path,
                 progress_seconds(&session->progress));
        print_message(&line);
    }
}

bool is_standard_output(const char *path) {
    struct stat file;
    struct stat output;
    return stat(path, &file) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
           file.st_dev == output.st_dev && file.st_ino == output.st_ino;
}
