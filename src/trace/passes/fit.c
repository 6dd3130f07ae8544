// Makes every operation that looks at a value, rather than at its residue, fit the field.
#include "trace/passes/limbs.h"
#include "trace/passes/pass.h"

// A lookup rounds its operands up to whole chunks, which must still fit.
enum { LOOKUP_HEADROOM = 8 };

static Term fit_natural_bits(Limber *limber, Term a, uint32_t offset, uint32_t count) {
    if (trace_fits(limber->trace, a, limber->capacity)) {
        return trace_bits(limber->trace, a, offset, count);
    }
    return limbs_slice(limber, limbs_digits(limber, a), offset, count);
}

static Term fit_bits(Limber *limber, Term a, uint32_t offset, uint32_t count) {
    Trace *trace = limber->trace;
    NumPool *numbers = trace->numbers;
    if (term_is_constant(a) || trace_is_natural(trace, a)) {
        return term_is_constant(a) ? trace_bits(trace, a, offset, count)
                                   : fit_natural_bits(limber, a, offset, count);
    }
    uint32_t width = trace_width(trace, a);
    uint32_t top = offset + count;
    Term natural = trace_add(trace, a, num_power_of_two(numbers, width));
    Term low;
    Term negative;
    if (!node_shows_sign(trace, a, &low, &negative)) {
        if (top <= width) {
            return fit_natural_bits(limber, natural, offset, count);
        }
        low = fit_natural_bits(limber, natural, 0, width);
        negative = trace_not(trace, fit_natural_bits(limber, natural, width, 1));
    }
    // Above its width, a number repeats its sign.
    uint32_t kept = offset < width ? smaller(count, width - offset) : 0;
    Term signs = trace_mul(trace, negative, num_all_ones(numbers, count - kept));
    return trace_concat(trace, fit_natural_bits(limber, low, offset, kept), kept, signs);
}

// Terms that are all zero exactly if `a` is.
static Limbs zero_tests(Limber *limber, Term a) {
    Trace *trace = limber->trace;
    Limbs digits = limbs_digits(limber, a);
    Limbs pairs = limbs_new(limber, (digits.count + 1) / 2);
    for (uint32_t i = 0; i < pairs.count; i++) {
        Term high = trace_shift_left(trace, limb_at(digits, 2 * i + 1), limber->limb_bits);
        pairs.items[i] = trace_add(trace, limb_at(digits, 2 * i), high);
    }
    return pairs;
}

// Two natural numbers are equal digit by digit, which spares their difference its carries.
static Limbs equality_tests(Limber *limber, Term a) {
    Trace *trace = limber->trace;
    Node node = term_is_node(a) ? trace_node(trace, a) : (Node){0};
    bool against_constant = node.op == OP_ADD && term_is_constant(node.b);
    Term other = against_constant ? num_negate(trace->numbers, node.b) : node.b;
    if ((node.op != OP_SUB && !against_constant) || !trace_is_natural(trace, node.a) ||
        !trace_is_natural(trace, other)) {
        return zero_tests(limber, a);
    }
    Limbs first = limbs_digits(limber, node.a);
    Limbs second = limbs_digits(limber, other);
    Limbs differences = limbs_new(limber, larger(first.count, second.count));
    for (uint32_t i = 0; i < differences.count; i++) {
        differences.items[i] = trace_sub(trace, limb_at(first, i), limb_at(second, i));
    }
    return differences;
}

static Term fit_is_zero(Limber *limber, Term a) {
    Trace *trace = limber->trace;
    if (trace_is_within_prime(trace, trace_range(trace, a), NUM_ZERO)) {
        return trace_is_zero(trace, a);
    }
    Limbs tests = equality_tests(limber, a);
    Term all = NUM_ONE;
    for (uint32_t i = 0; i < tests.count; i++) {
        all = trace_and(trace, all, trace_is_zero(trace, tests.items[i]));
    }
    return all;
}

static Term fit_bitwise(Limber *limber, Node node) {
    Limbs a = limbs_digits(limber, node.a);
    Limbs b = limbs_digits(limber, node.b);
    Limbs result = limbs_new(limber, larger(a.count, b.count));
    for (uint32_t i = 0; i < result.count; i++) {
        node.a = limb_at(a, i);
        node.b = limb_at(b, i);
        result.items[i] = node_construct(limber->trace, node);
    }
    return limbs_join(limber, result);
}

static Term fit_argument(Limber *limber, Term a) {
    Trace *trace = limber->trace;
    if (trace_is_residue(trace, a)) {
        return a;
    }
    Limbs digits = limbs_digits(limber, a);
    return node_add(trace, (Node){.op = OP_LIMBS,
                                  .a = trace_list(trace, digits.items, digits.count),
                                  .b = num_small(limber->limb_bits)});
}

static bool suits_lookup(const Limber *limber, Term a) {
    uint32_t width = trace_width(limber->trace, a);
    return width <= limber->limb_bits || width + LOOKUP_HEADROOM <= limber->capacity;
}

static Term fit_node(Pass *pass, Term old, Node node) {
    Limber *limber = pass->context;
    switch (node.op) {
    case OP_BITS:
        return num_equal(node.a, trace_node(pass->trace, old).a) &&
                       trace_fits(pass->trace, node.a, limber->capacity)
                   ? old
                   : fit_bits(limber, node.a, term_count(node.b), term_count(node.c));
    case OP_IS_ZERO:
        return fit_is_zero(limber, node.a);
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return suits_lookup(limber, node.a) && suits_lookup(limber, node.b)
                   ? pass_keep(pass, old, node)
                   : fit_bitwise(limber, node);
    case OP_PICK:
        return pick_count(node) <= limber->capacity
                   ? pass_keep(pass, old, node)
                   : limbs_pick(limber, node.a, term_count(node.b), pick_count(node));
    case OP_LIST:
        node.a = fit_argument(limber, node.a);
        return pass_keep(pass, old, node);
    default:
        return pass_keep(pass, old, node);
    }
}

static void fit_requirement(Pass *pass, Requirement requirement, Term old) {
    (void)old;
    Trace *trace = pass->trace;
    Term distance = trace_sub(trace, requirement.term, requirement.value);
    if (term_is_constant(distance) ||
        trace_is_within_prime(trace, trace_range(trace, distance), NUM_ZERO)) {
        trace_require(trace, requirement.term, requirement.value, requirement.failure);
        return;
    }
    Limbs digits = limbs_digits(pass->context, distance);
    for (uint32_t i = 0; i < digits.count; i++) {
        trace_require(trace, digits.items[i], NUM_ZERO, requirement.failure);
    }
}

// Refuses at once what would take long to reach the limit.
static void foresee_products(const Pass *pass, const Limber *limber) {
    Trace *trace = pass->trace;
    uint64_t products = 0;
    for (size_t i = 0; i < pass->count; i++) {
        const Node *node = &trace->nodes.items[i];
        if (pass->uses[i] && node->op == OP_MUL && term_is_node(node->b)) {
            products += (uint64_t)(trace_width(trace, node->a) / limber->capacity) *
                        (trace_width(trace, node->b) / limber->capacity);
        }
    }
    // That counts a quarter of them, or less.
    node_has_room(trace, 4 * products);
}

bool fit_to_field(Trace *trace) {
    Limber limber;
    limber_init(&limber, trace);
    Pass pass = {
        .trace = trace, .context = &limber, .rewrite = fit_node, .require = fit_requirement};
    bool done = pass_begin(&pass);
    if (done) {
        foresee_products(&pass, &limber);
        pass_run(&pass);
        done = pass_end(&pass);
    }
    limber_free(&limber);
    return done;
}
