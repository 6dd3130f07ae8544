// Runs a compiler under limits. It ends when the calling thread does.
#ifndef ASSIGNER_FRONT_SOURCE_PROCESS_H
#define ASSIGNER_FRONT_SOURCE_PROCESS_H

#include "front/source/workspace.h"

// Starts as {0}. Running out of memory is remembered, and reported by process_run.
typedef struct {
    VEC(const char *) words; // the first is the program's path
    bool failed;
} Command;

// A NULL word counts as a lack of memory.
void command_add(Command *command, const char *word);
void command_add_all(Command *command, const char *const *words, size_t count);

typedef struct {
    const char *name;
    const char *advice;   // for one who lacks it
    int status_of_errors; // any above this is a crash
    bool writes_files;    // so it may succeed without output
    bool runs_others;     // which cannot be watched, so it has no limits
} Tool;

enum { DEFAULT_COMPILE_SECONDS = 15 };

// The processor time that all the runs for one source file share.
typedef struct {
    const Tool *tool;
    const char *source; // for messages
    unsigned most_seconds;
    double seconds;
} Allowance;

// Starts as {0}.
typedef struct {
    Text output;
    Text log; // its standard error, cut short if that is endless
    bool has_succeeded;
} Outcome;

// Replaces the outcome. False if the program did not run to its end.
MUST_USE bool process_run(Outcome *outcome, Command *command, Workspace *workspace,
                          Allowance *allowance, Diag *diag);

void outcome_free(Outcome *outcome);

#endif
