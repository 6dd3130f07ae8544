#include "cli/session.h"

#include <stdio.h>
#include <string.h>

#include "assigner/inputs.h"
#include "cli/spelling.h"

void session_start(Session *session, const Request *request) {
    *session = (Session){.request = request};
    progress_start(&session->progress, request->level);
}

static void suggest_entry(Session *session) {
    const char *entry = session->request->options.entry;
    Suggestion suggestion = {.word = entry, .length = strlen(entry)};
    const char *name = NULL;
    for (size_t i = 0; (name = assigner_program_function(session->program, i)); i++) {
        const char *colon = strrchr(name, ':');
        suggestion_consider(&suggestion, name);
        suggestion_consider(&suggestion, colon ? colon + 1 : name);
    }
    if (suggestion.best) {
        add_line(&session->error, ASSIGNER_SEVERITY_NOTE, NO_FILE, "did you mean --entry %s?",
                 suggestion.best);
    }
}

static void add_advice(Session *session) {
    const Request *request = session->request;
    assigner_code code = session->error.code;
    bool has_inputs = request_has_inputs(request);
    if (session->program && request->options.entry && code == ASSIGNER_CODE_UNKNOWN_ENTRY) {
        suggest_entry(session);
    } else if ((request->outputs.plan || request->outputs.wasm) && !has_inputs &&
               !request_fits_budget(request) && code == ASSIGNER_CODE_MISSING_INPUTS) {
        add_line(&session->error, ASSIGNER_SEVERITY_NOTE, NO_FILE,
                 "to save a plan without inputs, give --generate-type circuit");
    }
}

// A file of inputs is never quoted, whatever its name.
static int report(const Session *session) {
    const Request *request = session->request;
    const assigner_error *error = &session->error;
    if (error->status != ASSIGNER_OK &&
        (is_about_file(error, request->options.public_inputs) ||
         is_about_file(error, request->options.private_inputs) ||
         is_about_file(error, request->options.inputs) || is_about_file(error, request->batch))) {
        print_message(error);
        return (int)error->status;
    }
    return finish(error);
}

int session_finish(Session *session) {
    progress_stop(&session->progress);
    add_advice(session);
    int status = report(session);
    assigner_key_free(session->key);
    assigner_plan_free(session->plan);
    assigner_run_free(session->run);
    assigner_program_free(session->program);
    assigner_field_free(session->field);
    return status;
}

static void print_as_note(void *progress, const char *text, size_t size) {
    if (((Progress *)progress)->level <= LOG_NOTES) {
        progress_print(progress, text, size);
    }
}

bool session_say_what_is_public(Session *session, assigner_error *error) {
    assigner_printer printer = {print_as_note, &session->progress};
    if (atomic_exchange(&session->has_said_what_is_public, true)) {
        return true;
    }
    if (!session->plan && !session->program) {
        return assigner_key_privacy(session->key, printer, error) == ASSIGNER_OK;
    }
    return (session->plan
                ? assigner_plan_privacy(session->plan, printer, error)
                : assigner_program_privacy(session->program, session->request->options.entry,
                                           printer, error)) == ASSIGNER_OK;
}

bool session_open_field(Session *session) {
    const Request *request = session->request;
    return session->field || assigner_field_open(&session->field, request->field, request->modulus,
                                                 &session->error) == ASSIGNER_OK;
}

bool session_compile(Session *session) {
    const Request *request = session->request;
    assigner_sources sources =
        sources_from_options(&request->files, request->options.entry, request->options.budget);
    sources.threads = request->options.threads;
    sources.messages = (assigner_printer){progress_print, &session->progress};
    progress_begin(&session->progress, "compiling");
    return session_open_field(session) &&
           assigner_program_compile(&session->program, &sources, &session->error) == ASSIGNER_OK &&
           (!request->options.inputs || session_say_what_is_public(session, &session->error));
}

static void suggest_saving_budget(Session *session) {
    enum { LONGEST_TO_TYPE = 160 };
    const Request *request = session->request;
    if (request_fits_budget(request) && !request->outputs.budget &&
        strlen(assigner_run_budget(session->run)) > LONGEST_TO_TYPE) {
        progress_note(
            &session->progress,
            (assigner_diagnostic){ASSIGNER_SEVERITY_NOTE, NO_FILE,
                                  "--save-budget FILE writes the budget down, for --budget @FILE"});
    }
}

bool session_run(Session *session, assigner_options options) {
    options.printer = (assigner_printer){progress_print, &session->progress};
    options.progress = (assigner_progress){progress_begin, &session->progress};
    if (assigner_run_program(&session->run, session->program, session->field, &options,
                             &session->error) != ASSIGNER_OK) {
        return false;
    }
    for (size_t i = 0; i < assigner_run_note_count(session->run); i++) {
        progress_note(&session->progress, assigner_run_diagnostic(session->run, i));
    }
    suggest_saving_budget(session);
    return true;
}

bool session_load_plan(Session *session) {
    progress_begin(&session->progress, "loading the plan");
    return assigner_plan_load(&session->plan, session->request->plan, &session->error) ==
               ASSIGNER_OK &&
           (!session->request->options.inputs ||
            session_say_what_is_public(session, &session->error));
}

assigner_assignment *session_assign(Session *session) {
    const assigner_options *given = &session->request->options;
    assigner_assignment_options options = {.public_inputs.name = given->public_inputs,
                                           .private_inputs.name = given->private_inputs,
                                           .inputs.name = given->inputs,
                                           .threads = given->threads,
                                           .printer = {progress_print, &session->progress}};
    assigner_assignment *assignment = NULL;
    progress_begin(&session->progress, "assigning");
    assigner_plan_assign(&assignment, session->plan, &options, &session->error);
    return assignment;
}

void session_print_run(Session *session) {
    const Request *request = session->request;
    if (request->prints_json) {
        assigner_run_result_json(session->run, request->base, STANDARD_OUTPUT, &session->error);
        return;
    }
    for (size_t i = 0; i < assigner_run_result_count(session->run); i++) {
        puts(assigner_run_result(session->run, i, request->base));
    }
}

void session_print_assignment(Session *session, const assigner_assignment *assignment) {
    assigner_base base = session->request->base;
    if (session->request->prints_json) {
        assigner_assignment_result_json(assignment, base, STANDARD_OUTPUT, &session->error);
        return;
    }
    for (size_t i = 0; i < assigner_assignment_result_count(assignment); i++) {
        puts(assigner_assignment_result(assignment, i, base));
    }
}
