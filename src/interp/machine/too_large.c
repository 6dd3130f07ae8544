// Adds to the error of a run that grew too large where that happened, why, and what helps. The
// memory may have run out, so nothing here allocates.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include "interp/machine/machine.h"

enum {
    LONGEST_CHAIN = 256, // of calls that is followed
    MOST_REPETITIONS = 128,
    MOST_LINES = 512,
    SHOWN_RUNNING = 6,
    SHOWN_REPETITIONS = 4, // besides those
    SHOWN_LINES = 3,
    REPETITION_PERCENT = 20, // of the operations, to be shown
    LINE_PERCENT = 10,
    SHOWN_BYTES = 256,
    PHRASE_SIZE = 160
};

// A loop or a recursion.
typedef struct {
    const RepeatStats *stats;
    const IrFunction *function;
    bool is_recursion;
    Place own_place;
    Place place; // in the user's code
    bool is_running;
    uint64_t round; // or level, that it has reached if it is running
    uint32_t samples;
    uint32_t last_sample; // plus one
    bool is_shown;
} Repetition;

typedef struct {
    Place place;
    uint32_t samples;
} Line;

typedef struct {
    const Execution *execution;
    Diag *diag;
    Repetition repetitions[MOST_REPETITIONS]; // those that are running first, from the inside out
    size_t repetition_count;
    Line lines[MOST_LINES];
    size_t line_count;
    bool is_steered; // something that has been shown is, by a private value
} Explanation;

typedef struct {
    char text[PHRASE_SIZE];
} Phrase;

PRINTF_LIKE(1, 2) static Phrase phrase(const char *format, ...) {
    Phrase result;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

// `number`, and the caller of the result, are as nodes have them.
static Site find_site(const Execution *execution, uint32_t number) {
    const CallScope *scopes = execution->growth.scopes.items;
    if (!number) {
        return (Site){NULL, execution->job.entry, 0};
    }
    if (execution->job.keeps_sites) {
        Site site = execution->sites.items[number - 1];
        site.caller++;
        return site;
    }
    size_t low = 0;
    for (size_t high = execution->growth.scopes.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(scopes[middle].first_spot <= number ? &low : &high) = middle;
    }
    const IrFunction *function = scopes[low].function;
    return (Site){&function->instructions[number - scopes[low].first_spot], function,
                  scopes[low].caller};
}

// Some instructions, such as those that make local variables, have no line.
static Place place_in(const IrFunction *function, const IrInstruction *instruction) {
    return instruction && instruction->place.line ? instruction->place : function->place;
}

static Place users_place(const Execution *execution, Site site) {
    while (function_is_library(site.function) && site.caller) {
        site = find_site(execution, site.caller);
    }
    return place_in(site.function, site.instruction);
}

// `loop` is the function's count of loops for its recursion. NULL if there is no room.
static Repetition *find_repetition(Explanation *self, const Flow *flow, uint32_t loop,
                                   Place users) {
    const Execution *execution = self->execution;
    const IrFunction *function = flow->function;
    const RepeatStats *stats =
        &execution->growth.stats.items[function - execution->job.module->functions][loop];
    for (size_t i = 0; i < self->repetition_count; i++) {
        if (self->repetitions[i].stats == stats) {
            return &self->repetitions[i];
        }
    }
    if (self->repetition_count == MOST_REPETITIONS) {
        return NULL;
    }
    bool is_recursion = loop == flow->loop_count;
    Place own = place_in(function, is_recursion ? NULL : flow->loops[loop].exit);
    self->repetitions[self->repetition_count] = (Repetition){
        stats, function, is_recursion, own, .place = function_is_library(function) ? users : own};
    return &self->repetitions[self->repetition_count++];
}

// Of a loop that runs at several levels of a recursion, the innermost stands for all.
static void mark_running(Repetition *repetition, uint64_t round) {
    if (repetition && !repetition->is_running) {
        repetition->is_running = true;
        repetition->round = round;
    }
}

// Returns the place in the user's code at which the machine has stopped.
static Place gather_running(Explanation *self, const Machine *machine) {
    const CallStack *stack = &machine->stack;
    Place stop = self->execution->job.entry->place;
    Place users = stop;
    size_t users_frame = stack->frames.count;
    size_t loop = stack->loops.count;
    for (size_t i = stack->frames.count; i-- > 0;) {
        if (users_frame > i) {
            users_frame = i;
            while (users_frame &&
                   function_is_library(stack->frames.items[users_frame].flow->function)) {
                users_frame--;
            }
            const Frame *frame = &stack->frames.items[users_frame];
            users = place_in(frame->flow->function, users_frame + 1 == stack->frames.count
                                                        ? machine->instruction
                                                        : frame->call);
        }
        stop = i + 1 == stack->frames.count ? users : stop;
        const Flow *flow = stack->frames.items[i].flow;
        for (; loop > stack->frames.items[i].first_loop; loop--) {
            const ActiveLoop *active = &stack->loops.items[loop - 1];
            mark_running(find_repetition(self, flow, (uint32_t)(active->loop - flow->loops), users),
                         active->rounds + 1);
        }
        if (stack->frames.items[i].depth) {
            mark_running(find_repetition(self, flow, flow->loop_count, users),
                         stack->frames.items[i].depth + 1);
        }
    }
    return stop;
}

static uint32_t innermost_loop(const Flow *flow, const IrInstruction *instruction) {
    const IrFunction *function = flow->function;
    uint32_t index = (uint32_t)(instruction - function->instructions);
    uint32_t low = 0;
    for (uint32_t high = function->block_count; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        *(function->blocks[middle].first <= index ? &low : &high) = middle;
    }
    return flow->positions[low] == IR_NONE ? IR_NONE : flow->loop_at[flow->positions[low]];
}

static void charge(Repetition *repetition, uint32_t sample) {
    if (repetition && repetition->last_sample != sample + 1) {
        repetition->last_sample = sample + 1;
        repetition->samples++;
    }
}

static void charge_repetitions(Explanation *self, Site site, Place users, uint32_t sample) {
    const Execution *execution = self->execution;
    size_t function = (size_t)(site.function - execution->job.module->functions);
    const Flow *flow = execution->flows[function];
    for (uint32_t loop = innermost_loop(flow, site.instruction); loop != IR_NONE;
         loop = flow->loops[loop].parent) {
        charge(find_repetition(self, flow, loop, users), sample);
    }
    if (execution->growth.stats.items[function][flow->loop_count].most) {
        charge(find_repetition(self, flow, flow->loop_count, users), sample);
    }
}

static void charge_line(Explanation *self, Place place) {
    for (size_t i = 0; i < self->line_count; i++) {
        if (self->lines[i].place.line == place.line && self->lines[i].place.file == place.file) {
            self->lines[i].samples++;
            return;
        }
    }
    if (self->line_count < MOST_LINES) {
        self->lines[self->line_count++] = (Line){{place.file, place.line, 0}, 1};
    }
}

static void gather_samples(Explanation *self) {
    const Execution *execution = self->execution;
    const TraceSample *sample = &execution->growth.sample;
    for (uint32_t i = 0; i < sample->count; i++) {
        Site site = find_site(execution, sample->sites[i]);
        Place users = users_place(execution, site);
        charge_line(self, users);
        for (int step = 0; site.instruction && step < LONGEST_CHAIN; step++) {
            charge_repetitions(self, site, users, i);
            bool was_users = !function_is_library(site.function);
            site = find_site(execution, site.caller);
            users = was_users ? users_place(execution, site) : users;
        }
    }
}

static unsigned percent(const Explanation *self, uint32_t samples) {
    uint32_t count = self->execution->growth.sample.count;
    return samples ? (100 * samples + count / 2) / count : 0;
}

static Phrase describe_source(const Explanation *self, uint32_t source) {
    if (source >= SOURCE_UNNAMED) {
        return phrase("a private value");
    }
    const char *name = self->execution->job.entry->parameters[source - 1].name;
    return name ? phrase("the private input '%s'", name)
                : phrase("the private input '%%%" PRIu32 "'", source - 1);
}

// Without the arguments of templates, which would fill the message.
static Phrase short_name(const IrFunction *function) {
    enum { LONGEST = 80 };
    const char *name = function->source_name;
    const char *operator_name = strstr(name, "operator");
    Phrase result = {0};
    size_t length = 0;
    size_t depth = 0;
    for (const char *at = name; *at && length < LONGEST; at++) {
        bool is_bracket = !operator_name || at < operator_name || depth;
        if (*at == '<' && is_bracket) {
            depth++;
        } else if (*at == '>' && depth) {
            depth--;
        } else if (!depth) {
            result.text[length++] = *at;
        }
    }
    return result;
}

static Phrase describe_repetition(const Repetition *repetition) {
    const char *noun = repetition->is_recursion ? "recursion" : "loop";
    Phrase name = short_name(repetition->function);
    if (!function_is_library(repetition->function)) {
        return phrase("this %s in '%s'", noun, name.text);
    }
    if (repetition->function->is_runtime) {
        return phrase("a %s in '%s'", noun, name.text);
    }
    Place own = repetition->own_place;
    const char *slash = own.file ? strrchr(own.file, '/') : NULL;
    return phrase("the %s in '%s' (%s:%" PRIu32 ")", noun, name.text, slash ? slash + 1 : "",
                  own.line);
}

static void show_repetition(Explanation *self, Repetition *repetition) {
    const char *step = repetition->is_recursion ? "level" : "round";
    const RepeatStats *stats = repetition->stats;
    Phrase subject = describe_repetition(repetition);
    Phrase length = repetition->is_running ? phrase("is at %s %" PRIu64, step, repetition->round)
                                           : phrase("has up to %" PRIu64 " %s%s", stats->most, step,
                                                    stats->most == 1 ? "" : "s");
    Phrase earlier = {0};
    Phrase share = {0};
    Phrase source = {0};
    if (repetition->is_running && stats->most > repetition->round) {
        earlier = phrase(" (it has reached %" PRIu64 ")", stats->most);
    }
    if (percent(self, repetition->samples)) {
        share = phrase(" and holds %u%% of the operations", percent(self, repetition->samples));
    }
    if (stats->source) {
        source = phrase("; its end depends on %s", describe_source(self, stats->source).text);
        self->is_steered = true;
    }
    diag_note(self->diag, repetition->place, "%s %s%s%s%s", subject.text, length.text, earlier.text,
              share.text, source.text);
    repetition->is_shown = true;
}

// Of two with the same share, the outer was found later. So a nest reads from the outside in.
static Repetition *costliest_not_shown(Explanation *self) {
    Repetition *best = NULL;
    for (size_t i = 0; i < self->repetition_count; i++) {
        Repetition *other = &self->repetitions[i];
        if (!other->is_shown && percent(self, other->samples) >= REPETITION_PERCENT &&
            (!best || other->samples >= best->samples)) {
            best = other;
        }
    }
    return best;
}

// Of a deep nest, the outermost and the innermost are shown.
static void show_repetitions(Explanation *self) {
    size_t running = 0;
    while (running < self->repetition_count && self->repetitions[running].is_running) {
        running++;
    }
    for (size_t i = running; i-- > 0;) {
        if (i < SHOWN_RUNNING / 2 || running - i <= SHOWN_RUNNING / 2) {
            show_repetition(self, &self->repetitions[i]);
        }
    }
    for (size_t shown = running < SHOWN_RUNNING ? running / 2 : SHOWN_RUNNING / 2;
         shown < SHOWN_REPETITIONS && costliest_not_shown(self); shown++) {
        show_repetition(self, costliest_not_shown(self));
    }
}

static void show_lines(Explanation *self) {
    for (int shown = 0; shown < SHOWN_LINES && self->line_count; shown++) {
        Line *best = self->lines;
        for (size_t i = 1; i < self->line_count; i++) {
            best = self->lines[i].samples > best->samples ? &self->lines[i] : best;
        }
        if (percent(self, best->samples) >= LINE_PERCENT) {
            diag_note(self->diag, best->place, "this line makes %u%% of the operations",
                      percent(self, best->samples));
        }
        best->samples = 0;
    }
}

static void show_allocation(const Explanation *self) {
    const Execution *execution = self->execution;
    LargestAllocation largest = execution->growth.largest;
    if (largest.bytes < SHOWN_BYTES) {
        return;
    }
    Site site = find_site(execution, largest.site);
    Place place = users_place(execution, site);
    if (largest.global) {
        diag_note(self->diag, NOWHERE,
                  "the largest allocation is the global '%s', of %" PRIu64 " bytes",
                  largest.global->name, largest.bytes);
    } else if (largest.has_unknown_size) {
        diag_note(self->diag, place,
                  "the largest allocation is made here, with room for %" PRIu64
                  " bytes, as its size depends on %s; lower that with --max-allocation",
                  largest.bytes,
                  largest.source ? describe_source(self, largest.source).text : "a public input");
    } else if (site.instruction && site.instruction->opcode == IR_ALLOCA) {
        diag_note(self->diag, place,
                  "the largest allocation, of %" PRIu64 " bytes, is a variable of '%s'",
                  largest.bytes, short_name(site.function).text);
    } else {
        diag_note(self->diag, place, "the largest allocation, of %" PRIu64 " bytes, %s",
                  largest.bytes, largest.site ? "is made here" : "is an argument or the result");
    }
}

static void show_advice(const Explanation *self) {
    const Execution *execution = self->execution;
    if (execution->survey.pools.count) {
        diag_note(self->diag, NOWHERE,
                  "the circuit holds steered code as often as the budget allows it to run; a "
                  "smaller budget, or one fitted to shorter samples, makes it smaller");
    } else if (self->is_steered && execution->job.budget) {
        diag_note(self->diag, NOWHERE,
                  "even under a budget, the first rounds of a loop that also counts to a constant "
                  "are unrolled; lower that constant, or let only the data end the loop");
    } else if (self->is_steered) {
        diag_note(self->diag, NOWHERE,
                  "where a private input steers the code, every path is unrolled; with --budget "
                  "fit the circuit follows the work that is done instead");
    }
}

static Phrase describe_memory_cap(void) {
    enum { MEGABYTE = 1000000 };
    struct rlimit data = {RLIM_INFINITY, RLIM_INFINITY};
    struct rlimit addresses = data;
    (void)getrlimit(RLIMIT_DATA, &data);
    (void)getrlimit(RLIMIT_AS, &addresses);
    rlim_t cap = data.rlim_cur < addresses.rlim_cur ? data.rlim_cur : addresses.rlim_cur;
    return cap == RLIM_INFINITY
               ? (Phrase){0}
               : phrase("; this process may use %" PRIu64 " MB", (uint64_t)cap / MEGABYTE);
}

static bool is_out_of_memory(const Diag *diag) {
    Diag model = {0};
    diag_out_of_memory(&model);
    return strcmp(diag_get(diag, 0).text, diag_get(&model, 0).text) == 0;
}

// The notes that the error had come last: the room may not be enough for all.
static void explain(Explanation *self, Place place, const char *activity) {
    Diag bare = *self->diag;
    uint64_t operations = self->execution->growth.sample.operations;
    *self->diag = (Diag){0};
    if (is_out_of_memory(&bare)) {
        Phrase size = operations
                          ? phrase(", with %" PRIu64 " operations on unknown values", operations)
                          : (Phrase){0};
        diag_report_code(self->diag, bare.code, place, "out of memory while %s%s%s", activity,
                         size.text, describe_memory_cap().text);
    } else {
        diag_report_code(self->diag, bare.code, place, "%s", diag_get(&bare, 0).text);
    }
    show_repetitions(self);
    show_advice(self);
    show_allocation(self);
    show_lines(self);
    for (size_t i = 1; i < bare.count; i++) {
        diag_add(self->diag, diag_get(&bare, i));
    }
}

// An error that has a place has been explained, or is a hint's.
static bool is_bare(const Diag *diag) {
    return !diag_ok(diag) && diag->code == ASSIGNER_CODE_TOO_LARGE && !diag_get(diag, 0).place.file;
}

// Where the operations come from is beside the point if there are few.
void machine_explain_size(Machine *machine) {
    if (!is_bare(machine->diag)) {
        return;
    }
    Explanation self = {.execution = machine->execution, .diag = machine->diag};
    Place place = gather_running(&self, machine);
    execution_sample_trace(machine->execution);
    if (is_out_of_memory(machine->diag) ||
        machine->execution->growth.sample.operations > machine->budget.allowed.operations / 2) {
        gather_samples(&self);
    }
    explain(&self, place, "interpreting");
}

void execution_explain_size(const Execution *execution, const IrFunction *entry,
                            const char *activity, Diag *diag) {
    if (is_bare(diag)) {
        Explanation self = {.execution = execution, .diag = diag};
        gather_samples(&self);
        explain(&self, entry->place, activity);
    }
}
