// An audit: a run that goes on past a failure, the verdict in words, and the forgery's files.
#include "audit/audit.h"

#include "api/handles.h"
#include "assigner/audit.h"
#include "audit/witness.h"

struct assigner_audit {
    assigner_run *run;
    bool owns_run;
    Hints hints;
    NumList inputs;
    Values honest;
    uint32_t failure;
    Audit audit;
    bool has_audit;
    Diag message;
};

// A dishonest run may make a hint fail or print, and neither concerns the user.
static Advisor new_advisor(void *context) {
    assigner_audit *self = context;
    hints_free(&self->hints);
    self->hints = (Hints){.execution = &self->run->circuit.execution};
    return hints_advisor(&self->hints);
}

static bool assign_honestly(assigner_audit *self) {
    assigner_run *run = self->run;
    if (!run_cut_inputs(run, &self->inputs)) {
        return false;
    }
    Advisor advisor = new_advisor(self);
    WitnessJob job = {.steps = &run->circuit.steps,
                      .numbers = &run->numbers,
                      .inputs = self->inputs.items,
                      .advise = advise,
                      .advisor = &advisor};
    bool done = values_init_with_units(&self->honest, run->field, &run->circuit.steps,
                                       &run->circuit.units, &run->diag) &&
                witness_run(&job, &self->honest, &self->failure) &&
                !hints_report(&self->hints, self->failure);
    advisor_free(&advisor);
    if (done && self->failure != NO_FAILURE &&
        self->failure >= run->circuit.execution.failures.count) {
        execution_report(&run->circuit.execution, self->failure, &run->diag);
    }
    return done && diag_ok(&run->diag);
}

// Reports as the interpreter does: at the user's line, with the calls that led there.
static bool report_at(assigner_audit *self, uint32_t site, const char *text) {
    Execution *execution = &self->run->circuit.execution;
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
    if (audit->job.steps->has_challenge) {
        return "undecided: no forgery was found, but a value here was not shown to be harmless; "
               "the circuit checks its guesses with a hash, which the audit cannot reason about";
    }
    return "undecided: no forgery was found, but a value here was not shown to be harmless";
}

static uint32_t suspect_site(assigner_audit *self) {
    CompiledCircuit *circuit = &self->run->circuit;
    const Wiring *wiring = &self->honest.wiring;
    Wire wire = self->audit.suspect;
    uint32_t call = wiring_owner(wiring, wire);
    if (call == NO_CALL) {
        return circuit->wire_sites.items[wire] - 1;
    }
    uint32_t unit = circuit->steps.calls.items[call].unit;
    uint32_t site = builder_wire_site(&circuit->units.items[unit].builder,
                                      wire - wiring->first_wires.items[call]);
    return unit_site_in_call(circuit, unit, site, circuit->call_sites.items[call]) - 1;
}

static bool describe(assigner_audit *self) {
    const Audit *audit = &self->audit;
    const assigner_run *run = self->run;
    if (audit->verdict == VERDICT_PROVED) {
        diag_note(&self->message, run->entry->place,
                  "proved, for these inputs only: %s; the private inputs were held fixed, and a "
                  "prover may choose others",
                  audit->job.must_fail
                      ? "the program fails, and no assignment satisfies the circuit"
                      : "every assignment that satisfies the circuit has the program's results");
        return true;
    }
    uint32_t site =
        audit->job.must_fail ? run->circuit.execution.failures.items[self->failure].site : IR_NONE;
    if (audit->suspect != NO_WIRE && run->circuit.wire_sites.count) {
        site = suspect_site(self);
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

// The status of a failing program would read as a forgery.
static bool compile(assigner_run *run) {
    if (run_compile(run)) {
        return true;
    }
    if (run->diag.status == ASSIGNER_FAILED && run_fits_own_inputs(run)) {
        run->diag.status = ASSIGNER_BAD_INPUT;
        diag_note(&run->diag, NOWHERE,
                  "to audit inputs on which the program fails, give a budget that was fitted to "
                  "others");
    }
    return false;
}

static bool audit_circuit(assigner_audit *self, uint64_t max_steps) {
    assigner_run *run = self->run;
    AuditJob job = {.layout = run_layout(run, 0),
                    .r1cs = run_r1cs(run),
                    .honest = &self->honest,
                    .must_fail = self->failure != NO_FAILURE,
                    .max_steps = max_steps,
                    .steps = &run->circuit.steps,
                    .numbers = &run->numbers,
                    .inputs = self->inputs.items,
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
    bool done = suits_audit(run) && (!owns_run || compile(run)) && assign_honestly(self) &&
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
    hints_free(&audit->hints);
    VEC_FREE(&audit->inputs);
    values_free(&audit->honest);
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
    const Backend *backend = run->circuit.backend;
    FileValues values = audit_file(&self->audit);
    return backend->write_constraints(circuit, run->circuit.provers.items[0].constraints, 1,
                                      &run->diag) &&
           backend->write_values(assignment, &values, 1, &run->diag);
}

assigner_status assigner_audit_write(assigner_audit *audit, const char *circuit,
                                     const char *assignment, assigner_error *error) {
    assigner_run *run = audit->run;
    Output outputs[2] = {0};
    if (audit->audit.verdict != VERDICT_FORGED) {
        diag_report(&run->diag, ASSIGNER_BAD_INPUT, NOWHERE, "the audit found no forgery to write");
    }
    const char *paths[] = {circuit, assignment};
    bool done =
        diag_ok(&run->diag) &&
        output_open_among(&outputs[0], paths, 0, &run->sources, OUTPUT_PUBLIC, &run->diag) &&
        output_open_among(&outputs[1], paths, 1, &run->sources, OUTPUT_PRIVATE, &run->diag) &&
        write_forgery(audit, &outputs[0], &outputs[1]) &&
        output_commit(outputs, COUNT_OF(outputs), &run->diag);
    output_close(&outputs[0]);
    output_close(&outputs[1]);
    run_take_error(run, error);
    return done ? ASSIGNER_OK : error->status;
}
