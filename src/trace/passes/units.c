#include "trace/passes/units.h"

#include <string.h>

#include "trace/float.h"
#include "trace/node.h"
#include "trace/passes/lower.h"

enum {
    FEWEST_CALLS = 3,
    LEAST_WORK = 1 << 17, // of all of a unit's calls; less takes no time to lower flat
    NODES_PER_WORD = 32
};

// A unit without its calls, and without the outputs that some of its callers do not use.
typedef struct {
    uint32_t original;
    const bool *is_used; // by output of the original
    Unit unit;
    PortList ports;
    PortList places;
    uint64_t calls;
    uint32_t number;
} Variant;

typedef struct {
    Trace *trace;
    const UnitList *units;
    UnitChoice choice;
    SiteMover sites;
    Arena arena;
    bool *stays; // by unit: false if the trace is to call what it calls
    VEC(Variant) variants;
    HashIndex variant_index;
    uint32_t *variant_of; // by node of a call
} Settler;

static Callee choose_original(void *context, const Trace *from, Term call) {
    const Settler *settler = context;
    uint32_t number = term_count(trace_node(from, call).a);
    return (Callee){.unit = &settler->units->items[number],
                    .number = settler->stays && settler->stays[number] ? number : INLINED};
}

static void count_calls(const Trace *trace, const uint32_t *uses, uint64_t times, uint64_t *calls) {
    for (size_t i = 0; i < trace->nodes.count; i++) {
        if (trace->nodes.items[i].op == OP_CALL && (!uses || uses[i])) {
            calls[term_count(trace->nodes.items[i].a)] += times;
        }
    }
}

// There are only two levels. A unit that calls others either takes them in, or is itself taken into
// the trace, whichever leaves less to lower.
static bool unnest(Settler *settler) {
    const UnitList *units = settler->units;
    uint32_t *uses = trace_count_uses(settler->trace);
    uint64_t *calls = ARENA_NEW(&settler->arena, uint64_t, units->count);
    settler->stays = ARENA_NEW(&settler->arena, bool, units->count);
    bool done = uses && calls && settler->stays;
    bool has_work = false;
    if (done) {
        count_calls(settler->trace, uses, 1, calls);
    }
    for (size_t i = units->count; done && i-- > 0;) {
        const Unit *unit = &units->items[i];
        settler->stays[i] =
            !calls[i] || unit->is_kept || unit->size <= calls[i] * unit->trace.nodes.count;
        if (!settler->stays[i]) {
            count_calls(&unit->trace, NULL, calls[i], calls);
            has_work = true;
        }
    }
    Inliner inliner = {settler->trace, settler->sites, choose_original, settler};
    done = done && (!has_work || inline_in_place(&inliner, uses));
    settler->stays = NULL;
    free(uses);
    return done;
}

static bool make_variant(Settler *settler, Variant *variant) {
    const Unit *original = &settler->units->items[variant->original];
    const Trace *old = &original->trace;
    Trace *trace = &variant->unit.trace;
    unit_init(&variant->unit, old);
    variant->unit.site = original->site;
    variant->unit.is_kept = original->is_kept;
    TermList ports = {0};
    TermList outputs = {0};
    bool done = true;
    for (size_t i = 0; done && i < old->inputs.count; i++) {
        Node port = trace_node(old, old->inputs.items[i].term);
        trace->site = port.site;
        done = VEC_PUSH(&ports, unit_add_port(&variant->unit, port));
    }
    Inliner inliner = {trace, settler->sites, choose_original, settler};
    done = done && inline_unit(&inliner, original, &ports, &outputs);
    for (size_t i = 0; done && i < outputs.count; i++) {
        done = VEC_PUSH(&variant->places, (uint32_t)trace->outputs.count) &&
               (!variant->is_used[i] || VEC_PUSH(&trace->outputs, outputs.items[i]));
    }
    VEC_FREE(&ports);
    VEC_FREE(&outputs);
    return done && unit_finish(&variant->unit, settler->units, &variant->ports);
}

static Variant *find_variant(Settler *settler, uint32_t original, const bool *is_used) {
    size_t size = settler->units->items[original].trace.outputs.count * sizeof *is_used;
    uint64_t hash = hash_mix(hash_bytes(is_used, size), original);
    HashProbe probe = hash_probe(&settler->variant_index, hash);
    for (uint32_t id = 0; settler->variants.items && hash_next(&probe, &id);) {
        Variant *known = &settler->variants.items[id];
        if (known->original == original && memcmp(known->is_used, is_used, size) == 0) {
            return known;
        }
    }
    bool done = hash_insert(&settler->variant_index, hash, (uint32_t)settler->variants.count) &&
                VEC_PUSH(&settler->variants, (Variant){.original = original, .is_used = is_used}) &&
                make_variant(settler, &VEC_LAST(&settler->variants));
    return done ? &VEC_LAST(&settler->variants) : NULL;
}

// What is known of the calls while the trace is walked from its end.
typedef struct {
    uint32_t *uses;
    bool **used_outputs; // by node of a call
    TermList arguments;
} Liveness;

static bool *used_outputs(Settler *settler, Liveness *liveness, Term call) {
    bool **known = &liveness->used_outputs[term_index(call)];
    const Unit *unit = &settler->units->items[term_count(trace_node(settler->trace, call).a)];
    if (!*known) {
        *known = ARENA_NEW(&settler->arena, bool, unit->trace.outputs.count + 1);
        for (size_t i = 0; *known && i < unit->trace.outputs.count; i++) {
            (*known)[i] = unit->is_kept;
        }
    }
    return *known;
}

// A call uses only the arguments that its variant reads.
static bool visit_call(Settler *settler, Liveness *liveness, Term call) {
    Node node = trace_node(settler->trace, call);
    const bool *is_used = used_outputs(settler, liveness, call);
    Variant *variant = is_used ? find_variant(settler, term_count(node.a), is_used) : NULL;
    if (!variant || !trace_list_items(settler->trace, node.b, &liveness->arguments)) {
        return false;
    }
    variant->calls++;
    settler->variant_of[term_index(call)] = (uint32_t)(variant - settler->variants.items);
    for (size_t i = 0; i < variant->ports.count; i++) {
        term_add_use(liveness->uses, liveness->arguments.items[variant->ports.items[i]]);
    }
    return true;
}

static bool visit(Settler *settler, Liveness *liveness, Term term) {
    Node node = trace_node(settler->trace, term);
    if (node.op == OP_CALL) {
        return visit_call(settler, liveness, term);
    }
    term_add_use(liveness->uses, node.a);
    term_add_use(liveness->uses, node.b);
    term_add_use(liveness->uses, node.c);
    bool *is_used = node.op == OP_RESULT ? used_outputs(settler, liveness, node.a) : NULL;
    if (is_used) {
        is_used[term_count(node.b)] = true;
    }
    return is_used || node.op != OP_RESULT;
}

static bool find_variants(Settler *settler, uint32_t *uses) {
    const Trace *trace = settler->trace;
    for (size_t i = 0; i < trace->inputs.count; i++) {
        term_add_use(uses, trace->inputs.items[i].term);
    }
    for (size_t i = 0; i < trace->outputs.count; i++) {
        term_add_use(uses, trace->outputs.items[i]);
    }
    for (size_t i = 0; i < trace->requirements.count; i++) {
        term_add_use(uses, trace->requirements.items[i].term);
    }
    Liveness liveness = {uses, ARENA_NEW(&settler->arena, bool *, trace->nodes.count), {0}};
    settler->variant_of = ARENA_NEW(&settler->arena, uint32_t, trace->nodes.count);
    bool done = liveness.used_outputs && settler->variant_of;
    for (size_t i = trace->nodes.count; done && i-- > 0;) {
        done = !uses[i] || visit(settler, &liveness, term_at(i));
    }
    VEC_FREE(&liveness.arguments);
    return done;
}

// Whether, without lookups, the term's bits are wires in any case.
static bool is_made_of_bits(const Trace *trace, Term term, int depth) {
    enum { MOST_DEPTH = 16 };
    if (term_is_constant(term) || trace_is_bit(trace, term)) {
        return true;
    }
    Node node = trace_node(trace, term);
    bool moves_bits =
        (node.op == OP_MUL && term_is_constant(node.b) && num_is_power_of_two(node.b)) ||
        (node.op == OP_ADD && (trace_fits(trace, node.a, trace_zeros(trace, node.b)) ||
                               trace_fits(trace, node.b, trace_zeros(trace, node.a))));
    if (moves_bits) {
        return depth < MOST_DEPTH && is_made_of_bits(trace, node.a, depth + 1) &&
               is_made_of_bits(trace, node.b, depth + 1);
    }
    return node.op == OP_BITS || node.op == OP_AND || node.op == OP_OR || node.op == OP_XOR;
}

// The caller's sum of the bits must have the same bounds as the word.
static bool is_worth_spreading(const Trace *trace, Term output) {
    Range range = trace_range(trace, output);
    uint32_t width = trace_width(trace, output);
    return !trace->has_lookups && term_is_node(output) && width > 1 && num_is(range.low, 0) &&
           num_equal(range.high, num_all_ones(trace->numbers, width)) &&
           !trace_zeros(trace, output) && is_made_of_bits(trace, output, 0);
}

static bool spread_results(Unit *unit) {
    Trace *trace = &unit->trace;
    TermList words = trace->outputs;
    trace->outputs = (TermList){0};
    bool done = true;
    for (size_t i = 0; done && i < words.count; i++) {
        Term word = words.items[i];
        PortShape shape = {trace_width(trace, word), is_worth_spreading(trace, word)};
        trace->site = trace_site(trace, word);
        trace->region = trace_region(trace, word);
        done = VEC_PUSH(&unit->results, shape);
        for (uint32_t k = 0; done && k < port_term_count(shape); k++) {
            Term part = shape.is_spread ? trace_bits(trace, word, k, 1) : word;
            done = VEC_PUSH(&trace->outputs, part);
        }
    }
    VEC_FREE(&words);
    return done;
}

// Without lookups any split costs a constraint a bit, and the caller may have the bits already.
static bool spread_ports(Unit *unit) {
    const Trace *trace = &unit->trace;
    uint32_t *uses = trace_count_uses(trace);
    bool done = uses != NULL;
    for (size_t i = 0; done && i < trace->inputs.count; i++) {
        PortShape shape = {.width = trace_width(trace, trace->inputs.items[i].term)};
        done = VEC_PUSH(&unit->ports, shape);
    }
    for (size_t i = 0; done && !trace->has_lookups && i < trace->nodes.count; i++) {
        Node node = trace->nodes.items[i];
        if (uses[i] && node.op == OP_BITS && trace_is(trace, node.a, OP_INPUT)) {
            unit->ports.items[term_count(trace_node(trace, node.a).a)].is_spread = true;
        }
    }
    free(uses);
    return done;
}

bool unit_lower(Unit *unit) {
    bool done = spread_results(unit) && trace_lower(&unit->trace, NULL) && spread_ports(unit);
    return (done || diag_out_of_memory(unit->trace.diag)) && diag_ok(unit->trace.diag);
}

// About the nodes that it becomes. Floats count for less, as each edge unpacks them anew; in a
// table, that is a fifth of their cells.
static uint64_t lowering_work(const Trace *trace) {
    enum { RESIDUE_WORK = 32 };
    uint32_t float_discount = trace->has_lookups ? 16 : 4;
    uint64_t work = 0;
    for (size_t i = 0; i < trace->nodes.count; i++) {
        Op op = trace->nodes.items[i].op;
        bool is_per_bit = !trace->has_lookups && (op == OP_BITS || op == OP_AND);
        work += is_per_bit ? trace_width(trace, term_at(i)) : 1;
        work += op == OP_MOD ? RESIDUE_WORK : 0;
        work += op == OP_FLOAT ? float_cost(trace->nodes.items[i]) / float_discount : 0;
    }
    return work;
}

static bool is_kept(const Settler *settler, const Variant *variant) {
    const Unit *unit = &variant->unit;
    return settler->choice == KEEP_ALL || (unit->is_kept && !settler->trace->has_provers) ||
           (settler->choice == KEEP_WORTHWHILE && variant->calls >= FEWEST_CALLS &&
            variant->calls * lowering_work(&unit->trace) >= LEAST_WORK &&
            unit_is_dense(unit, NODES_PER_WORD));
}

// The walk found the variants from the last call to the first.
static bool lower_variants(Settler *settler) {
    uint32_t count = 0;
    bool done = true;
    for (size_t i = settler->variants.count; done && i-- > 0;) {
        Variant *variant = &settler->variants.items[i];
        variant->number = is_kept(settler, variant) ? count++ : INLINED;
        done = variant->number == INLINED || unit_lower(&variant->unit);
    }
    return done;
}

static Callee choose_variant(void *context, const Trace *from, Term call) {
    (void)from;
    const Settler *settler = context;
    const Variant *variant = &settler->variants.items[settler->variant_of[term_index(call)]];
    return (Callee){&variant->unit, variant->number, variant->ports.items, variant->places.items};
}

static bool specialise(Settler *settler) {
    uint32_t *uses = calloc(settler->trace->nodes.count + 1, sizeof *uses);
    Inliner inliner = {settler->trace, settler->sites, choose_variant, settler};
    bool done = uses && find_variants(settler, uses) && lower_variants(settler) &&
                inline_in_place(&inliner, uses);
    free(uses);
    return done;
}

bool trace_settle_units(Trace *trace, UnitList *units, UnitChoice choice, SiteMover sites) {
    Settler settler = {.trace = trace, .units = units, .choice = choice, .sites = sites};
    bool done = !(trace->ops & op_bit(OP_CALL)) || (unnest(&settler) && specialise(&settler));
    units_free(units);
    for (size_t i = settler.variants.count; i-- > 0;) {
        Variant *variant = &settler.variants.items[i];
        if (!done || variant->number == INLINED || !(done = VEC_PUSH(units, variant->unit))) {
            unit_free(&variant->unit);
        }
        VEC_FREE(&variant->ports);
        VEC_FREE(&variant->places);
    }
    VEC_FREE(&settler.variants);
    hash_free(&settler.variant_index);
    arena_free(&settler.arena);
    return (done || diag_out_of_memory(trace->diag)) && diag_ok(trace->diag);
}
