#include "trace/passes/inline.h"

#include "trace/node.h"
#include "trace/operations.h"

#define NO_FAILURE_BASE UINT32_MAX

typedef struct {
    Callee callee;
    uint32_t failure; // of its requirement
    Term node;        // the new call, unless it was inlined
    size_t first;     // in `outputs`: its own if it was, otherwise where each result's terms start
} CallImage;

// One trace on its way into the other.
typedef struct {
    const Inliner *inliner;
    const Trace *from;
    const uint32_t *uses;      // NULL copies all
    const TermList *arguments; // NULL for the trace that is being replaced
    uint32_t first_failure;
    uint32_t old_site;
    uint32_t new_site;
    uint32_t outer_region;
    uint32_t first_region;
    Term *images; // that of a call is its place in `calls`
    VEC(CallImage) calls;
    TermList outputs;
} Copy;

static bool copy_trace(Copy *copy, TermList *outputs);

static Term image_of(const Copy *copy, Term term);

static CallImage *call_image(const Copy *copy, Term call) {
    return &copy->calls.items[num_small_value(copy->images[term_index(call)])];
}

static uint32_t result_place(const CallImage *call, Node result) {
    return call->callee.places ? call->callee.places[term_count(result.b)] : term_count(result.b);
}

static bool is_spread_result(const Copy *copy, Term old) {
    if (!trace_is(copy->from, old, OP_RESULT)) {
        return false;
    }
    Node result = trace_node(copy->from, old);
    const CallImage *call = call_image(copy, result.a);
    const PortShapeList *results = &call->callee.unit->results;
    return call->callee.number != INLINED && results->count &&
           results->items[result_place(call, result)].is_spread;
}

// A slice of a result that comes as bits is a sum of those, and needs no split.
static Term slice_image(const Copy *copy, Term old, uint32_t offset, uint32_t count) {
    Trace *trace = copy->inliner->into;
    if (!is_spread_result(copy, old)) {
        return trace_bits(trace, image_of(copy, old), offset, count);
    }
    Node result = trace_node(copy->from, old);
    const CallImage *call = call_image(copy, result.a);
    uint32_t first = term_count(copy->outputs.items[call->first + result_place(call, result)]);
    uint32_t width = trace_width(copy->from, old);
    Term slice = NUM_ZERO;
    for (uint32_t i = 0; i < count && offset + i < width; i++) {
        Term bit =
            trace_result(trace, call->node, first + offset + i, (Node){.range.high = NUM_ONE});
        slice = trace_add(trace, slice, trace_shift_left(trace, bit, i));
    }
    return slice;
}

// A result that comes as bits is added up only once something reads the whole.
static Term image_of(const Copy *copy, Term term) {
    if (term_is_constant(term)) {
        return term;
    }
    Term *image = &copy->images[term_index(term)];
    if (term_is_constant(*image) && is_spread_result(copy, term)) {
        Term sum = slice_image(copy, term, 0, trace_width(copy->from, term));
        *image = node_keep_bounds(copy->inliner->into, sum, trace_range(copy->from, term));
    }
    return *image;
}

static Term result_image(const Copy *copy, Node result) {
    const CallImage *call = call_image(copy, result.a);
    Term entry = copy->outputs.items[call->first + result_place(call, result)];
    if (call->callee.number == INLINED) {
        return entry;
    }
    return trace_result(copy->inliner->into, call->node, term_count(entry), result);
}

static bool list_arguments(const Copy *copy, Node call, Callee callee, TermList *arguments) {
    const Unit *unit = callee.unit;
    TermList old = {0};
    bool done = trace_list_items(copy->from, call.b, &old);
    for (size_t port = 0; done && port < unit->trace.inputs.count; port++) {
        Term term = old.items[callee.ports ? callee.ports[port] : port];
        PortShape shape = unit->ports.count ? unit->ports.items[port] : (PortShape){0};
        for (uint32_t i = 0; done && i < port_term_count(shape); i++) {
            Term image = shape.is_spread ? slice_image(copy, term, i, 1) : image_of(copy, term);
            done = VEC_PUSH(arguments, image);
        }
    }
    VEC_FREE(&old);
    return done;
}

static bool keep_call(Copy *copy, CallImage *call, const TermList *arguments) {
    Trace *trace = copy->inliner->into;
    const Unit *unit = call->callee.unit;
    call->node = trace_call(trace, call->callee.number, arguments);
    if (call->failure != NO_FAILURE_BASE) {
        trace_require(trace, call->node, NUM_ZERO, call->failure);
    }
    size_t words = unit->results.count ? unit->results.count : unit->trace.outputs.count;
    bool done = true;
    for (uint32_t i = 0, first = 0; done && i < words; i++) {
        done = VEC_PUSH(&copy->outputs, num_small(first));
        first += unit->results.count ? port_term_count(unit->results.items[i]) : 1;
    }
    return done;
}

static bool copy_call(Copy *copy, Term old) {
    const Inliner *inliner = copy->inliner;
    CallImage *call = call_image(copy, old);
    call->callee = inliner->choose(inliner->context, copy->from, old);
    call->first = copy->outputs.count;
    TermList arguments = {0};
    bool done = list_arguments(copy, trace_node(copy->from, old), call->callee, &arguments);
    if (done && call->callee.number == INLINED) {
        Copy inner = {.inliner = inliner,
                      .from = &call->callee.unit->trace,
                      .arguments = &arguments,
                      .first_failure = call->failure,
                      .old_site = call->callee.unit->site,
                      .new_site = inliner->into->site,
                      .outer_region = inliner->into->region};
        done = copy_trace(&inner, &copy->outputs);
    } else if (done) {
        done = keep_call(copy, call, &arguments);
    }
    VEC_FREE(&arguments);
    return done;
}

static bool looks_the_same(const Copy *copy, Term old) {
    Term image = image_of(copy, old);
    return term_is_constant(old) ||
           (term_is_node(image) &&
            trace_is(copy->inliner->into, image, trace_node(copy->from, old).op));
}

// Constructors run again only where there may be something new to simplify.
static Term node_image(const Copy *copy, Node node) {
    Trace *trace = copy->inliner->into;
    if (node.op == OP_INPUT && copy->arguments) {
        return copy->arguments->items[term_count(node.a)];
    }
    if (node.op == OP_RESULT) {
        return result_image(copy, node);
    }
    if (node.op == OP_BITS && is_spread_result(copy, node.a)) {
        return slice_image(copy, node.a, term_count(node.b), term_count(node.c));
    }
    bool is_as_it_was = looks_the_same(copy, node.a) && looks_the_same(copy, node.b) &&
                        looks_the_same(copy, node.c);
    node.a = image_of(copy, node.a);
    node.b = image_of(copy, node.b);
    node.c = image_of(copy, node.c);
    return is_as_it_was ? node_add(trace, node) : node_construct(trace, node);
}

static void take_place_of(const Copy *copy, Node node) {
    Trace *trace = copy->inliner->into;
    SiteMover sites = copy->inliner->sites;
    trace->site = sites.move && copy->old_site != copy->new_site
                      ? sites.move(sites.context, node.site, copy->old_site, copy->new_site)
                      : node.site;
    bool has_own_region = !copy->arguments || region_at(&copy->from->regions, node.region).degree;
    trace->region = has_own_region ? copy->first_region + node.region : copy->outer_region;
}

static bool add_regions(Copy *copy) {
    RegionList *regions = &copy->inliner->into->regions;
    bool done = true;
    copy->first_region = (uint32_t)regions->count;
    for (size_t i = 0; done && i < copy->from->regions.count; i++) {
        done = VEC_PUSH(regions, copy->from->regions.items[i]);
    }
    return done;
}

static uint32_t failure_image(const Copy *copy, uint32_t failure) {
    return failure == FAILURE_INTERNAL ? failure : copy->first_failure + failure;
}

static bool is_copied(const Copy *copy, size_t index) {
    return !copy->uses || copy->uses[index];
}

static bool list_calls(Copy *copy) {
    const Trace *from = copy->from;
    for (size_t i = 0; i < from->nodes.count; i++) {
        if (from->nodes.items[i].op == OP_CALL && is_copied(copy, i)) {
            copy->images[i] = num_small((int64_t)copy->calls.count);
            if (!VEC_PUSH(&copy->calls, (CallImage){.failure = NO_FAILURE_BASE})) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < from->requirements.count; i++) {
        Requirement requirement = from->requirements.items[i];
        if (trace_is(from, requirement.term, OP_CALL)) {
            call_image(copy, requirement.term)->failure = failure_image(copy, requirement.failure);
        }
    }
    return true;
}

static bool copy_nodes(Copy *copy) {
    Trace *trace = copy->inliner->into;
    bool done = true;
    for (size_t i = 0; done && i < copy->from->nodes.count && diag_ok(trace->diag); i++) {
        Node node = copy->from->nodes.items[i];
        if (!is_copied(copy, i) || is_spread_result(copy, term_at(i))) {
            continue;
        }
        take_place_of(copy, node);
        if (node.op == OP_CALL) {
            done = copy_call(copy, term_at(i));
            continue;
        }
        Term image = node_image(copy, node);
        copy->images[i] = op_is_value(node.op) ? node_keep_bounds(trace, image, node.range) : image;
    }
    return done;
}

static bool copy_roots(Copy *copy, TermList *outputs) {
    const Trace *from = copy->from;
    Trace *trace = copy->inliner->into;
    for (size_t i = 0; i < from->requirements.count; i++) {
        Requirement requirement = from->requirements.items[i];
        if (!trace_is(from, requirement.term, OP_CALL)) {
            Term term = image_of(copy, requirement.term);
            trace->site = trace_site(trace, term);
            trace->region = trace_region(trace, term);
            trace_require(trace, term, requirement.value, failure_image(copy, requirement.failure));
        }
    }
    bool done = true;
    for (size_t i = 0; done && i < from->outputs.count; i++) {
        done = VEC_PUSH(outputs, image_of(copy, from->outputs.items[i]));
    }
    for (size_t i = 0; done && !copy->arguments && i < from->inputs.count; i++) {
        TraceInput input = from->inputs.items[i];
        done = VEC_PUSH(&trace->inputs, (TraceInput){image_of(copy, input.term), input.is_private});
    }
    return done;
}

static bool copy_trace(Copy *copy, TermList *outputs) {
    Diag *diag = copy->inliner->into->diag;
    copy->images = calloc(copy->from->nodes.count + 1, sizeof *copy->images);
    bool done = copy->images && add_regions(copy) && list_calls(copy) && copy_nodes(copy) &&
                diag_ok(diag) && copy_roots(copy, outputs);
    free(copy->images);
    VEC_FREE(&copy->calls);
    VEC_FREE(&copy->outputs);
    return (done || diag_out_of_memory(diag)) && diag_ok(diag);
}

static bool copy_whole(const Inliner *inliner, const Trace *from, const uint32_t *uses) {
    Trace *trace = inliner->into;
    trace_init_like(trace, from);
    trace->array_count = from->array_count;
    trace->has_challenge = from->has_challenge;
    return uses &&
           copy_trace(&(Copy){.inliner = inliner, .from = from, .uses = uses}, &trace->outputs);
}

bool inline_in_place(const Inliner *inliner, const uint32_t *uses) {
    Trace old = *inliner->into;
    bool done = copy_whole(inliner, &old, uses);
    trace_free(&old);
    return done;
}

bool inline_unit(const Inliner *inliner, const Unit *unit, const TermList *arguments,
                 TermList *outputs) {
    return copy_trace(&(Copy){.inliner = inliner, .from = &unit->trace, .arguments = arguments},
                      outputs);
}
