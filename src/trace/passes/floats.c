// Replaces operations on floats by integer ones. The parts of each float are remembered, and follow
// it through selections and changes of sign, so a chain of operations never packs or unpacks.
#include "trace/passes/float_parts.h"
#include "trace/passes/pass.h"

// Each selection costs one constraint for each part; with more, unpacking is cheaper.
enum { MOST_STEPS = 6 };

typedef struct {
    FloatFormat format;
    FloatParts parts;
} Known;

typedef struct {
    Pass pass;
    uint32_t *places; // by old node: in `known`, plus one
    VEC(Known) known;
    FloatFormat formats[2]; // the latest to be met
} Lowering;

static bool is_same_format(FloatFormat a, FloatFormat b) {
    return a.exponent_bits == b.exponent_bits && a.precision == b.precision;
}

static const FloatParts *find_known(const Lowering *lowering, FloatFormat format, Term old) {
    uint32_t place = lowering->places[term_index(old)];
    const Known *known = place ? &lowering->known.items[place - 1] : NULL;
    return known && is_same_format(known->format, format) ? &known->parts : NULL;
}

static void remember(Lowering *lowering, FloatFormat format, Term old, FloatParts parts) {
    if (!VEC_PUSH(&lowering->known, (Known){format, parts})) {
        diag_out_of_memory(lowering->pass.trace->diag);
        return;
    }
    lowering->places[term_index(old)] = (uint32_t)lowering->known.count;
    if (!is_same_format(lowering->formats[0], format)) {
        lowering->formats[1] = lowering->formats[0];
        lowering->formats[0] = format;
    }
}

// Whether the node is the magnitude of the float `source`, plus `sign`: 0 or the sign bit.
static bool changes_sign(const Trace *trace, FloatFormat format, Node node, Term *source,
                         Term *sign) {
    uint32_t sign_place = float_width(format) - 1;
    if (node.op == OP_BITS) {
        *source = node.a;
        *sign = NUM_ZERO;
        return num_is(node.b, 0) && num_is(node.c, sign_place);
    }
    bool is_first = node.op == OP_ADD && trace_fits(trace, node.a, sign_place);
    *source = is_first ? node.a : node.b;
    *sign = is_first ? node.b : node.a;
    return node.op == OP_ADD && trace_fits(trace, *source, sign_place) &&
           trace_zeros(trace, *sign) >= sign_place;
}

// Whether the term's parts follow from known ones in so many steps.
static bool is_at_hand(const Lowering *lowering, FloatFormat format, Term old, int *steps) {
    const Trace *trace = lowering->pass.trace;
    if (!trace_fits(trace, old, float_width(format))) {
        return false;
    }
    if (term_is_constant(old) || find_known(lowering, format, old)) {
        return true;
    }
    Node node = trace_node(trace, old);
    Term source = node.a;
    Term sign;
    if ((*steps)-- <= 0) {
        return false;
    }
    if (node.op == OP_SELECT) {
        return is_at_hand(lowering, format, node.b, steps) &&
               is_at_hand(lowering, format, node.c, steps);
    }
    return (node.op == OP_BOUNDED || changes_sign(trace, format, node, &source, &sign)) &&
           is_at_hand(lowering, format, source, steps);
}

static FloatParts parts_of(Lowering *lowering, FloatFormat format, Term old);

static FloatParts derive_parts(Lowering *lowering, FloatFormat format, Term old) {
    Pass *pass = &lowering->pass;
    Trace *trace = pass->trace;
    Node node = trace_node(trace, old);
    Term source = node.a;
    Term sign;
    int steps = MOST_STEPS;
    bool is_derived = is_at_hand(lowering, format, old, &steps);
    if (is_derived && node.op == OP_SELECT) {
        FloatParts if_set = parts_of(lowering, format, node.b);
        FloatParts if_clear = parts_of(lowering, format, node.c);
        return parts_select(trace, pass_image(pass, node.a), &if_set, &if_clear);
    }
    if (is_derived && node.op == OP_BOUNDED) {
        return parts_of(lowering, format, node.a);
    }
    // Otherwise the source is split in this term's place. Not following a sum of sums keeps the
    // recursion shallow.
    if (changes_sign(trace, format, node, &source, &sign) &&
        (is_derived ||
         (trace_fits(trace, source, float_width(format)) && !trace_is(trace, source, OP_ADD)))) {
        FloatParts parts = parts_of(lowering, format, source);
        parts.sign = trace_not(trace, trace_is_zero(trace, pass_image(pass, sign)));
        return parts;
    }
    return parts_unpack((Floats){trace, format}, pass_image(pass, old));
}

static FloatParts parts_of(Lowering *lowering, FloatFormat format, Term old) {
    if (term_is_constant(old)) {
        return parts_unpack((Floats){lowering->pass.trace, format}, old);
    }
    const FloatParts *known = find_known(lowering, format, old);
    if (known) {
        return *known;
    }
    FloatParts parts = derive_parts(lowering, format, old);
    remember(lowering, format, old, parts);
    return parts;
}

static FloatParts multiply_add(Lowering *lowering, Floats floats, Node old) {
    Trace *trace = floats.trace;
    uint32_t width = float_width(floats.format);
    FloatParts factors[2];
    for (uint32_t i = 0; i < COUNT_OF(factors); i++) {
        Node pair = trace_is(trace, old.a, OP_FLOAT) ? trace_node(trace, old.a) : (Node){0};
        if (pair.op == OP_FLOAT && float_decode(pair.c).kind == FLOAT_PAIR) {
            factors[i] = parts_of(lowering, floats.format, i ? pair.b : pair.a);
        } else {
            Term both = pass_image(&lowering->pass, old.a);
            factors[i] = parts_unpack(floats, trace_bits(trace, both, i * width, width));
        }
    }
    FloatParts addend = parts_of(lowering, floats.format, old.b);
    return floats_multiply_add(floats, &factors[0], &factors[1], &addend);
}

// For operations that give a float. `node` is `old` with the images of its operands.
static FloatParts compute_parts(Lowering *lowering, FloatOperation operation, Node old, Node node) {
    Floats floats = {lowering->pass.trace, operation.target};
    if (operation.kind == FLOAT_FROM_INTEGER) {
        return floats_from_integer(floats, node.a, node.b);
    }
    if (operation.kind == FLOAT_MULTIPLY_ADD) {
        return multiply_add(lowering, floats, old);
    }
    FloatParts a = parts_of(lowering, operation.format, old.a);
    switch (operation.kind) {
    case FLOAT_SQUARE_ROOT:
        return floats_square_root(floats, &a);
    case FLOAT_SCALE:
        return floats_scale(floats, &a, node.b);
    case FLOAT_CONVERT:
        return floats_convert(floats, operation.format, &a);
    case FLOAT_WHOLE:
        return floats_whole(floats, &a, operation.parameter);
    default:
        break;
    }
    FloatParts b = parts_of(lowering, operation.format, old.b);
    switch (operation.kind) {
    case FLOAT_MULTIPLY:
        return floats_multiply(floats, &a, &b);
    case FLOAT_DIVIDE:
        return floats_divide(floats, &a, &b);
    default:
        return floats_add(floats, &a, &b, operation.kind == FLOAT_SUBTRACT);
    }
}

static Term lower_operation(Lowering *lowering, Term old, Node node) {
    Trace *trace = lowering->pass.trace;
    FloatOperation operation = float_decode(node.c);
    Floats floats = {trace, operation.target};
    Node before = trace_node(trace, old);
    if (operation.kind == FLOAT_PAIR) {
        return trace_concat(trace, node.a, float_width(floats.format), node.b);
    }
    if (operation.kind == FLOAT_TO_INTEGER || operation.kind == FLOAT_COMPARE) {
        FloatParts a = parts_of(lowering, floats.format, before.a);
        FloatParts b = parts_of(lowering, floats.format, before.b);
        return operation.kind == FLOAT_COMPARE ? floats_compare(trace, &a, &b, operation.parameter)
                                               : floats_to_integer(floats, &a, operation.parameter);
    }
    FloatParts parts = compute_parts(lowering, operation, before, node);
    remember(lowering, floats.format, old, parts);
    return parts_pack(floats, &parts);
}

// In a table, a wire that stays within one gate takes one cell, or none. A gate that the program
// has asked for keeps its own equations.
static void start_gate(Trace *trace) {
    enum { DEGREE = 4 };
    if (trace->has_lookups && !region_at(&trace->regions, trace->region).degree) {
        trace_start_region(trace, DEGREE, trace_prover(trace));
    }
}

// A sign or a magnitude needs no split where the parts are at hand.
static bool find_slice(Lowering *lowering, Node slice, Term *image) {
    for (size_t i = 0; i < COUNT_OF(lowering->formats) && lowering->formats[i].precision; i++) {
        FloatFormat format = lowering->formats[i];
        int64_t sign_place = float_width(format) - 1;
        bool is_sign = num_is(slice.b, sign_place);
        int steps = MOST_STEPS;
        if ((is_sign || (num_is(slice.b, 0) && num_is(slice.c, sign_place))) &&
            is_at_hand(lowering, format, slice.a, &steps)) {
            FloatParts parts = parts_of(lowering, format, slice.a);
            *image = is_sign ? parts.sign : parts.magnitude;
            return true;
        }
    }
    return false;
}

static Term rewrite_float(Pass *pass, Term old, Node node) {
    Lowering *lowering = pass->context;
    Term image;
    if (node.op == OP_FLOAT && (term_is_node(node.a) || term_is_node(node.b))) {
        start_gate(pass->trace);
        return lower_operation(lowering, old, node);
    }
    return node.op == OP_BITS && find_slice(lowering, trace_node(pass->trace, old), &image)
               ? image
               : pass_keep(pass, old, node);
}

bool expand_floats(Trace *trace) {
    Lowering lowering = {.pass = {.trace = trace, .context = &lowering, .rewrite = rewrite_float}};
    if (!pass_begin(&lowering.pass)) {
        return false;
    }
    lowering.places = calloc(lowering.pass.count + 1, sizeof *lowering.places);
    if (lowering.places) {
        pass_run(&lowering.pass);
    } else {
        diag_out_of_memory(trace->diag);
    }
    free(lowering.places);
    VEC_FREE(&lowering.known);
    return pass_end(&lowering.pass);
}
