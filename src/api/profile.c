// Where the constraints or rows go: by call stack for flame graphs, and by function and line.
#include <string.h>

#include "api/handles.h"
#include "support/intern.h"

typedef enum { BY_STACK, BY_FUNCTION, BY_LINE } Grouping;

typedef struct {
    const char *name;
    uint64_t cost;
} Share;

typedef struct {
    INTERNED(Share) shares;
    uint64_t total;
} Tally;

// A frame of a folded stack may hold neither of its separators.
static void append_frame(Text *name, Site site, Grouping grouping) {
    Place place = site.instruction ? site.instruction->place : site.function->place;
    size_t start = name->count;
    text_printf(name, "%s", site.function->source_name);
    if (grouping != BY_FUNCTION) {
        text_printf(name, " (%s:%u)", place.file ? place.file : "", place.line);
    }
    for (size_t i = start; i < name->count; i++) {
        if (name->items[i] == ';' || (unsigned char)name->items[i] < ' ') {
            name->items[i] = name->items[i] == ';' ? ',' : '?'; // Rust has [u8; 4]
        }
    }
}

static void append_stack(Text *name, const Execution *execution, Site site, int depth) {
    enum { DEEPEST = 200 };
    if (site.caller != IR_NONE && depth < DEEPEST &&
        !execution->sites.items[site.caller].function->is_adapter) {
        append_stack(name, execution, execution->sites.items[site.caller], depth + 1);
        text_append(name, ";", 1);
    }
    append_frame(name, site, BY_STACK);
}

static bool add_share(Tally *tally, Arena *arena, const Text *name, uint64_t cost) {
    Share share = {text_string(name), cost};
    Share *known = INTERN_FIND(&tally->shares, &share, name, name);
    tally->total += cost;
    if (known) {
        known->cost += cost;
        return true;
    }
    share.name = arena_text(arena, name->items, name->count);
    return share.name && !name->failed && INTERN(&tally->shares, &share, name, name);
}

static int compare_shares(const void *first, const void *second) {
    const Share *a = first;
    const Share *b = second;
    return a->cost == b->cost ? strcmp(a->name, b->name)
                              : (a->cost < b->cost) - (a->cost > b->cost);
}

uint64_t run_profile_size(const assigner_run *run) {
    return run->is_partial ? run->circuit.execution.growth.sample.operations
                           : run_total_size(run, run->circuit.backend->first_size);
}

// Rows are shared out in proportion to cells.
static bool take_tally(Tally *tally, assigner_run *run, Grouping grouping) {
    const Execution *execution = &run->circuit.execution;
    Text name = {0};
    bool done = true;
    for (size_t i = 0; done && i < run->circuit.costs.count; i++) {
        if (run->circuit.costs.items[i]) {
            Site site =
                i ? execution->sites.items[i - 1] : (Site){NULL, execution->job.entry, IR_NONE};
            name.count = 0;
            if (grouping == BY_STACK) {
                append_stack(&name, execution, site, 0);
            } else {
                append_frame(&name, site, grouping);
            }
            done = add_share(tally, &run->arena, &name, run->circuit.costs.items[i]);
        }
    }
    text_free(&name);
    hash_free(&tally->shares.index);
    if (tally->shares.count) {
        qsort(tally->shares.items, tally->shares.count, sizeof(Share), compare_shares);
    }
    for (size_t i = 0; tally->total && i < tally->shares.count; i++) {
        uint64_t *cost = &tally->shares.items[i].cost;
        *cost = (*cost * run_profile_size(run) + tally->total / 2) / tally->total;
    }
    return done || diag_out_of_memory(&run->diag);
}

bool describe_profile(assigner_run *run, Text *text) {
    enum { MOST_LINES = 10 };
    bool done = true;
    for (Grouping grouping = BY_FUNCTION; done && grouping <= BY_LINE; grouping++) {
        Tally tally = {0};
        done = take_tally(&tally, run, grouping);
        text_printf(text, "%s%12s  %s", text->count ? "\n" : "",
                    assigner_size_name(run->circuit.backend->first_size),
                    grouping == BY_LINE ? "line" : "function");
        for (size_t i = 0; i < tally.shares.count && i < MOST_LINES; i++) {
            text_printf(text, "\n%12lu  %s", (unsigned long)tally.shares.items[i].cost,
                        tally.shares.items[i].name);
        }
        VEC_FREE(&tally.shares);
    }
    return done;
}

bool write_profile(Output *output, assigner_run *run) {
    if (!run->options.keep_profile) {
        return DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, NOWHERE,
                         "a profile can be written only for a run with keep_profile");
    }
    Tally tally = {0};
    Text lines = {0};
    bool done = take_tally(&tally, run, BY_STACK);
    for (size_t i = 0; i < tally.shares.count; i++) {
        text_printf(&lines, "%s %lu\n", tally.shares.items[i].name,
                    (unsigned long)tally.shares.items[i].cost);
    }
    output_write(output, lines.items, lines.count);
    done = done && (!lines.failed || diag_out_of_memory(&run->diag));
    VEC_FREE(&tally.shares);
    text_free(&lines);
    return done;
}
