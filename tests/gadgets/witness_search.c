// Backtracking. A wire takes the roots of a constraint that has no other unknown; without such a
// constraint, it takes every element of the field.
#include "witness_search.h"

enum { MOST_WIRES = 256, MOST_UNKNOWNS = 48, MOST_GUESSES = 1 << 22, BITS_OF_AN_ELEMENT = 10 };

#define UNKNOWN UINT64_MAX

// With one unknown wire, the constraint is a * wire^2 + b * wire + c = 0.
typedef struct {
    uint8_t unknowns[MOST_UNKNOWNS];
    uint32_t count;
    uint64_t a, b, c;
} Remainder;

typedef struct {
    const Rig *rig;
    const R1cs *system;
    uint64_t prime;
    uint64_t wires[MOST_WIRES];
    Remainder *remainders;              // by constraint
    VEC(uint32_t) mentions[MOST_WIRES]; // the constraints of each wire
    uint32_t guesses;
    Outcomes outcomes;
} Search;

typedef struct {
    uint64_t known;
    uint64_t slope;
    bool is_open;
} Line;

static size_t start_of(const R1cs *system, size_t combination) {
    return combination ? system->ends.items[combination - 1] : 0;
}

static Line read_line(const Search *search, size_t combination) {
    const R1cs *system = search->system;
    Line line = {0};
    for (size_t i = start_of(system, combination); i < system->ends.items[combination]; i++) {
        uint64_t coefficient = system->coefficients.items[system->terms.items[i].coefficient];
        uint64_t value = search->wires[system->terms.items[i].wire];
        line.known += value == UNKNOWN ? 0 : coefficient * value;
        line.slope = value == UNKNOWN ? coefficient : line.slope;
        line.is_open |= value == UNKNOWN;
    }
    line.known %= search->prime;
    return line;
}

static void list_unknowns(const Search *search, size_t combination, Remainder *remainder) {
    const R1cs *system = search->system;
    for (size_t i = start_of(system, combination); i < system->ends.items[combination]; i++) {
        uint32_t wire = system->terms.items[i].wire;
        bool is_new = search->wires[wire] == UNKNOWN;
        for (uint32_t k = 0; is_new && k < remainder->count; k++) {
            is_new = remainder->unknowns[k] != wire;
        }
        if (is_new) {
            assert_true(remainder->count < MOST_UNKNOWNS);
            remainder->unknowns[remainder->count++] = (uint8_t)wire;
        }
    }
}

static void read_constraint(const Search *search, size_t constraint) {
    Remainder *remainder = &search->remainders[constraint];
    uint64_t p = search->prime;
    Line left = read_line(search, 3 * constraint);
    Line right = read_line(search, 3 * constraint + 1);
    Line rest = read_line(search, 3 * constraint + 2);
    bool has_product = (left.is_open || left.known) && (right.is_open || right.known);
    remainder->count = 0;
    for (size_t i = has_product ? 0 : 2; i < 3; i++) {
        list_unknowns(search, 3 * constraint + i, remainder);
    }
    remainder->a = left.slope * right.slope % p;
    remainder->b = (left.slope * right.known + left.known * right.slope + p - rest.slope) % p;
    remainder->c = (left.known * right.known + p - rest.known) % p;
}

static void assign(Search *search, uint32_t wire, uint64_t value) {
    search->wires[wire] = value;
    for (size_t i = 0; i < search->mentions[wire].count; i++) {
        read_constraint(search, search->mentions[wire].items[i]);
    }
}

static uint64_t power(uint64_t base, uint64_t exponent, uint64_t prime) {
    uint64_t result = 1;
    for (; exponent; exponent >>= 1, base = base * base % prime) {
        result = exponent & 1 ? result * base % prime : result;
    }
    return result;
}

// The prime is 3 modulo 4, so a square root is a power.
static size_t find_roots(const Remainder *q, uint64_t p, uint64_t roots[2]) {
    if (q->c == 0 && q->a + q->b == p) {
        roots[0] = 0;
        roots[1] = 1;
        return 2;
    }
    if (q->a == 0) {
        roots[0] = (p - q->c) * power(q->b, p - 2, p) % p;
        return 1;
    }
    uint64_t square = (q->b * q->b + 4 * (p - q->a) * q->c) % p;
    uint64_t root = power(square, (p + 1) / 4, p);
    uint64_t inverse = power(2 * q->a % p, p - 2, p);
    roots[0] = (p - q->b + root) * inverse % p;
    roots[1] = (2 * p - q->b - root) * inverse % p;
    return root * root % p == square ? 1U + (root != 0) : 0;
}

// A wire to guess next. Wire 0 is never one.
typedef struct {
    uint32_t wire;
    uint16_t solved_by[MOST_WIRES]; // by wire: a constraint with no other unknown, plus one
} Choice;

// The cheapest wire of the constraint that the fewest guesses settle. That keeps the search in one
// gadget until it is done.
static void choose_among_open(const Search *search, Choice *choice) {
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < r1cs_constraint_count(search->system); i++) {
        const Remainder *remainder = &search->remainders[i];
        uint32_t cost = 0;
        uint32_t wire = 0;
        for (uint32_t k = 0; k < remainder->count && cost < least; k++) {
            bool has_roots = choice->solved_by[remainder->unknowns[k]];
            cost += has_roots ? 1 : BITS_OF_AN_ELEMENT;
            wire = has_roots || !wire ? remainder->unknowns[k] : wire;
        }
        if (remainder->count > 1 && cost < least) {
            least = cost;
            choice->wire = wire;
        }
    }
}

// False if a constraint is broken.
static bool choose(const Search *search, Choice *choice) {
    uint32_t forced = 0;
    for (size_t i = 0; i < r1cs_constraint_count(search->system); i++) {
        const Remainder *remainder = &search->remainders[i];
        if (remainder->count > 1 || (!remainder->a && !remainder->b)) {
            if (remainder->count <= 1 && remainder->c) {
                return false;
            }
        } else if (!forced) {
            choice->wire = remainder->unknowns[0];
            choice->solved_by[choice->wire] = (uint16_t)(i + 1);
            forced = remainder->a ? 0 : choice->wire;
        }
    }
    if (!forced) {
        choose_among_open(search, choice);
    }
    return true;
}

// A result that is still unknown may be anything.
static void judge(Search *search) {
    bool is_right = !search->rig->must_fail;
    for (uint32_t i = 0; is_right && i < search->system->results; i++) {
        is_right = search->wires[1 + i] == num_low_u64(search->rig->expected.items[i]);
    }
    search->outcomes.right += is_right;
    search->outcomes.has_wrong |= !is_right;
}

static void explore(Search *search) {
    Choice choice = {0};
    rig_assert(search->rig, search->guesses++ < MOST_GUESSES, "the search ends");
    if (!choose(search, &choice)) {
        return;
    }
    if (!choice.wire) {
        judge(search);
        return;
    }
    size_t solver = choice.solved_by[choice.wire];
    uint64_t roots[2];
    size_t count =
        solver ? find_roots(&search->remainders[solver - 1], search->prime, roots) : search->prime;
    for (size_t i = 0; i < count && !search->outcomes.has_wrong; i++) {
        assign(search, choice.wire, solver ? roots[i] : i);
        explore(search);
    }
    assign(search, choice.wire, UNKNOWN);
}

// The ignored constraint stays 0 = 0.
static void read_system(Search *search, size_t ignored) {
    const R1cs *system = search->system;
    for (uint32_t i = 0; i < r1cs_constraint_count(system); i++) {
        if (i == ignored) {
            continue;
        }
        Remainder all = {0};
        for (size_t k = 0; k < 3; k++) {
            list_unknowns(search, 3 * (size_t)i + k, &all);
        }
        for (uint32_t k = 0; k < all.count; k++) {
            assert_true(VEC_PUSH(&search->mentions[all.unknowns[k]], i));
        }
        read_constraint(search, i);
    }
}

Outcomes search_witnesses(const Rig *rig, const R1cs *system, size_t ignored) {
    Search search = {rig, system, mpz_get_ui(rig->field->modulus), .wires = {1}};
    assert_int_equal(search.prime % 4, 3);
    for (uint32_t wire = 1; wire < system->wires; wire++) {
        search.wires[wire] = UNKNOWN;
    }
    for (uint32_t i = 0; i < system->public_inputs; i++) {
        search.wires[1 + system->results + i] = num_low_u64(rig->inputs.items[i]);
    }
    search.remainders = test_calloc(r1cs_constraint_count(system) + 1, sizeof(Remainder));
    read_system(&search, ignored);
    explore(&search);
    for (uint32_t wire = 0; wire < system->wires; wire++) {
        VEC_FREE(&search.mentions[wire]);
    }
    test_free(search.remainders);
    return search.outcomes;
}

void assert_one_outcome(const Rig *rig, const R1cs *system) {
    Outcomes outcomes = search_witnesses(rig, system, NO_CONSTRAINT);
    rig_assert(rig, !outcomes.has_wrong, "no witness has a wrong outcome");
    rig_assert(rig, rig->must_fail || outcomes.right, "some witness has the right one");
}

void rig_emit_without_lookups(Rig *rig) {
    rig->trace.has_lookups = false;
    rig_lower(rig);
    rig_emit(rig);
}

void rig_build_system(Rig *rig, R1csBuild *build) {
    rig_assert(rig, r1cs_build(build, &rig->builder, rig->field, true), "the R1CS is built");
    assert_in_range(build->system.wires, 1, MOST_WIRES);
    assert_int_equal(build->system.public_inputs, rig->inputs.count);
}
