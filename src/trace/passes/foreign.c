// Lowers arithmetic modulo anything but the circuit's prime.
//
// Ring operations and selection keep congruence, so a node that only feeds a reduction needs no
// exact value, just a residue (residue.h). The same goes for a term between minus and plus the
// modulus that is only compared with zero.
#include "trace/passes/pass.h"
#include "trace/passes/residue.h"
#include "trace/wide.h"

typedef struct {
    uint32_t source; // plus one: the ring of a reduction that it is a polynomial of
    uint32_t ring;   // plus one: the ring that it needs a residue in
    uint8_t users;   // of that residue, up to 2
    bool is_exact;   // its value is needed
    Residue residue;
} Need;

typedef struct {
    Trace *trace;
    Arena arena;
    VEC(Ring) rings;
    Need *needs;
    size_t count;
} Lowering;

static bool is_foreign(const Trace *trace, Node node) {
    return node.op == OP_MOD || (node.op == OP_RATIO && !num_equal(node.c, trace->modulus));
}

// Plus one, or 0 after an error.
static uint32_t ring_number(Lowering *lowering, Term modulus) {
    for (size_t i = lowering->rings.count; i-- > 0;) {
        if (num_equal(lowering->rings.items[i].modulus, modulus)) {
            return (uint32_t)i + 1;
        }
    }
    Trace *trace = lowering->trace;
    Ring ring = {.trace = trace,
                 .arena = &lowering->arena,
                 .modulus = modulus,
                 .first_node = lowering->count,
                 .first_region = larger(1, (uint32_t)trace->regions.count)};
    return ring_choose_limbs(&ring) &&
                   (VEC_PUSH(&lowering->rings, ring) || diag_out_of_memory(trace->diag))
               ? (uint32_t)lowering->rings.count
               : 0;
}

static Term modulus_of(const Lowering *lowering, uint32_t ring) {
    return lowering->rings.items[ring - 1].modulus;
}

static uint32_t source_of(const Lowering *lowering, Term term) {
    return term_is_node(term) ? lowering->needs[term_index(term)].source : 0;
}

static void find_sources(Lowering *lowering, const uint32_t *uses) {
    const Trace *trace = lowering->trace;
    for (size_t i = 0; i < lowering->count && diag_ok(trace->diag); i++) {
        Node node = trace->nodes.items[i];
        Need *need = &lowering->needs[i];
        if (uses[i] && is_foreign(trace, node)) {
            need->source = need->ring = ring_number(lowering, node.op == OP_MOD ? node.b : node.c);
        } else if (uses[i] && OPERATIONS[node.op].keeps_congruence) {
            need->source = source_of(lowering, node.op == OP_SELECT ? node.c : node.a);
            need->source = need->source ? need->source : source_of(lowering, node.b);
        }
    }
}

// The ring in which `term - value` is zero only if it is zero itself, or 0.
static uint32_t ring_of_test(const Lowering *lowering, Term term, Num value) {
    const Trace *trace = lowering->trace;
    uint32_t ring = source_of(lowering, term);
    if (!ring || term_is_node(modulus_of(lowering, ring))) {
        return 0;
    }
    Range range = trace_range(trace, term);
    Num distance = num_max(num_sub(trace->numbers, range.high, value),
                           num_sub(trace->numbers, value, range.low));
    return num_compare(distance, modulus_of(lowering, ring)) < 0 ? ring : 0;
}

static void need_value(Lowering *lowering, Term term) {
    if (term_is_node(term)) {
        lowering->needs[term_index(term)].is_exact = true;
    }
}

// Whether its residue comes from its operands' residues, rather than from its own digits.
static bool is_transparent(const Lowering *lowering, Term term, uint32_t ring) {
    const Trace *trace = lowering->trace;
    Node node = trace_node(trace, term);
    if (is_foreign(trace, node) || !OPERATIONS[node.op].keeps_congruence) {
        return is_foreign(trace, node);
    }
    return source_of(lowering, term) ||
           !(wide_is_joined(trace, term) ||
             trace_fits(trace, term, lowering->rings.items[ring - 1].limb_bits));
}

// A node keeps a residue for one ring, and gives any other its value.
static void need_residue(Lowering *lowering, Term term, uint32_t ring, bool is_use) {
    if (term_is_constant(term)) {
        return;
    }
    Need *need = &lowering->needs[term_index(term)];
    bool is_shared = term_is_constant(modulus_of(lowering, ring));
    if ((need->ring && need->ring != ring) || !is_transparent(lowering, term, ring) ||
        (!is_shared && !need->ring && trace_is(lowering->trace, term, OP_SELECT))) {
        need->is_exact = true;
        return;
    }
    need->ring = ring;
    need->users = (uint8_t)smaller(2, (uint32_t)need->users + is_use);
}

// A selection among residues is reduced once, instead of each arm.
static bool is_least_residue(const Lowering *lowering, Term term) {
    const Need *need = &lowering->needs[term_index(term)];
    Node node = trace_node(lowering->trace, term);
    return is_foreign(lowering->trace, node) ||
           (node.op == OP_SELECT && trace_is_natural(lowering->trace, term) &&
            ring_of_test(lowering, term, NUM_ZERO) && (!need->ring || need->ring == need->source));
}

static void need_operands(Lowering *lowering, Term term) {
    Need *need = &lowering->needs[term_index(term)];
    Node node = trace_node(lowering->trace, term);
    bool is_least = need->is_exact && is_least_residue(lowering, term);
    uint32_t tested = node.op == OP_IS_ZERO ? ring_of_test(lowering, node.a, NUM_ZERO) : 0;
    need->ring = is_least ? need->source : need->ring;
    if (tested) {
        need_residue(lowering, node.a, tested, true);
    } else if (need->is_exact && !is_least) {
        need_value(lowering, node.a);
        need_value(lowering, node.b);
        need_value(lowering, node.c);
    }
    if (!need->ring) {
        return;
    }
    Term operands[] = {node.a, node.b, node.c};
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        if (i == (node.op == OP_MOD) && (node.op == OP_MOD || node.op == OP_SELECT)) {
            need_value(lowering, operands[i]);
        } else {
            need_residue(lowering, operands[i], need->ring, node.op != OP_RATIO);
        }
    }
}

static void find_needs(Lowering *lowering, const uint32_t *uses) {
    const Trace *trace = lowering->trace;
    for (size_t i = 0; i < trace->inputs.count; i++) {
        need_value(lowering, trace->inputs.items[i].term);
    }
    for (size_t i = 0; i < trace->outputs.count; i++) {
        need_value(lowering, trace->outputs.items[i]);
    }
    for (size_t i = 0; i < trace->requirements.count; i++) {
        Requirement requirement = trace->requirements.items[i];
        uint32_t ring = ring_of_test(lowering, requirement.term, requirement.value);
        if (ring) {
            need_residue(lowering, requirement.term, ring, true);
        } else {
            need_value(lowering, requirement.term);
        }
    }
    for (size_t i = lowering->count; i-- > 0;) {
        if (uses[i]) {
            need_operands(lowering, term_at(i));
        }
    }
}

// Before the pass reaches a modulus that is a node, it matters only that it is one.
static Ring ring_at(const Pass *pass, uint32_t number) {
    const Lowering *lowering = pass->context;
    Ring ring = lowering->rings.items[number - 1];
    Term image = pass_image(pass, ring.modulus);
    ring.modulus = num_is(image, 0) ? ring.modulus : image;
    return ring;
}

static Residue residue_of(const Pass *pass, Term old, uint32_t number) {
    const Lowering *lowering = pass->context;
    if (term_is_node(old) && lowering->needs[term_index(old)].ring == number) {
        return lowering->needs[term_index(old)].residue;
    }
    Ring ring = ring_at(pass, number);
    return residue_of_term(&ring, pass_image(pass, old));
}

static Residue make_residue(const Pass *pass, Node node, uint32_t number) {
    Ring ring = ring_at(pass, number);
    if (node.op == OP_SELECT) {
        Residue if_set = residue_of(pass, node.b, number);
        return residue_select(&ring, pass_image(pass, node.a), if_set,
                              residue_of(pass, node.c, number));
    }
    Residue a = residue_of(pass, node.a, number);
    switch (node.op) {
    case OP_MOD:
        return term_is_node(node.b) ? residue_reduce(&ring, a, term_count(node.c)) : a;
    case OP_RATIO:
        return residue_guess_ratio(&ring, a, residue_of(pass, node.b, number));
    case OP_MUL:
        return term_is_constant(node.b) ? residue_scale(&ring, a, node.b)
                                        : residue_mul(&ring, a, residue_of(pass, node.b, number));
    case OP_BOUNDED:
        return a;
    default:
        return residue_add(&ring, a, residue_of(pass, node.b, number), node.op == OP_SUB);
    }
}

// A node whose value is not needed keeps itself as its image, and nothing reads that.
static Term lower_node(Pass *pass, Term old, Node node) {
    Lowering *lowering = pass->context;
    Need *need = &lowering->needs[term_index(old)];
    Node before = trace_node(pass->trace, old);
    if (need->ring) {
        Ring ring = ring_at(pass, need->ring);
        bool is_least = need->is_exact && is_least_residue(lowering, old);
        need->residue = make_residue(pass, before, need->ring);
        if (is_least || (need->users > 1 && term_is_constant(modulus_of(lowering, need->ring)) &&
                         residue_is_wide(&ring, need->residue))) {
            need->residue = residue_reduce(&ring, need->residue, 0);
        }
        if (is_least) {
            return residue_value(&ring, need->residue);
        }
    }
    uint32_t tested = node.op == OP_IS_ZERO ? ring_of_test(lowering, before.a, NUM_ZERO) : 0;
    if (tested) {
        Ring ring = ring_at(pass, tested);
        return residue_is_zero(&ring, residue_of(pass, before.a, tested));
    }
    if (need->is_exact && node.op == OP_BITS && source_of(lowering, before.a)) {
        return wide_bits(pass->trace, node.a, term_count(node.b), term_count(node.c));
    }
    return need->is_exact ? pass_keep(pass, old, node) : old;
}

static void lower_requirement(Pass *pass, Requirement requirement, Term old) {
    uint32_t number = ring_of_test(pass->context, old, requirement.value);
    if (!number) {
        trace_require(pass->trace, requirement.term, requirement.value, requirement.failure);
        return;
    }
    Ring ring = ring_at(pass, number);
    Residue term = residue_of(pass, old, number);
    residue_require_zero(&ring,
                         residue_add(&ring, term, residue_of_term(&ring, requirement.value), true),
                         requirement.failure);
}

bool expand_foreign(Trace *trace) {
    bool needed = false;
    for (size_t i = 0; i < trace->nodes.count && !needed; i++) {
        needed = is_foreign(trace, trace->nodes.items[i]);
    }
    Lowering lowering = {.trace = trace, .count = trace->nodes.count};
    Pass pass = {
        .trace = trace, .context = &lowering, .rewrite = lower_node, .require = lower_requirement};
    if (!needed || !pass_begin(&pass)) {
        return !needed;
    }
    lowering.needs = calloc(lowering.count, sizeof *lowering.needs);
    if (lowering.needs || diag_out_of_memory(trace->diag)) {
        find_sources(&lowering, pass.uses);
    }
    if (lowering.needs && diag_ok(trace->diag)) {
        find_needs(&lowering, pass.uses);
        pass_run(&pass);
    }
    free(lowering.needs);
    VEC_FREE(&lowering.rings);
    arena_free(&lowering.arena);
    return pass_end(&pass);
}
