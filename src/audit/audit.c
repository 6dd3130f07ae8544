// The stages of an audit: propagation block by block, cheap case splits, attacks, and ever dearer
// splits.
#include "audit/blocks.h"
#include "audit/search.h"

enum { BASE_STEPS = 5000000, STEPS_PER_TERM = 400, MOST_DEFAULT_STEPS = 500000000 };

static uint64_t step_limit(const Audit *audit) {
    uint64_t suited = BASE_STEPS + STEPS_PER_TERM * audit->system.terms;
    suited = suited < MOST_DEFAULT_STEPS ? suited : MOST_DEFAULT_STEPS;
    return audit->job.max_steps ? audit->job.max_steps : suited;
}

// Sweeps for as long as that helps. After each that splits, those that only propagate get a turn.
static Outcome sweep_while_useful(Search *search, Effort effort) {
    const Effort shallow = {.steps = 200000, .patience = 200};
    Outcome outcome = CASE_OPEN;
    for (bool has_learnt = true; outcome == CASE_OPEN && has_learnt;) {
        outcome = search_sweep(search, shallow, &has_learnt);
        if (outcome == CASE_OPEN && !has_learnt) {
            outcome = search_sweep(search, effort, &has_learnt);
        }
    }
    return outcome;
}

// Leaves half of the steps to the attacks and to dearer sweeps.
static Outcome sweep_first(Search *search, Effort effort) {
    Deducer *deducer = &search->deducer;
    uint64_t limit = deducer->limit;
    deducer->limit -= deducer_is_spent(deducer) ? 0 : (limit - deducer->steps) / 2;
    Outcome outcome = sweep_while_useful(search, effort);
    deducer->limit = limit;
    return outcome == CASE_OPEN ? search_settle(search) : outcome;
}

static bool goes_on(Search *search, Outcome outcome) {
    return outcome == CASE_OPEN && search_list_open(search) && !deducer_is_spent(&search->deducer);
}

// Some collision of a tally's hash is a forgery, so no case that rests on one can be closed. What
// is left to find, the attacks find first.
static void shorten_for_tally(Search *search) {
    Audit *audit = search->audit;
    Deducer *deducer = &search->deducer;
    uint64_t limit = deducer->steps + BASE_STEPS + STEPS_PER_TERM / 16 * audit->system.terms;
    if (audit->job.steps->has_challenge && !audit->job.max_steps && limit < deducer->limit) {
        deducer->limit = audit->max_steps = limit;
    }
}

static Outcome decide(Search *search) {
    enum { DEEPEST = 1000, MOST_ROUNDS = 16 };
    Deducer *deducer = &search->deducer;
    Effort effort = {.steps = 4000, .depth = DEEPEST, .patience = 8};
    bool holds = deducer_start(deducer) && blocks_propagate(deducer, !search->audit->job.must_fail);
    Outcome outcome = holds ? search_settle(search) : CASE_CLOSED;
    shorten_for_tally(search);
    if (goes_on(search, outcome) && search->audit->job.steps->has_challenge) {
        outcome = search_attack(search, (deducer->limit - deducer->steps) / 4 * 3);
    }
    if (goes_on(search, outcome)) {
        outcome = sweep_first(search, effort);
    }
    if (goes_on(search, outcome) && !search->audit->job.steps->has_challenge) {
        outcome = search_attack(search, (deducer->limit - deducer->steps) / 8);
    }
    for (int round = 0; round < MOST_ROUNDS && goes_on(search, outcome); round++) {
        effort.steps *= 4;
        effort.patience *= 2;
        outcome = sweep_while_useful(search, effort);
    }
    return outcome;
}

static bool read_system(Audit *audit) {
    const AuditJob *job = &audit->job;
    return job->layout ? system_read_plonk(&audit->system, job->layout, job->steps, job->honest)
                       : system_read_r1cs(&audit->system, job->r1cs, job->honest);
}

static void search_system(Audit *audit) {
    static const Verdict VERDICTS[] = {[CASE_OPEN] = VERDICT_UNDECIDED,
                                       [CASE_CLOSED] = VERDICT_PROVED,
                                       [CASE_FORGED] = VERDICT_FORGED};
    Search search = {.audit = audit};
    if (deducer_init(&search.deducer, &audit->system)) {
        search.deducer.limit = audit->max_steps = step_limit(audit);
        audit->verdict = VERDICTS[decide(&search)];
        audit->steps = search.deducer.steps;
    }
    if (audit->verdict == VERDICT_UNDECIDED && search.open.count) {
        audit->suspect = search.open.items[0].group;
    }
    deducer_free(&search.deducer);
    VEC_FREE(&search.open);
}

bool audit_run(Audit *audit, const AuditJob *job) {
    Diag *diag = job->numbers->diag;
    *audit = (Audit){.job = *job, .suspect = NO_WIRE, .values = job->honest};
    system_init(&audit->system, job->honest->field, diag);
    // This also refuses a malformed circuit, and one that has no solution where it should.
    bool accepted = audit_satisfies(audit);
    if (accepted && job->must_fail) {
        audit->verdict = VERDICT_FORGED;
    } else if (!accepted && !job->must_fail) {
        diag_report(diag, ASSIGNER_INTERNAL, NOWHERE, "the circuit rejects the honest assignment");
    } else if (diag_ok(diag) && read_system(audit)) {
        search_system(audit);
    }
    // Without memory, arithmetic yields zeros.
    audit->verdict = diag_ok(diag) ? audit->verdict : VERDICT_UNDECIDED;
    return diag_ok(diag);
}

void audit_free(Audit *audit) {
    system_free(&audit->system);
    values_free(&audit->tampered);
    VEC_FREE(&audit->by_variable);
}
