// An audit: a run that goes on past a failure, the verdict in words, and the forgery's files.
#include "audit/audit.h"

#include "api/handles.h"
#include "assigner/audit.h"
#include "backend/plonk/files/files.h"
#include "backend/plonk/files/write_table.h"
#include "backend/r1cs/files/files.h"

struct assigner_audit {
    assigner_run *run;
    bool owns_run;
    Hints hints;
    uint32_t failure;
    Audit audit;
    bool has_audit;
    Diag message;
};

// A dishonest run may make a hint fail or print, and neither concerns the user.
static Advisor new_advisor(void *context) {
    assigner_audit *self = context;
    text_free(&self->hints.printed);
    self->hints = (Hints){.execution = &self->run->execution};
    return hints_advisor(&self->hints);
}

static bool assign_honestly(assigner_audit *self) {
    assigner_run *run = self->run;
    Advisor advisor = new_advisor(self);
    WitnessJob job = {.steps = &run->steps,
                      .numbers = &run->numbers,
                      .inputs = run->input_values.items,
                      .advise = advise,
                      .advisor = &advisor};
    bool done = values_init(&run->values, run->field, run->steps.wire_count, &run->diag) &&
                witness_run(&job, &run->values, &self->failure) &&
                !hints_report(&self->hints, self->failure);
    advisor_free(&advisor);
    if (done && self->failure != NO_FAILURE && self->failure >= run->execution.failures.count) {
        execution_report(&run->execution, self->failure, &run->diag);
    }
    return done && diag_ok(&run->diag);
}

// Reports as the interpreter does: at the user's line, with the calls that led there.
static bool report_at(assigner_audit *self, uint32_t site, const char *text) {
    Execution *execution = &self->run->execution;
    if (site == IR_NONE) {
        diag_report(&self->message, ASSIGNER_FAILED, execution->job.entry->place, "%s", text);
    } else if (VEC_PUSH(&execution->failures, (Failure){text, ASSIGNER_FAILED, site})) {
        execution_report(execution, (uint32_t)execution->failures.count - 1, &self->message);
        execution->failures.count--;
    }
    return !diag_ok(&self->message) || diag_out_of_memory(&self->run->diag);
}

static const char *finding(const Audit *audit) {
    if (audit->verdict == VERDICT_FORGED && audit->suspect == NO_WIRE) {
        return audit->job.must_fail
                   ? "forged: the program fails here on these inputs, but the circuit is satisfied"
                   : "forged: the circuit accepts other results for these inputs";
    }
    if (audit->verdict == VERDICT_FORGED) {
        return audit->job.must_fail
                   ? "forged: the program fails on these inputs, but with another value here the "
                     "circuit is satisfied"
                   : "forged: with another value here, the circuit accepts other results for these "
                     "inputs; if this is a hint, assert more about it";
    }
    return "undecided: no forgery was found, but a value here was not shown to be harmless";
}

static bool describe(assigner_audit *self) {
    const Audit *audit = &self->audit;
    const assigner_run *run = self->run;
    if (audit->verdict == VERDICT_PROVED) {
        diag_note(&self->message, run->execution.job.entry->place,
                  "proved, for these inputs only: %s; the private inputs were held fixed, and a "
                  "prover may choose others",
                  audit->job.must_fail
                      ? "the program fails, and no assignment satisfies the circuit"
                      : "every assignment that satisfies the circuit has the program's results");
        return true;
    }
    uint32_t site =
        audit->job.must_fail ? run->execution.failures.items[self->failure].site : IR_NONE;
    if (audit->suspect < run->wire_sites.count) {
        site = run->wire_sites.items[audit->suspect] - 1;
    }
    return report_at(self, site, finding(audit));
}

static bool suits_audit(assigner_run *run) {
    const assigner_options *options = &run->options;
    return !(options->private_output || options->circuit_only || options->max_provers > 1) ||
           DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, NOWHERE,
                     "an audit needs inputs, public results and a single prover; leave out "
                     "--generate-type, --private-output and --max-num-provers");
}

static bool audit_circuit(assigner_audit *self, uint64_t max_steps) {
    assigner_run *run = self->run;
    AuditJob job = {.layout = run->options.r1cs ? NULL : run->layouts.items,
                    .r1cs = &run->r1cs,
                    .honest = &run->values,
                    .must_fail = self->failure != NO_FAILURE,
                    .max_steps = max_steps,
                    .steps = &run->steps,
                    .numbers = &run->numbers,
                    .inputs = run->input_values.items,
                    .new_advisor = new_advisor,
                    .advisor_context = self};
    if (run->options.progress.begin) {
        run->options.progress.begin(run->options.progress.context, "auditing");
    }
    self->has_audit = true;
    return audit_run(&self->audit, &job);
}

static assigner_status audit_and_report(assigner_audit **audit, assigner_run *run, bool owns_run,
                                        uint64_t max_steps, assigner_error *error) {
    assigner_audit *self = *audit = calloc(1, sizeof *self);
    if (!self) {
        assigner_run_free(owns_run ? run : NULL);
        *error = (assigner_error){0};
        diag_out_of_memory(error);
        return error->status;
    }
    *self = (assigner_audit){.run = run, .owns_run = owns_run, .failure = NO_FAILURE};
    bool done = suits_audit(run) && (!owns_run || (run_stages(run) && assign_honestly(self))) &&
                audit_circuit(self, max_steps) && describe(self);
    run_take_error(run, error);
    if (!done) {
        assigner_audit_free(self);
        *audit = NULL;
    }
    return error->status;
}

assigner_status assigner_audit_program(assigner_audit **audit, const assigner_program *program,
                                       const assigner_field *field, const assigner_options *options,
                                       uint64_t max_steps, assigner_error *error) {
    assigner_run *run = run_open(program, field, options, error);
    if (!run) {
        *audit = NULL;
        return error->status;
    }
    run->skips_values = true;
    run->options.trust_hints = true; // a forgery shows more than a refusal would
    run->options.keep_profile = true;
    run->options.keep_trace = false;
    return audit_and_report(audit, run, true, max_steps, error);
}

assigner_status assigner_audit_run(assigner_audit **audit, assigner_run *run, uint64_t max_steps,
                                   assigner_error *error) {
    return audit_and_report(audit, run, false, max_steps, error);
}

void assigner_audit_free(assigner_audit *audit) {
    if (!audit) {
        return;
    }
    if (audit->has_audit) {
        audit_free(&audit->audit);
    }
    text_free(&audit->hints.printed);
    assigner_run_free(audit->owns_run ? audit->run : NULL);
    free(audit);
}

assigner_verdict assigner_audit_verdict(const assigner_audit *audit) {
    static const assigner_verdict VERDICTS[] = {[VERDICT_UNDECIDED] = ASSIGNER_UNDECIDED,
                                                [VERDICT_PROVED] = ASSIGNER_PROVED,
                                                [VERDICT_FORGED] = ASSIGNER_FORGED};
    return VERDICTS[audit->audit.verdict];
}

uint64_t assigner_audit_steps(const assigner_audit *audit) {
    return audit->audit.steps;
}

const assigner_error *assigner_audit_finding(const assigner_audit *audit) {
    return &audit->message;
}

const char *assigner_audit_message(const assigner_audit *audit) {
    return audit->message.message;
}

static bool write_forgery(assigner_audit *self, Output *circuit, Output *assignment) {
    assigner_run *run = self->run;
    if (run->options.r1cs) {
        R1csWitness witness = audit_witness(&self->audit);
        return r1cs_write_system(circuit, &run->r1cs.system, &run->diag) &&
               r1cs_write_witness(assignment, &witness, &run->diag);
    }
    Table table = audit_table(&self->audit);
    return plonk_write_circuit(circuit, &run->layouts.items->circuit, &run->diag) &&
           plonk_write_table(assignment, &table, &run->diag);
}

assigner_status assigner_audit_write(assigner_audit *audit, const char *circuit,
                                     const char *assignment, assigner_error *error) {
    assigner_run *run = audit->run;
    Output outputs[2] = {0};
    if (audit->audit.verdict != VERDICT_FORGED) {
        diag_report(&run->diag, ASSIGNER_BAD_INPUT, NOWHERE, "the audit found no forgery to write");
    } else if (file_same(circuit, assignment)) {
        diag_report(&run->diag, ASSIGNER_BAD_INPUT, (Place){.file = assignment},
                    "this output would replace another output; give it another name");
    }
    bool done = diag_ok(&run->diag) && run_open_output(run, &outputs[0], circuit, OUTPUT_PUBLIC) &&
                run_open_output(run, &outputs[1], assignment, OUTPUT_PRIVATE) &&
                write_forgery(audit, &outputs[0], &outputs[1]) &&
                output_commit(outputs, COUNT_OF(outputs), &run->diag);
    output_close(&outputs[0]);
    output_close(&outputs[1]);
    run_take_error(run, error);
    return done ? ASSIGNER_OK : error->status;
}
