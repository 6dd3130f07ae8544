#include "rogue.h"

#include <string.h>

#include "testing.h"
#include "trace/evaluate.h"
#include "trace/scout_program.h"

enum {
    MOST_VALUES = 8,
    MOST_FRAMES = 10,
    MOST_SEGMENTS = 16,
    MOST_RECORDS = 256,
    CHOICES = 16,
    MOST_GUESSES = 64
};

// Its first value is the clock or the callee's tick, and its second the frame's tick. A return has
// the frame's tick and then the clock.
typedef struct {
    uint32_t segment;
    size_t count;
    Num values[MOST_VALUES];
} Handover;

// Between two steps.
typedef struct {
    ExitKind exit;
    Handover passed;
    size_t depth;
    Handover waiting[MOST_FRAMES];
} Position;

typedef struct {
    Num space;
    Num origin;
    Num offset;
} Address;

typedef struct {
    Address address;
    Num value;
    Num time;
    uint32_t takers;
    bool is_blank;
    bool is_hidden; // from later accesses
} Offer;

typedef struct {
    uint32_t step;
    Address address;
} Access;

struct Rogue {
    NumPool *numbers;
    ScoutProgram program;
    VEC(Offer) offers; // those of the top come first
    size_t first_count;
    Position start;
    // Of the true run.
    VEC(Position) positions;
    VEC(Access) accesses;
    bool knows_truth;
    // Of one run.
    Lie lie;
    bool has_lied;
    bool is_stuck;
    uint32_t step;
    Position now;
    uint32_t runs[MOST_SEGMENTS];
    uint32_t takers[MOST_RECORDS]; // by offer, as the run before found them
    NumList outputs;
    // Of one step.
    Handover state;
    Handover returned;
    uint32_t guesses;
    NumList values;
    VEC(Handover) answers;
};

static Num flip(const Rogue *rogue, Num number) {
    return num_add(rogue->numbers, number, num_small(num_low_u64(number) % 2 ? -1 : 1));
}

static Handover handover_of(uint32_t segment, const Num *values, size_t count) {
    Handover handover = {.segment = segment, .count = count};
    assert_in_range(count, 0, MOST_VALUES);
    memcpy(handover.values, values, count * sizeof *values);
    return handover;
}

static void take_exit(Rogue *rogue, const Num *items, size_t count) {
    enum { IS_TAKEN, KIND, SEGMENT, VALUES };
    Position *now = &rogue->now;
    if (num_is(items[IS_TAKEN], 0)) {
        return;
    }
    Handover handover = handover_of(term_count(items[SEGMENT]), items + VALUES, count - VALUES);
    if (!num_is(items[KIND], EXIT_FRAME)) {
        now->exit = (ExitKind)term_count(items[KIND]);
        now->passed = handover;
    } else if (now->depth < MOST_FRAMES) {
        now->waiting[now->depth++] = handover;
    } else {
        rogue->is_stuck = true;
    }
}

static int count_differences(Address a, Address b) {
    return !num_equal(a.space, b.space) + !num_equal(a.origin, b.origin) +
           !num_equal(a.offset, b.offset);
}

// The offer with this number among those at the address, or else the latest. NULL if there is none.
static Offer *find_offer(const Rogue *rogue, Address address, uint32_t number) {
    Offer *found = NULL;
    for (size_t i = 0, seen = 0; i < rogue->offers.count && seen <= number; i++) {
        Offer *offer = &rogue->offers.items[i];
        if (!offer->is_hidden && !count_differences(offer->address, address)) {
            found = offer;
            seen++;
        }
    }
    return found;
}

static Offer *add_offer(Rogue *rogue, Offer offer) {
    assert_true(rogue->offers.count < MOST_RECORDS && VEC_PUSH(&rogue->offers, offer));
    return &VEC_LAST(&rogue->offers);
}

// The lie that an access to the address tells now.
static LieKind lie_at(const Rogue *rogue, Address address) {
    if (rogue->lie.kind < STALE || rogue->has_lied) {
        return NO_LIE;
    }
    Access access = rogue->accesses.items[rogue->lie.at];
    bool is_there = access.step == rogue->step && !count_differences(access.address, address);
    return is_there ? rogue->lie.kind : NO_LIE;
}

static Num peek(Rogue *rogue, Address address) {
    LieKind lie = lie_at(rogue, address);
    address = lie == ELSEWHERE ? rogue->accesses.items[rogue->lie.choice].address : address;
    const Offer *latest = find_offer(rogue, address, UINT32_MAX);
    if (!latest || lie == BLANK_AGAIN) {
        return NUM_ZERO;
    }
    if (lie == NO_LIE || lie == ELSEWHERE) {
        return latest->value;
    }
    const Offer *chosen = find_offer(rogue, address, rogue->lie.choice);
    rogue->is_stuck |=
        (chosen == latest && lie != INVENT) ||
        (rogue->lie.choice && chosen == find_offer(rogue, address, rogue->lie.choice - 1));
    return chosen == latest ? flip(rogue, latest->value) : chosen->value;
}

// Where nothing is offered, only a blank can make it so.
static Num take_offer(Rogue *rogue, Address address, LieKind lie) {
    Offer *offer = find_offer(rogue, address, lie == STALE ? rogue->lie.choice : UINT32_MAX);
    if (!offer || lie == BLANK_AGAIN) {
        uint64_t origin = num_low_u64(address.origin);
        bool is_blank = num_is(address.space, SPACE_CELLS) && origin % 2 &&
                        origin >= rogue->program.heading.first_inner;
        offer = add_offer(rogue, (Offer){.address = address, .is_blank = is_blank});
    }
    offer->takers++;
    return offer->time;
}

static Handover close_cell(Rogue *rogue, const Num *items) {
    enum { IS_USED, SPACE, ORIGIN, OFFSET, VALUE, TIME, IS_NEW };
    Address address = {items[SPACE], items[ORIGIN], items[OFFSET]};
    bool is_new = !num_is(items[IS_NEW], 0);
    bool changes = num_is(address.space, SPACE_CELLS) || num_is(address.space, SPACE_HEADERS);
    if (num_is(items[IS_USED], 0)) {
        return (Handover){0};
    }
    if (!rogue->knows_truth && !is_new) {
        assert_true(VEC_PUSH(&rogue->accesses, (Access){rogue->step, address}));
    }
    LieKind lie = is_new ? NO_LIE : lie_at(rogue, address);
    rogue->has_lied |= lie != NO_LIE;
    address = lie == ELSEWHERE ? rogue->accesses.items[rogue->lie.choice].address : address;
    Num time = is_new || lie == VOUCH ? items[TIME] : take_offer(rogue, address, lie);
    if (!changes && !is_new) {
        return (Handover){0};
    }
    add_offer(rogue, (Offer){address, items[VALUE], items[TIME], .takers = lie == VOUCH,
                             .is_hidden = lie == VOUCH});
    Num takers = num_small(rogue->takers[rogue->offers.count - 1]);
    return handover_of(0, (Num[]){changes ? time : takers, takers}, 2);
}

static Num guess(Rogue *rogue, Num honest) {
    Lie lie = rogue->lie;
    bool lies = rogue->guesses++ == lie.choice && lie.kind == MISGUESS && lie.at == rogue->step;
    rogue->has_lied |= lies;
    return lies ? flip(rogue, honest) : honest;
}

static Handover act(Rogue *rogue, const Trace *trace, Node node) {
    Num items[2 * MOST_VALUES] = {0};
    size_t count = 0;
    for (Term list = node.b; term_is_node(list); list = trace_node(trace, list).b) {
        assert_true(count < COUNT_OF(items));
        items[count++] = term_value(&rogue->values, trace_node(trace, list).a);
    }
    switch (term_count(node.a)) {
    case SCOUT_STATE:
        return rogue->state;
    case SCOUT_RETURNED:
        return rogue->returned;
    case SCOUT_EXIT:
        take_exit(rogue, items, count);
        return (Handover){0};
    case SCOUT_PEEK:
        return (Handover){.values = {peek(rogue, (Address){items[0], items[1], items[2]})}};
    case SCOUT_CLOSE:
        return close_cell(rogue, items);
    default:
        return (Handover){.values = {guess(rogue, items[0])}};
    }
}

static void evaluate(Rogue *rogue, const Trace *trace) {
    Evaluator evaluator = {.trace = trace, .values = &rogue->values};
    rogue->answers.count = 0;
    rogue->guesses = 0;
    assert_true(VEC_RESIZE(&rogue->values, trace->nodes.count));
    for (size_t i = 0; i < trace->nodes.count; i++) {
        Node node = trace->nodes.items[i];
        Num *value = &rogue->values.items[i];
        if (node.op == OP_ADVICE) {
            Handover answer = act(rogue, trace, node);
            *value = num_small((int64_t)rogue->answers.count);
            assert_true(VEC_PUSH(&rogue->answers, answer));
        } else if (node.op == OP_PICK) {
            uint32_t answer = term_count(term_value(&rogue->values, node.a));
            *value = rogue->answers.items[answer].values[term_count(node.b)];
            *value =
                pick_count(node) ? num_bits(rogue->numbers, *value, 0, pick_count(node)) : *value;
        } else {
            *value = evaluate_node(&evaluator, node);
        }
    }
}

size_t rogue_flag_count(const Rogue *rogue) {
    return rogue->program.heading.flag_count;
}

size_t rogue_result_output(const Rogue *rogue) {
    return rogue_flag_count(rogue) + rogue->first_count;
}

static size_t first_port(const Rogue *rogue, uint32_t segment) {
    const ScoutProgram *program = &rogue->program;
    size_t first =
        rogue_result_output(rogue) + 1 + (size_t)OUTPUTS_PER_BLANK * program->heading.blank_cells;
    for (uint32_t i = 0; i < segment; i++) {
        first += program->segments[i].instances * program->segments[i].outputs.count;
    }
    return first;
}

static void take_step(Rogue *rogue) {
    Position *now = &rogue->now;
    rogue->is_stuck |= now->exit == EXIT_RETURN ? !now->depth : now->exit != EXIT_JUMP;
    if (rogue->is_stuck) {
        return;
    }
    rogue->returned = now->passed;
    rogue->state = now->exit == EXIT_RETURN ? now->waiting[--now->depth] : now->passed;
    now->exit = EXIT_FRAME; // until the segment gives one
    uint32_t number = rogue->state.segment;
    const ScoutSegment *segment = &rogue->program.segments[number];
    if (number >= rogue->program.heading.segment_count ||
        rogue->runs[number] == segment->instances) {
        rogue->is_stuck = true;
        return;
    }
    evaluate(rogue, segment->trace);
    size_t first = first_port(rogue, number) + rogue->runs[number]++ * segment->outputs.count;
    for (size_t i = 0; i < segment->outputs.count; i++) {
        rogue->outputs.items[first + i] = term_value(&rogue->values, segment->outputs.items[i]);
    }
}

static Num *clock_of(Position *position) {
    return &position->passed.values[position->exit == EXIT_RETURN];
}

// Goes to where the true run was, but for the clock and the memory.
static void resume(Rogue *rogue, uint32_t step) {
    Num clock = *clock_of(&rogue->now);
    rogue->is_stuck |= step + 1 >= rogue->positions.count || rogue->now.exit == EXIT_FINISH;
    if (!rogue->is_stuck) {
        rogue->now = rogue->positions.items[step];
        *clock_of(&rogue->now) = clock;
    }
}

static bool exchange_callers(Position *now, uint32_t disguise) {
    if (now->depth < 3 || disguise > MEND_OWN_TICKS) {
        return false;
    }
    Handover *top = &now->waiting[now->depth - 1];
    Handover inner = *top;
    top[0] = top[-1];
    top[-1] = inner;
    Num *own = &now->passed.values[now->exit != EXIT_RETURN];
    for (Handover *caller = top; disguise != KEEP_TICKS && caller >= top - 2; caller--) {
        Num *callee = &caller->values[0];
        *own = *callee = disguise == MEND_OWN_TICKS ? *callee : *own;
        own = &caller->values[1];
    }
    return true;
}

static bool mispass(Rogue *rogue, uint32_t choice) {
    Position *now = &rogue->now;
    Handover *handover =
        choice < MOST_VALUES || !now->depth ? &now->passed : &now->waiting[now->depth - 1];
    Num *value = &handover->values[choice % MOST_VALUES];
    *value = flip(rogue, *value);
    return choice % MOST_VALUES < handover->count;
}

// False if the lie does not apply.
static bool lie_about_step(Rogue *rogue, Lie lie) {
    Position *now = &rogue->now;
    switch (lie.kind) {
    case SKIP:
        resume(rogue, lie.at + 1);
        return true;
    case INSERT:
        now->passed.values[now->passed.count - 1] = num_small(lie.choice);
        __attribute__((fallthrough));
    case REPEAT:
        take_step(rogue);
        resume(rogue, lie.at);
        return true;
    case SWAP:
        resume(rogue, lie.at + 1);
        take_step(rogue);
        resume(rogue, lie.at);
        take_step(rogue);
        resume(rogue, lie.at + 2);
        return true;
    case DIVERT:
        now->passed.segment = lie.choice;
        return now->exit == EXIT_JUMP;
    case STOP:
        now->exit = EXIT_FINISH;
        now->passed.values[0] = num_small(lie.choice);
        return true;
    case ABANDON:
        if (now->exit != EXIT_RETURN || now->depth <= lie.choice + 1) {
            return false;
        }
        now->depth -= lie.choice + 1;
        now->waiting[now->depth - 1].values[0] = now->passed.values[0];
        return true;
    case OTHER_CALLER:
        return exchange_callers(now, lie.choice);
    default:
        return mispass(rogue, lie.choice);
    }
}

static void run(Rogue *rogue) {
    Lie lie = rogue->lie;
    rogue->offers.count = rogue->first_count;
    for (size_t i = 0; i < rogue->first_count; i++) {
        rogue->offers.items[i].takers = 0;
    }
    memset(rogue->runs, 0, sizeof rogue->runs);
    memset(rogue->outputs.items, 0, rogue->outputs.count * sizeof(Num));
    rogue->now = rogue->start;
    rogue->has_lied = lie.kind == NO_LIE;
    rogue->is_stuck = false;
    for (rogue->step = 0; !rogue->is_stuck; rogue->step++) {
        assert_true(rogue->knows_truth || VEC_PUSH(&rogue->positions, rogue->now));
        if (lie.kind != NO_LIE && lie.kind < MISGUESS && lie.at == rogue->step) {
            rogue->has_lied = lie_about_step(rogue, lie);
        }
        if (rogue->now.exit == EXIT_FINISH) {
            break;
        }
        take_step(rogue);
    }
    for (size_t i = 0; i < rogue->offers.count; i++) {
        rogue->takers[i] = rogue->offers.items[i].takers;
    }
}

static int compare_offers(const void *first, const void *second) {
    const Address *a = &((const Offer *)first)->address;
    const Address *b = &((const Offer *)second)->address;
    int order = num_compare(a->origin, b->origin);
    return order ? order : num_compare(a->offset, b->offset);
}

// A blank that comes twice has a gap of -1.
static bool list_blanks(Rogue *rogue, Num *outputs) {
    Offer *offers = rogue->offers.items + rogue->first_count;
    size_t count = rogue->offers.count - rogue->first_count;
    uint32_t room = rogue->program.heading.blank_cells;
    int64_t origin = rogue->program.heading.first_inner + (int64_t)1;
    int64_t next_word = 0;
    qsort(offers, count, sizeof *offers, compare_offers);
    for (size_t i = 0; i < count; i++) {
        if (!offers[i].is_blank) {
            continue;
        }
        if (!room--) {
            return false;
        }
        int64_t step = ((int64_t)num_low_u64(offers[i].address.origin) - origin) / 2;
        int64_t word = (int64_t)(num_low_u64(offers[i].address.offset) / CELL_BYTES);
        *outputs++ = num_small(offers[i].takers);
        *outputs++ = num_small(step);
        *outputs++ = num_small(step ? word : word - next_word);
        origin += 2 * step;
        next_word = word + 1;
    }
    return true;
}

// How often an offer is taken shows only later, so the program runs twice.
NumList *rogue_tell(Rogue *rogue, Lie lie) {
    if (lie.kind >= STALE && !rogue->accesses.count) {
        return NULL;
    }
    if (lie.kind == ELSEWHERE &&
        count_differences(rogue->accesses.items[lie.at].address,
                          rogue->accesses.items[lie.choice].address) != 1) {
        return NULL;
    }
    rogue->lie = lie;
    run(rogue);
    if (rogue->is_stuck || !rogue->has_lied) {
        return NULL;
    }
    run(rogue);
    Num *outputs = rogue->outputs.items + rogue_flag_count(rogue);
    for (size_t i = 0; i < rogue->first_count; i++) {
        *outputs++ = num_small(rogue->takers[i]);
    }
    *outputs++ = rogue->now.passed.values[0];
    return list_blanks(rogue, outputs) ? &rogue->outputs : NULL;
}

static size_t count_choices(const Rogue *rogue, LieKind kind) {
    if (kind <= SWAP || kind == STOP || kind == BLANK_AGAIN) {
        return 1;
    }
    if (kind == ELSEWHERE) {
        return rogue->accesses.count;
    }
    return kind == MISGUESS ? MOST_GUESSES : CHOICES;
}

bool rogue_next_lie(const Rogue *rogue, Lie *lie) {
    if (++lie->choice >= count_choices(rogue, lie->kind)) {
        lie->choice = 0;
        lie->at++;
    }
    return lie->kind != NO_LIE &&
           lie->at < (lie->kind < STALE ? rogue->positions.count : rogue->accesses.count);
}

Rogue *rogue_new(NumPool *numbers, const NumList *arguments) {
    Rogue *rogue = calloc(1, sizeof *rogue);
    assert_non_null(rogue);
    ArgumentReader reader = {.arguments = arguments};
    const ScoutHeading *heading = &rogue->program.heading;
    rogue->numbers = numbers;
    assert_true(scout_program_read(&rogue->program, &reader, numbers) &&
                VEC_RESERVE(&rogue->offers, MOST_RECORDS));
    assert_true(heading->segment_count <= MOST_SEGMENTS && heading->result_count == 1);
    rogue->first_count = scout_read_count(&reader, MOST_RECORDS);
    for (size_t i = 0; i < rogue->first_count; i++, reader.next += ARGUMENTS_PER_CELL) {
        const Num *items = arguments->items + reader.next;
        add_offer(rogue, (Offer){{items[0], items[1], items[2]}, .value = items[3]});
    }
    while (reader.next < arguments->count) {
        uint32_t length = scout_read_count(&reader, arguments->count);
        take_exit(rogue, arguments->items + reader.next, length);
        reader.next += length;
    }
    rogue->start = rogue->now;
    assert_true(VEC_RESIZE(&rogue->outputs, first_port(rogue, heading->segment_count)));
    run(rogue);
    assert_false(reader.is_damaged || rogue->is_stuck);
    rogue->knows_truth = true;
    return rogue;
}

void rogue_free(Rogue *rogue) {
    scout_program_free(&rogue->program);
    VEC_FREE(&rogue->offers);
    VEC_FREE(&rogue->positions);
    VEC_FREE(&rogue->accesses);
    VEC_FREE(&rogue->outputs);
    VEC_FREE(&rogue->values);
    VEC_FREE(&rogue->answers);
    free(rogue);
}
