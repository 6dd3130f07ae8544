#include "flaws.h"

#include "interp/pools/state.h"
#include "testing.h"

#define WRAP(name)                                                                                 \
    __typeof__(name) real_##name __asm__("__real_" #name);                                         \
    __typeof__(name) flawed_##name __asm__("__wrap_" #name)

WRAP(entries_add_passage);
WRAP(entries_add_cell);
WRAP(run_guess);
WRAP(run_require_zero);
WRAP(tally_commit);
WRAP(trace_pick);
WRAP(trace_require);

static Flaw current;
static Term takers; // of the cell that is being closed, under OFFER_TWICE

void flaw_set(Flaw flaw) {
    current = flaw;
}

static unsigned passage_records(const Pools *pools, const Passage *passage) {
    for (size_t i = 0; i < pools->segments.count; i++) {
        if (passage == &segment_at(pools, i)->state) {
            return segment_at(pools, i)->point.callee ? WAITS : JUMPS;
        }
    }
    return passage == &pools->result ? RESULTS : RETURNS;
}

static FlawKind flaw_of_field(unsigned records, size_t field) {
    if (records == RESULTS || field >= PASSAGE_HEAD) {
        return NO_VALUES;
    }
    if (field == (records == RETURNS ? 0 : 1)) {
        return NO_FRAME;
    }
    return records == WAITS ? NO_CALLEE : NO_CLOCK;
}

void flawed_entries_add_passage(EntryList *entries, Machine *machine, Term count,
                                const Passage *passage, const Value *values) {
    unsigned records = passage_records(machine->pools, passage);
    FlawKind flaw = current.records & records ? current.kind : FLAWLESS;
    Passage copy = *passage;
    ValueList fields = {0};
    for (size_t i = 0; i < passage->count; i++) {
        assert_true(VEC_PUSH(&fields, flaw == flaw_of_field(records, i) ? (Value){0} : values[i]));
    }
    copy.kind = flaw == NO_KIND ? RECORD_KINDS - 1 : copy.kind;
    real_entries_add_passage(entries, machine, flaw == NO_RECORD ? NUM_ZERO : count, &copy,
                             fields.items);
    VEC_FREE(&fields);
}

void flawed_entries_add_cell(EntryList *entries, Trace *trace, Term count, CellKey key, Term value,
                             Term time) {
    FlawKind flaw = current.records >> term_count(key.space) & 1 ? current.kind : FLAWLESS;
    count = num_is(takers, 0) ? count : trace_mul(trace, count, takers);
    takers = NUM_ZERO;
    key.space = flaw == NO_KIND ? num_small(SPACE_CELLS) : key.space;
    key.origin = flaw == NO_ORIGIN ? NUM_ZERO : key.origin;
    key.offset = flaw == NO_OFFSET ? NUM_ZERO : key.offset;
    real_entries_add_cell(entries, trace, count, key, flaw == NO_VALUES ? NUM_ZERO : value,
                          flaw == NO_TIME ? NUM_ZERO : time);
}

static bool is_advice(const Trace *trace, Term term, uint32_t kind) {
    return trace_is(trace, term, OP_ADVICE) && num_is(trace_node(trace, term).a, kind);
}

// Of the ticks that a segment guesses, only an age is not the scout's own answer.
Term flawed_run_guess(SegmentRun *run, Term value, uint32_t bits, GuessKind kind, uint32_t set) {
    Trace *trace = &run->body->trace;
    Term advice = trace_is(trace, value, OP_PICK) ? trace_node(trace, value).a : NUM_ZERO;
    if (current.kind == NEGATIVE_AGE && kind == GUESS_TICK && num_is(advice, 0)) {
        Term raised = real_run_guess(run, trace_add(trace, value, NUM_ONE), bits, kind, set);
        return trace_sub(trace, raised, NUM_ONE);
    }
    if (current.kind == OFFER_TWICE && bits == 1 && is_advice(trace, advice, SCOUT_CLOSE)) {
        takers = real_run_guess(run, real_trace_pick(trace, advice, 1, 0, 2), 2, kind, set);
        return NUM_ONE;
    }
    return real_run_guess(run, value, bits, kind, set);
}

void flawed_run_require_zero(SegmentRun *run, Term condition, Term term, const char *cause) {
    if (current.kind != NO_REQUIREMENT || !strstr(cause, current.cause)) {
        real_run_require_zero(run, condition, term, cause);
    }
}

// The tally's calls to itself do not come here.
void flawed_tally_commit(Tally *tally, Term term) {
    if (current.kind != UNHASHED_PORTS) {
        real_tally_commit(tally, term);
    }
}

Term flawed_trace_pick(Trace *trace, Term advice, uint32_t output, uint32_t offset,
                       uint32_t count) {
    enum { GAP_BITS = LARGEST_ALLOCATION_BITS + 1 - 3 };
    FlawKind flaw = is_advice(trace, advice, ADVICE_SCOUT) ? current.kind : FLAWLESS;
    count += flaw == FIRST_OFFER_TWICE && count == 1;
    // The top finds a table's readers by their origins, to know how wide its counts must be.
    count = flaw == NO_ORIGIN && !count ? TICK_BITS : count;
    Term pick = real_trace_pick(trace, advice, output, offset, count);
    if (flaw != NEGATIVE_GAP || count != GAP_BITS) {
        return pick;
    }
    Term sign = real_trace_pick(trace, advice, output, count, 1);
    return trace_sub(trace, pick, trace_shift_left(trace, sign, count));
}

void flawed_trace_require(Trace *trace, Term term, Num value, uint32_t failure) {
    if (current.kind != UNTIED_GUESSES || !trace_is(trace, term, OP_FIELD_SUB) ||
        !trace_is(trace, trace_node(trace, term).b, OP_INPUT)) {
        real_trace_require(trace, term, value, failure);
    }
}
