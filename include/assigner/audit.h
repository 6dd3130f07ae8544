// Auditing a circuit for missing constraints, on one set of inputs.
#ifndef ASSIGNER_AUDIT_H
#define ASSIGNER_AUDIT_H

#include "assigner/assigner.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct assigner_audit assigner_audit;

// A verdict is about the given inputs only.
typedef enum assigner_verdict {
    ASSIGNER_UNDECIDED, // which is not evidence of safety
    ASSIGNER_PROVED,    // every assignment has the program's results; there is none if it fails
    ASSIGNER_FORGED     // the checker accepted an assignment with a wrong outcome
} assigner_verdict;

// Builds the circuit as assigner_run_program does, and audits it, whether or not the program fails
// on the inputs. With `max_steps` of 0, the work suits the circuit's size. Refuses
// `private_output`, `circuit_only` and several provers. The field and the program must outlive the
// audit.
assigner_status assigner_audit_program(assigner_audit **audit, const assigner_program *program,
                                       const assigner_field *field, const assigner_options *options,
                                       uint64_t max_steps, assigner_error *error);

// The same for a run that is already made, and must outlive the audit. The message names the line
// of a guess only if the run has `keep_profile`.
assigner_status assigner_audit_run(assigner_audit **audit, assigner_run *run, uint64_t max_steps,
                                   assigner_error *error);
void assigner_audit_free(assigner_audit *audit);

assigner_verdict assigner_audit_verdict(const assigner_audit *audit);
uint64_t assigner_audit_steps(const assigner_audit *audit);

// The verdict in words, at its line of source: "file:line:col: error: ...", or a note if it is
// proved. It holds no private value, and lives as long as the audit.
const char *assigner_audit_message(const assigner_audit *audit);
// The same lines as data, for assigner_error_diagnostic. They last as long as the audit.
const assigner_error *assigner_audit_finding(const assigner_audit *audit);

// Writes the circuit or R1CS, and the forged table or witness, which holds private values.
assigner_status assigner_audit_write(assigner_audit *audit, const char *circuit,
                                     const char *assignment, assigner_error *error);

#ifdef __cplusplus
}
#endif

#endif
