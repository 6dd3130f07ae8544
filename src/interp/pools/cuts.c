// Where else to cut. Every instance pays for all of its segment's code, so code that is dear and
// runs only under a condition is better off in a pool of its own.
#include "interp/pools/state.h"
#include "trace/float.h"

// In R1CS constraints, roughly. They must not follow the budget or the back end, or the segments
// would. A cut costs so much when it is taken, and a bit for each that passes it.
enum { CUT_COST = 200, POOL_COST = 250, POOL_COST_IN_LOOP = 100 };
enum { REPEATED_TAIL_COST = 2000, CLOSING_COST = 20 };

// Sizes and pointers count as a little wider than usual. Budgets that users keep name the cuts that
// these figures give.
static uint64_t guess_cost(const Trace *trace, Term term) {
    enum { SIZE_BITS = USUAL_SIZE_BITS + 1, NUMBER_BITS = USUAL_NUMBER_BITS + 2 };
    static const uint64_t BITS[] = {[GUESS_TICK] = USUAL_TICK_BITS,
                                    [GUESS_SIZE] = SIZE_BITS,
                                    [GUESS_HEADER] = SIZE_BITS + HEADER_FLAG_BITS,
                                    [GUESS_POINTER] = SIZE_BITS + NUMBER_BITS,
                                    [GUESS_COUNTER] = USUAL_COUNTER_BITS,
                                    [GUESS_SIGNED_COUNTER] = USUAL_COUNTER_BITS + 1,
                                    [GUESS_READS] = USUAL_READ_BITS,
                                    [GUESS_ELEMENT] = 33};
    GuessKind kind = guess_kind(trace, term);
    uint64_t bits = BITS[kind] ? BITS[kind] : trace_width(trace, term);
    return bits + bits / 6;
}

static uint64_t node_cost(const Trace *trace, Term term, bool *is_split) {
    enum { RESIDUE_COST = 400 };
    Node node = trace_node(trace, term);
    switch (node.op) {
    case OP_PICK:
        return guess_cost(trace, term);
    case OP_BITS: {
        bool is_paid = is_split[term_index(node.a)] || trace_is(trace, node.a, OP_PICK);
        is_split[term_index(node.a)] = true;
        return is_paid ? 0 : trace_width(trace, node.a);
    }
    case OP_AND:
        return trace_is_bit(trace, term) ? 1 : 2 * (uint64_t)trace_width(trace, term);
    case OP_QUOTIENT:
    case OP_REMAINDER:
        return 2 * (uint64_t)trace_width(trace, node.a);
    case OP_MOD:
    case OP_RATIO:
        return RESIDUE_COST;
    case OP_FLOAT:
        return float_cost(node);
    case OP_IS_ZERO:
        return 2;
    case OP_MUL:
    case OP_FIELD_MUL:
    case OP_SELECT:
        return term_is_node(node.b) || term_is_node(node.c);
    default:
        return 0;
    }
}

// By node, and one more: the cost of all before it. The caller frees the result.
static uint64_t *add_up_costs(const Body *body) {
    const Trace *trace = &body->trace;
    uint32_t *uses = body_count_uses(body);
    bool *is_split = calloc(trace->nodes.count + 1, sizeof *is_split);
    uint64_t *sums = uses && is_split ? calloc(trace->nodes.count + 1, sizeof *sums) : NULL;
    for (size_t i = 0; sums && i < trace->nodes.count; i++) {
        Node node = trace->nodes.items[i];
        bool opens = node.op == OP_ADVICE && num_is(node.a, SCOUT_PEEK) &&
                     !num_is(trace_node(trace, node.b).a, SPACE_TABLES);
        sums[i + 1] = sums[i] + (uses[i] ? node_cost(trace, term_at(i), is_split)
                                         : opens * (uint64_t)CLOSING_COST);
    }
    if (!sums) {
        diag_out_of_memory(trace->diag);
    }
    free(uses);
    free(is_split);
    return sums;
}

static uint32_t add_runs(uint32_t a, uint32_t b) {
    return a > UNBOUNDED - b ? UNBOUNDED : a + b;
}

static void count_arrivals(const EdgeSet *edges, uint32_t runs, uint32_t *arrivals) {
    for (size_t i = 0; i < edges->count; i++) {
        arrivals[edges->items[i].segment] = add_runs(arrivals[edges->items[i].segment], runs);
    }
}

// A segment runs at most as often as those that lead to it, and outside a loop at most once for
// each call of its function. Each step gives true bounds from true bounds.
static bool lower_most_runs(Pools *pools, uint32_t *arrivals, uint32_t *calls) {
    const IrModule *module = pools->top->module;
    bool has_fallen = false;
    memset(arrivals, 0, pools->segments.count * sizeof *arrivals);
    memset(calls, 0, module->function_count * sizeof *calls);
    count_arrivals(&pools->top_edges, 1, arrivals);
    for (size_t i = 0; i < pools->segments.count; i++) {
        const Segment *segment = segment_at(pools, i);
        count_arrivals(&segment->body.edges, segment->most_runs, arrivals);
        if (segment->point.callee) {
            uint32_t *count = &calls[segment->point.callee - module->functions];
            *count = add_runs(*count, segment->most_runs);
        }
    }
    for (size_t i = 0; i < pools->segments.count; i++) {
        Segment *segment = segment_at(pools, i);
        Point point = segment->point;
        uint32_t most = !point.flow || point_is_in_loop(point)
                            ? UNBOUNDED
                            : calls[point.flow->function - module->functions];
        most = arrivals[i] < most ? arrivals[i] : most;
        has_fallen |= most < segment->most_runs;
        segment->most_runs = most < segment->most_runs ? most : segment->most_runs;
    }
    return has_fallen;
}

void cuts_survey(Pools *pools) {
    enum { MOST_STEPS = 256 };
    Machine *top = pools->top;
    uint32_t *arrivals = calloc(pools->segments.count + 1, sizeof *arrivals);
    uint32_t *calls = calloc(top->module->function_count + (size_t)1, sizeof *calls);
    for (int steps = machine_got_memory(top, arrivals && calls) ? MOST_STEPS : 0;
         steps && lower_most_runs(pools, arrivals, calls);) {
        steps--;
    }
    free(arrivals);
    free(calls);
}

uint64_t unit_cost(const Unit *unit) {
    enum { HASH_COST = 38 };
    const Trace *trace = &unit->trace;
    bool *is_split = calloc(trace->nodes.count + 1, sizeof *is_split);
    uint64_t cost = HASH_COST * trace->inputs.count + trace->requirements.count;
    for (size_t i = 0; is_split && i < trace->nodes.count; i++) {
        Op op = trace->nodes.items[i].op;
        if (op == OP_PICK) {
            cost += trace_width(trace, term_at(i));
        } else if (op != OP_RATIO) {
            cost += node_cost(trace, term_at(i), is_split);
        }
    }
    if (!is_split) {
        diag_out_of_memory(trace->diag);
    }
    free(is_split);
    return cost - 2 * (uint64_t)HASH_COST;
}

static bool add_cut(Pools *pools, const IrInstruction *instruction, Cut cut) {
    Mark *mark = pools_mark(pools, instruction);
    bool is_new = mark && mark->cut < cut;
    if (is_new) {
        mark->cut = cut;
    }
    return is_new;
}

typedef struct {
    uint64_t cost; // of the code under this guard, from its visit on
    const Visit *visit;
    uint64_t chance; // that an instance runs it, out of CERTAINTY
} Region;

// Other splits are the cases of a switch, or the functions that a pointer may name.
static void guess_chances(const Body *body, Region *regions) {
    const Fork *fork = body->forks.items;
    const Fork *end = fork ? fork + body->forks.count : NULL;
    regions[body->guard].chance = CERTAINTY;
    for (Guard guard = body->guard + 2; guard < body->guards.nodes.count; guard++) {
        GuardNode node = body->guards.nodes.items[guard];
        uint64_t chance = CERTAINTY / 4;
        for (; fork != end && fork->first <= guard; fork++) {
            chance = fork->first == guard ? fork->chance : chance;
        }
        if (!node.sibling) {
            regions[guard].chance = regions[node.joined[0]].chance + regions[node.joined[1]].chance;
        } else if (node.sibling > guard) {
            regions[guard].chance = regions[node.parent].chance * chance / CERTAINTY;
            regions[node.sibling].chance = regions[node.parent].chance - regions[guard].chance;
        }
    }
}

// A new pool needs headroom of its own, which counts for little beside the rounds of a loop.
static bool pays_to_cut(Region region, bool is_loop) {
    uint64_t chance = region.chance < CERTAINTY ? region.chance : CERTAINTY;
    return (CERTAINTY - chance) * region.cost >
           chance * (CUT_COST + region.visit->passed_bits) +
               CERTAINTY * (uint64_t)(is_loop ? POOL_COST_IN_LOOP : POOL_COST);
}

// A cut takes away all that runs under the thread's guard. Inner guards come later, and go first.
static bool cut_conditions(Pools *pools, const Body *body, const uint64_t *sums) {
    const Guards *guards = &body->guards;
    Region *regions = calloc(guards->nodes.count + 1, sizeof *regions);
    bool has_cut = false;
    bool is_loop = false;
    if (!machine_got_memory(pools->top, regions)) {
        return false;
    }
    for (size_t i = 0; i < body->visits.count; i++) {
        const Visit *visit = &body->visits.items[i];
        size_t end = i + 1 < body->visits.count ? visit[1].first_node : body->trace.nodes.count;
        Region *region = &regions[visit->guard];
        if (visit->start && !region->visit) {
            regions[guards->nodes.items[visit->guard].parent].cost += region->cost;
            *region = (Region){.visit = visit};
        }
        region->cost += sums[end] - sums[visit->first_node];
        is_loop |= visit->repeats;
    }
    guess_chances(body, regions);
    for (size_t guard = guards->nodes.count; guard-- > body->guard + 1;) {
        if (regions[guard].visit && pays_to_cut(regions[guard], is_loop)) {
            has_cut |= add_cut(pools, regions[guard].visit->start, CUT_IF_CONDITIONAL);
        } else {
            regions[guards->nodes.items[guard].parent].cost += regions[guard].cost;
        }
    }
    free(regions);
    return has_cut;
}

typedef struct {
    const IrInstruction *start;
    uint32_t segment;
} Visitor;

typedef INTERNED(Visitor) VisitorSet;

// Of segments that run once, only one need hold the code that they have in common.
static bool cut_common_tail(Pools *pools, const Segment *segment, const uint64_t *sums,
                            VisitorSet *visitors) {
    const Body *body = &segment->body;
    for (size_t i = 0; i < body->visits.count; i++) {
        Visit visit = body->visits.items[i];
        if (!visit.start || !visit.is_in_base ||
            sums[body->trace.nodes.count] - sums[visit.first_node] < REPEATED_TAIL_COST) {
            continue;
        }
        const Visitor *first =
            INTERN(visitors, (&(Visitor){visit.start, segment->number}), start, start);
        if (machine_got_memory(pools->top, first) && first->segment != segment->number) {
            return add_cut(pools, visit.start, CUT_ALWAYS);
        }
    }
    return false;
}

bool cuts_improve(Pools *pools) {
    VisitorSet visitors = {0};
    bool has_cut = false;
    for (size_t i = 0; i < pools->segments.count; i++) {
        const Segment *segment = segment_at(pools, i);
        if (segment->point.flow && !segment->point.callee && segment_runs_once(pools, segment)) {
            Visitor own = {segment->point.instruction, segment->number};
            machine_got_memory(pools->top, INTERN(&visitors, &own, start, start));
        }
    }
    for (size_t i = 0; i < pools->segments.count && diag_ok(pools->top->diag); i++) {
        const Segment *segment = segment_at(pools, i);
        uint64_t *sums = segment->body.visits.count ? add_up_costs(&segment->body) : NULL;
        if (sums) {
            has_cut |= segment_runs_once(pools, segment)
                           ? cut_common_tail(pools, segment, sums, &visitors)
                           : cut_conditions(pools, &segment->body, sums);
        }
        free(sums);
    }
    INTERN_FREE(&visitors);
    return has_cut;
}
