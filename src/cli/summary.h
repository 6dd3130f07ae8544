// How large the circuit is, and which files were written.
#ifndef ASSIGNER_CLI_SUMMARY_H
#define ASSIGNER_CLI_SUMMARY_H

#include "cli/session.h"

// Whether a person is reading, or -l asks for details.
bool summary_is_wanted(const Request *request);

// One line on stderr, if it is wanted. `outputs` are the files that were written.
void summary_print(const Session *session, const assigner_outputs *outputs);

// The sizes on stdout, for --generate-type size_estimation.
void summary_print_sizes(const Session *session);

#endif
