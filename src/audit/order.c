// Which unknowns are worth a case split, and in what order.
#include "audit/search.h"

typedef struct {
    const Steps *top;
    const Wiring *wiring;
    Rank *ranks; // by wire
    Scope scope;
    const Step *call;  // NULL in the top
    Wire *first_picks; // by advice: a wire plus one, or 0
} Ranker;

static Rank new_rank(const Ranker *ranker, Wire wire) {
    return (Rank){.time = ranker->call ? ranker->call->wire : wire + 1,
                  .group = ranker->scope.base + wire};
}

static Rank rank_of_pick(const Ranker *ranker, const Step *step) {
    enum { ADVICE, OUTPUT, OFFSET };
    const uint32_t *pick = ranker->scope.steps->widths.items + step->first_width;
    Wire *first_plus_one = &ranker->first_picks[pick[ADVICE]];
    *first_plus_one = *first_plus_one ? *first_plus_one : step->wire + 1;
    Rank rank = new_rank(ranker, *first_plus_one - 1);
    rank.output = pick[OUTPUT];
    rank.offset = pick[OFFSET];
    return rank;
}

// The digits or the copy of a lone wire stand where that wire does.
static Rank rank_of_source(const Ranker *ranker, const Step *step) {
    Wire whole = step_lone_wire(step);
    return whole == NO_WIRE ? new_rank(ranker, step->wire)
                            : ranker->ranks[ranker->scope.base + whole];
}

static void rank_step(const Ranker *ranker, const Step *step) {
    Rank *ranks = ranker->ranks + ranker->scope.base + step->wire;
    if (step->kind == STEP_PICK) {
        *ranks = rank_of_pick(ranker, step);
    } else if (step->kind == STEP_COMPUTE) {
        *ranks = rank_of_source(ranker, step);
    } else if (step->kind == STEP_SPLIT) {
        Rank rank = rank_of_source(ranker, step);
        for (uint32_t i = 0; i < step->part_count; i++) {
            ranks[i] = rank;
            rank.offset += ranker->scope.steps->widths.items[step->first_width + i];
        }
    } else if (step->kind == STEP_INPUT && ranker->call) {
        uint32_t first = ranker->top->calls.items[ranker->call->call].first_argument;
        *ranks = ranker->ranks[ranker->top->arguments.items[first + step->input]];
    } else {
        *ranks = new_rank(ranker, step->wire);
    }
}

// Ports and results stand where the wires do that they come from. False when out of memory.
static bool rank_scope(Ranker ranker) {
    const Steps *steps = ranker.scope.steps;
    ranker.first_picks = calloc((size_t)steps->advice_count + 1, sizeof *ranker.first_picks);
    bool done = ranker.first_picks != NULL;
    for (size_t i = 0; done && i < steps->count; i++) {
        const Step *step = &steps->items[i];
        if (step->kind == STEP_CALL) {
            Scope callee = wiring_scope(ranker.wiring, steps, step->call);
            done = rank_scope((Ranker){steps, ranker.wiring, ranker.ranks, callee, step, NULL});
            for (uint32_t k = 0; k < step->part_count; k++) {
                ranker.ranks[step->wire + k] =
                    ranker.ranks[callee.base + callee.steps->outputs.items[k].wire];
            }
        } else if (step_wire_count(step)) {
            rank_step(&ranker, step);
        }
    }
    free(ranker.first_picks);
    return done;
}

static bool rank_wires(Search *search) {
    const Steps *top = search->audit->job.steps;
    const Wiring *wiring = &search->audit->job.honest->wiring;
    search->wire_ranks = ARENA_NEW(&search->deducer.arena, Rank, wiring->wire_count);
    return search->wire_ranks &&
           rank_scope((Ranker){top, wiring, search->wire_ranks, .scope = {top, 0}});
}

static void add_open(Search *search, bool *is_open, Variable variable) {
    System *system = search->deducer.system;
    if (!is_open[variable] && !deducer_knows(&search->deducer, variable)) {
        WireCell origin = system->variables.items[variable].origin;
        Rank rank = origin.wire_plus_one ? search->wire_ranks[origin.wire_plus_one - 1]
                                         : (Rank){.time = UINT32_MAX, .group = NO_WIRE};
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

int compare_ranks(const void *first, const void *second) {
    const Rank *a = first;
    const Rank *b = second;
    const uint32_t keys[][2] = {{a->time, b->time},
                                {a->group, b->group},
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
