// Which unknowns are worth a case split, and in what order.
#include "audit/search.h"

static Rank rank_of_pick(const Steps *steps, const Step *step, Wire *first_picks) {
    enum { ADVICE, OUTPUT, OFFSET };
    const uint32_t *pick = steps->widths.items + step->first_width;
    Wire *first_plus_one = &first_picks[pick[ADVICE]];
    *first_plus_one = *first_plus_one ? *first_plus_one : step->wire + 1;
    return (Rank){*first_plus_one - 1, pick[OUTPUT], pick[OFFSET], 0};
}

// The digits of a lone wire stand where that wire does.
static void rank_digits(const Steps *steps, const Step *step, Rank *ranks) {
    const Linear *whole = step->source.rest;
    bool is_wire = !step->source.left && linear_count(whole) == 1 && num_is(whole->constant, 0);
    Rank rank = is_wire ? ranks[whole->terms[0].wire] : (Rank){.group = step->wire};
    for (uint32_t i = 0; i < step->part_count; i++) {
        ranks[step->wire + i] = rank;
        rank.offset += steps->widths.items[step->first_width + i];
    }
}

static bool rank_wires(Search *search) {
    const Steps *steps = search->audit->job.steps;
    Rank *ranks = search->wire_ranks = ARENA_NEW(&search->deducer.arena, Rank, steps->wire_count);
    Wire *first_picks = ARENA_NEW(&search->deducer.arena, Wire, steps->advice_count);
    for (size_t i = 0; ranks && first_picks && i < steps->count; i++) {
        const Step *step = &steps->items[i];
        if (step->kind == STEP_PICK) {
            ranks[step->wire] = rank_of_pick(steps, step, first_picks);
        } else if (step->kind == STEP_SPLIT) {
            rank_digits(steps, step, ranks);
        } else if (step_wire_count(step)) {
            ranks[step->wire] = (Rank){.group = step->wire};
        }
    }
    return ranks && first_picks;
}

static void add_open(Search *search, bool *is_open, Variable variable) {
    System *system = search->deducer.system;
    if (!is_open[variable] && !deducer_knows(&search->deducer, variable)) {
        WireCell origin = system->variables.items[variable].origin;
        Rank rank = origin.wire_plus_one ? search->wire_ranks[origin.wire_plus_one - 1]
                                         : (Rank){.group = NO_WIRE};
        rank.offset += origin.shift;
        rank.variable = variable;
        is_open[variable] = SYSTEM_PUSH(system, &search->open, rank);
    }
}

// An unknown that is multiplied by zero is not among the parts, so it is tied to nothing.
static void add_neighbours(Search *search, bool *is_open, uint32_t constraint) {
    Deducer *deducer = &search->deducer;
    const System *system = deducer->system;
    if (constraint < system->equations.count) {
        deducer_gather(deducer, system->equations.items[constraint]);
        bool is_tied = false;
        for (uint32_t i = 0; i < deducer->part_count; i++) {
            is_tied = is_tied || is_open[deducer->parts[i].variable];
        }
        for (uint32_t i = 0; is_tied && i < deducer->part_count; i++) {
            add_open(search, is_open, deducer->parts[i].variable);
        }
        deducer->queued[constraint] = is_tied;
        return;
    }
    Membership lookup = system->lookups.items[constraint - system->equations.count];
    for (uint32_t i = 0; i < system->relations.items[lookup.relation].width; i++) {
        add_open(search, is_open, system->members.items[lookup.first + i]);
    }
}

// Nothing is queued now, so those marks can say which constraints are done.
static void spread(Search *search, bool *is_open) {
    Deducer *deducer = &search->deducer;
    for (size_t i = 0; i < search->open.count; i++) {
        Variable variable = search->open.items[i].variable;
        for (size_t k = deducer->first_use[variable]; k < deducer->first_use[variable + 1]; k++) {
            if (!deducer->queued[deducer->uses[k]]) {
                add_neighbours(search, is_open, deducer->uses[k]);
            }
        }
    }
    for (size_t i = 0; i < deducer->system->equations.count; i++) {
        deducer->queued[i] = 0;
    }
}

static int compare_ranks(const void *first, const void *second) {
    const Rank *a = first;
    const Rank *b = second;
    const uint32_t keys[][2] = {{a->group, b->group},
                                {a->output, b->output},
                                {b->offset, a->offset},
                                {b->variable, a->variable}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

bool search_list_open(Search *search) {
    const System *system = search->deducer.system;
    bool *is_open = calloc(system->variables.count + 1, sizeof *is_open);
    if (!is_open || !(search->wire_ranks || rank_wires(search))) {
        free(is_open);
        return diag_out_of_memory(system->diag);
    }
    search->open.count = 0;
    deducer_undo(&search->deducer, 0);
    if (search->audit->job.must_fail) {
        for (Variable i = 0; i < system->variables.count; i++) {
            add_open(search, is_open, i);
        }
    } else {
        for (size_t i = 0; i < system->results.count; i++) {
            add_open(search, is_open, system->results.items[i]);
        }
        spread(search, is_open);
    }
    free(is_open);
    if (search->open.count) {
        qsort(search->open.items, search->open.count, sizeof(Rank), compare_ranks);
    }
    search->deducer.steps += search->open.count;
    return diag_ok(system->diag);
}
