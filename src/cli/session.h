// The library's handles for one command, and the steps that several forms of it share.
#ifndef ASSIGNER_CLI_SESSION_H
#define ASSIGNER_CLI_SESSION_H

#include <stdatomic.h>

#include "assigner/proof.h"
#include "cli/progress.h"
#include "cli/request.h"

// A step that returns false leaves the cause in `error`.
typedef struct {
    const Request *request;
    Progress progress;
    assigner_error error;
    assigner_field *field;
    assigner_program *program;
    assigner_run *run;
    assigner_plan *plan;
    assigner_key *key;
    atomic_bool has_said_what_is_public;
} Session;

void session_start(Session *session, const Request *request);

// Prints the error, frees everything, and returns the exit status.
int session_finish(Session *session);

// For inputs that are keyed by names alone. Any thread may call it; only the first call prints.
bool session_say_what_is_public(Session *session, assigner_error *error);

// It may be called again.
bool session_open_field(Session *session);

bool session_compile(Session *session);

// Runs the program, and prints the notes.
bool session_run(Session *session, assigner_options options);

// session_run, and then --audit, even if the program failed. A forgery is an error, and the lack of
// a verdict is a warning. It is in audit_command.c.
bool run_and_audit(Session *session);

bool session_load_plan(Session *session);

// Runs the plan on the request's inputs. NULL after an error.
assigner_assignment *session_assign(Session *session);

// The results go to stdout, as the request wants them.
void session_print_run(Session *session);
void session_print_assignment(Session *session, const assigner_assignment *assignment);

#endif
