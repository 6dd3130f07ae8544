// Looks for an assignment that satisfies a circuit, has the given inputs, and has other results
// than the honest one; or if the program fails on those inputs, for any assignment with them.
#ifndef ASSIGNER_AUDIT_AUDIT_H
#define ASSIGNER_AUDIT_AUDIT_H

#include "audit/system.h"
#include "trace/advice.h"

typedef struct {
    const Layout *layout; // with public results; or NULL, and then
    const R1csBuild *r1cs;
    const Values *honest; // even past a failure
    bool must_fail;
    uint64_t max_steps; // 0 for a number that suits the circuit's size
    // To run the steps dishonestly:
    const Steps *steps;
    NumPool *numbers;
    const Num *inputs;
    Advisor (*new_advisor)(void *context); // optional; called for each run
    void *advisor_context;
} AuditJob;

typedef enum { VERDICT_UNDECIDED, VERDICT_PROVED, VERDICT_FORGED } Verdict;

typedef struct {
    AuditJob job;
    System system;
    Verdict verdict;
    Wire suspect; // the guess that was forged, or the first that is in doubt, or NO_WIRE
    uint64_t steps;
    uint64_t max_steps;
    // The forgery: these values of the wires, except where there are values by variable.
    const Values *values;
    Values tampered;
    NumList by_variable;
} Audit;

// Errors go to the `diag` of the job's numbers. The audit cannot be moved, and is the caller's to
// free in any case.
MUST_USE bool audit_run(Audit *audit, const AuditJob *job);
void audit_free(Audit *audit);

// forgery.c

// The forged table or witness. It reads from the audit.
FileValues audit_file(const Audit *audit);

// Whether the checker accepts the forgery, and it has the right inputs and a wrong outcome.
bool audit_confirms(Audit *audit);

// Whether the checker accepts the audit's values.
bool audit_satisfies(Audit *audit);

#endif
