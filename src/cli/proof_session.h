// What proving and verifying share.
#ifndef ASSIGNER_CLI_PROOF_SESSION_H
#define ASSIGNER_CLI_PROOF_SESSION_H

#include "cli/flags.h"
#include "cli/session.h"

// clang-format off
#define ONE_PROVER_OPTION(flags)                                                                   \
    {0, "max-num-provers", "N", "refused if the program then has several provers",                 \
     .number = &(flags)->max_provers, .most = MOST_PROVERS, .traits = OPTION_BUILDS}
// clang-format on

// For a circuit and a table, which do not name their field: refuses whatever else needs a program.
bool proof_refuse_building(const Option *options, Request *request);

assigner_key_options proof_key_options(Session *session);

// Before any long work, refuses a field that halo2 does not take.
bool proof_open_field(Session *session);

// Makes the session's key from its run.
bool proof_key_of_run(Session *session);

// Writes the budget of the session's run, if the request names a file for it.
bool proof_save_budget(Session *session);

// Loads the request's plan, and makes the key from it.
bool proof_key_of_plan(Session *session, const char *circuit);

// A leaf to a line.
void proof_print_results(const Session *session, const assigner_statement *statement);

// Tells the user of a terminal what was done with the file, and how long it took.
void proof_print_summary(const Session *session, const char *deed, const char *path);

// Whether the path names what standard output goes to.
bool is_standard_output(const char *path);

#endif
