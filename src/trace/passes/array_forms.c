// Costs are in sixteenths of a constraint, or with lookups of a table cell.
#include "trace/passes/array_forms.h"

#include "trace/node.h"
#include "trace/tally.h"

enum { WHOLE = 16, LARGEST_DENSE = 1 << 22 };

typedef struct {
    uint32_t select;
    uint32_t constant_select; // for each element of a table of constants
    uint32_t overwrite;       // a comparison and a selection
    uint32_t bit;
    uint32_t range;     // a check of several bits, besides
    uint32_t range_bit; // for each of them
    uint32_t network_switch;
    uint32_t network_record; // besides its range checks
    uint32_t fraction;       // with the first of its fields
    uint32_t field;          // for each further one that is not a constant
    uint32_t committed;      // for a term, besides
    uint32_t committed_bit;  // for each of its bits
    uint32_t hash;           // once
} Prices;

static const Prices R1CS_PRICES = {.select = WHOLE,
                                   .constant_select = WHOLE / 2,
                                   .overwrite = 3 * WHOLE,
                                   .bit = WHOLE,
                                   .range_bit = WHOLE,
                                   .network_switch = 2 * WHOLE,
                                   .network_record = 4 * WHOLE,
                                   .fraction = WHOLE,
                                   .committed_bit = 2,
                                   .hash = 220 * WHOLE};

static const Prices TABLE_PRICES = {.select = 4 * WHOLE,
                                    .constant_select = 4 * WHOLE,
                                    .overwrite = 8 * WHOLE,
                                    .bit = WHOLE,
                                    .range = WHOLE,
                                    .range_bit = 2,
                                    .network_switch = 6 * WHOLE,
                                    .network_record = 26 * WHOLE,
                                    .fraction = 6 * WHOLE,
                                    .field = WHOLE,
                                    .committed = 2 * WHOLE,
                                    .committed_bit = 4,
                                    .hash = 1000 * WHOLE};

static const Prices *prices_of(const Trace *trace) {
    return trace->has_lookups ? &TABLE_PRICES : &R1CS_PRICES;
}

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t greatest(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static uint32_t bits_for(uint64_t number) {
    return number ? 64 - (uint32_t)__builtin_clzl(number) : 0;
}

// How many elements the index may name, or 0 if it is a constant.
static uint64_t span(const Trace *trace, Term index) {
    Range range = trace_range(trace, index);
    uint64_t width = num_low_u64(range.high) - num_low_u64(range.low);
    return width ? least(width >> trace_zeros(trace, index), UINT32_MAX) + 1 : 0;
}

// The products of the low bits, and selections among sums of their multiples. The sums take no
// constraint, but a term for each element, which a prover pays for too.
static uint64_t polynomial_cost(const ArrayUse *use, uint64_t elements, uint32_t bits) {
    enum { TERMS_PER_CONSTRAINT = 128 };
    elements = least(elements, use->filled);
    return WHOLE * ((1U << bits) - bits + (elements >> bits) + elements / TERMS_PER_CONSTRAINT);
}

static uint32_t best_polynomial_bits(const Trace *trace, Term index) {
    enum { FEWEST_ELEMENTS = 64 };
    uint64_t elements = span(trace, index);
    return trace->has_lookups || elements < FEWEST_ELEMENTS || trace_zeros(trace, index)
               ? 0
               : smaller(bits_for(elements) / 2, MOST_POLYNOMIAL_BITS);
}

// Selections among elements that are mostly zero fold away.
static uint64_t selections(const ArrayUse *use) {
    return use->stores ? use->selected
                       : least(use->selected, use->loads * use->fills * bits_for(use->size));
}

static bool suits_polynomials(const Trace *trace, const ArrayUse *use) {
    enum { MOST_TERMS = 1 << 21 };
    return array_is_constant(use) && use->value_bits <= trace_capacity(trace) &&
           least(use->selected, use->loads * use->filled) <= MOST_TERMS &&
           use->polynomial_cost < selections(use) * prices_of(trace)->constant_select;
}

uint32_t array_polynomial_bits(const Trace *trace, const ArrayUse *use, Term index) {
    return suits_polynomials(trace, use) ? best_polynomial_bits(trace, index) : 0;
}

static void note_load(const Trace *trace, ArrayUse *use, Node load) {
    uint32_t prover = region_at(&trace->regions, load.region).prover;
    use->readers += !use->loads || prover != use->last_reader;
    use->last_reader = prover;
    use->loads++;
    uint64_t elements = span(trace, load.b);
    uint32_t bits = best_polynomial_bits(trace, load.b);
    use->selected += elements;
    use->polynomial_cost +=
        bits ? polynomial_cost(use, elements, bits) : elements * prices_of(trace)->constant_select;
}

void array_note_access(const Trace *trace, ArrayUse *use, Node access) {
    Range range = trace_range(trace, access.b);
    bool is_filling = !use->loads && !use->stores;
    use->size = greatest(use->size, num_low_u64(range.high) + 1);
    use->value_bits = larger(use->value_bits, num_width(access.range.high));
    use->has_wide_values |=
        !trace_is_residue(trace, access.c) && !trace_is(trace, access.c, OP_LOAD);
    if (is_filling && term_is_constant(access.b)) {
        use->filled = use->size;
        use->fills += access.op == OP_STORE;
        use->unknown_fills += term_is_node(access.c);
        return;
    }
    use->begin = least(is_filling ? UINT64_MAX : use->begin, num_low_u64(range.low));
    if (access.op == OP_LOAD) {
        note_load(trace, use, access);
    } else {
        use->stores++;
        use->overwritten += span(trace, access.b);
    }
}

// One array, and the cheapest plan for it so far.
typedef struct {
    const Trace *trace;
    const Prices *prices;
    const ArrayUse *use;
    ArrayPlan best;
} Chooser;

static void consider(Chooser *chooser, ArrayPlan plan) {
    if (plan.cells <= LARGEST_DENSE && plan.cost < chooser->best.cost) {
        chooser->best = plan;
    }
}

static uint64_t range_cost(const Chooser *chooser, uint32_t bits) {
    const Prices *prices = chooser->prices;
    return bits <= 1 ? (uint64_t)bits * prices->bit
                     : prices->range + (uint64_t)bits * prices->range_bit;
}

static uint64_t commit_cost(const Chooser *chooser, uint32_t bits) {
    return chooser->prices->committed + (uint64_t)bits * chooser->prices->committed_bit;
}

static uint64_t guess_cost(const Chooser *chooser, uint32_t bits) {
    return range_cost(chooser, bits) + commit_cost(chooser, bits);
}

static bool holds_elements(const Chooser *chooser) {
    return !chooser->use->has_wide_values &&
           chooser->use->value_bits > trace_capacity(chooser->trace);
}

static uint64_t value_guess_cost(const Chooser *chooser) {
    uint32_t bits = chooser->use->value_bits;
    return holds_elements(chooser) ? commit_cost(chooser, bits) : guess_cost(chooser, bits);
}

// The pieces in which so many bits are selected.
static uint64_t limb_count(const Chooser *chooser, uint32_t bits) {
    uint32_t capacity = trace_capacity(chooser->trace);
    return bits <= capacity ? 1 : (2 * bits + capacity - 1) / capacity;
}

static uint64_t value_limbs(const Chooser *chooser) {
    return holds_elements(chooser) ? 1 : limb_count(chooser, chooser->use->value_bits);
}

static void consider_multiplexers(Chooser *chooser) {
    const ArrayUse *use = chooser->use;
    const Prices *prices = chooser->prices;
    uint64_t limbs = value_limbs(chooser);
    uint64_t loads = selections(use) * limbs *
                     (array_is_constant(use) ? prices->constant_select : prices->select);
    loads = suits_polynomials(chooser->trace, use) ? use->polynomial_cost : loads;
    uint64_t stores = use->overwritten * (prices->overwrite + (limbs - 1) * prices->select);
    consider(chooser, (ArrayPlan){FORM_MULTIPLEXERS, use->size, .cost = loads + stores});
}

// A table adds columns to every row, and needs a row per element.
static void consider_table(Chooser *chooser, uint64_t live) {
    enum { LOAD_CELLS = 4, ELEMENT_CELLS = 4 };
    const Trace *trace = chooser->trace;
    const ArrayUse *use = chooser->use;
    if (trace->has_lookups && array_is_constant(use) && use->value_bits <= trace_capacity(trace) &&
        bits_for((uint64_t)trace->array_count * LARGEST_DENSE) < trace_capacity(trace)) {
        uint64_t cells = use->loads * LOAD_CELLS + greatest(live, ELEMENT_CELLS * use->size);
        consider(chooser, (ArrayPlan){FORM_TABLE, use->size, .cost = cells * WHOLE});
    }
}

// A sorted record is split, and its key compared. Each prover sorts its own copy of constants.
static void consider_network(Chooser *chooser) {
    const ArrayUse *use = chooser->use;
    const Prices *prices = chooser->prices;
    uint64_t records =
        use->loads + use->stores + use->fills * (array_is_constant(use) ? use->readers : 1);
    uint32_t key_bits = bits_for(use->size - 1) + bits_for(records);
    uint32_t bits = key_bits + 1 + use->value_bits;
    uint64_t each = prices->network_record + range_cost(chooser, bits) +
                    range_cost(chooser, key_bits) +
                    (bits_for(records / 2) * limb_count(chooser, bits)) * prices->network_switch;
    uint64_t guesses = use->loads * range_cost(chooser, use->value_bits);
    consider(chooser, (ArrayPlan){FORM_NETWORK, .cost = records * each + guesses});
}

static uint64_t fraction_cost(const Chooser *chooser, uint32_t fields) {
    const Prices *prices = chooser->prices;
    uint64_t further = (limb_count(chooser, chooser->use->value_bits) + 1) / 2 - 1;
    return prices->fraction + (fields - 1 + further) * prices->field + further * prices->select;
}

static uint64_t filling_cost(const Chooser *chooser) {
    const ArrayUse *use = chooser->use;
    return use->unknown_fills * (commit_cost(chooser, use->value_bits) + chooser->prices->field);
}

static void consider_lookup(Chooser *chooser) {
    const ArrayUse *use = chooser->use;
    uint64_t cell = guess_cost(chooser, bits_for(use->loads)) + fraction_cost(chooser, 2);
    uint64_t load = value_guess_cost(chooser) + commit_cost(chooser, bits_for(use->size - 1)) +
                    fraction_cost(chooser, 2);
    uint64_t cost = (use->size - use->begin) * cell + use->loads * load + filling_cost(chooser);
    if (!use->stores) {
        consider(chooser, (ArrayPlan){FORM_LOOKUP, use->size, .cost = cost});
    }
}

// Without cells, the filling is stores like the others.
static void consider_chain(Chooser *chooser, uint64_t cells, bool blanks) {
    const ArrayUse *use = chooser->use;
    uint64_t stores = use->stores + (cells ? 0 : use->fills);
    uint64_t accesses = use->loads + stores;
    uint32_t index_bits = bits_for(use->size - 1);
    uint64_t bits = guess_cost(chooser, 1) * (1 + blanks);
    uint64_t blanking = blanks ? chooser->prices->select * value_limbs(chooser) : 0;
    uint64_t access = guess_cost(chooser, bits_for(accesses / 2)) +
                      commit_cost(chooser, index_bits) + bits + blanking +
                      2 * fraction_cost(chooser, 4);
    uint64_t cell = bits + fraction_cost(chooser, 2);
    uint64_t named = guess_cost(chooser, index_bits) + cell + 2 * (uint64_t)chooser->prices->field;
    uint64_t cost = accesses * (access + (cells < use->size ? named : 0)) +
                    (blanks ? use->loads : accesses) * value_guess_cost(chooser) +
                    stores * commit_cost(chooser, use->value_bits);
    if (cells) {
        cost += (cells - least(cells, use->begin)) * cell + filling_cost(chooser) +
                use->unknown_fills * blanking;
    }
    consider(chooser, (ArrayPlan){FORM_CHAIN, cells, blanks, cost});
}

static ArrayPlan choose(const Trace *trace, const ArrayUse *use, uint64_t live, bool may_tally) {
    Chooser chooser = {trace, prices_of(trace), use, {.cost = UINT64_MAX}};
    consider_multiplexers(&chooser);
    consider_table(&chooser, live);
    consider_network(&chooser);
    if (may_tally) {
        consider_lookup(&chooser);
        const uint64_t cells[] = {use->size, use->filled, 0};
        for (size_t i = 0; i < COUNT_OF(cells); i++) {
            consider_chain(&chooser, cells[i], false);
            consider_chain(&chooser, cells[i], true);
        }
    }
    return chooser.best;
}

// In a table the hash is a long gate, which makes every row a third dearer, or if it is rare many
// short ones.
static uint64_t hash_cost(const Trace *trace, uint64_t live, uint64_t tallied) {
    uint64_t gate = least((live * WHOLE + tallied) / 3, 5 * tallied);
    return prices_of(trace)->hash + (trace->has_lookups ? gate : 0);
}

// The arrays share one hash, which what they save together must pay for. A small gain is not worth
// a circuit that the audit cannot prove.
void arrays_choose_forms(const Trace *trace, const ArrayUse *uses, uint64_t live, bool may_tally,
                         ArrayPlan *plans) {
    enum { LEAST_GAIN = 2000 * WHOLE };
    may_tally = may_tally && tally_suits_field(trace) && !trace->has_provers &&
                trace->array_count <= RECORD_KINDS;
    uint64_t saved = 0;
    uint64_t tallied = 0;
    for (uint32_t i = 0; i < trace->array_count; i++) {
        plans[i] = choose(trace, &uses[i], live, false);
        uint64_t cost = choose(trace, &uses[i], live, may_tally).cost;
        saved += plans[i].cost - cost;
        tallied += cost < plans[i].cost ? cost : 0;
    }
    bool pays = saved > hash_cost(trace, live, tallied) + (trace->has_challenge ? 0 : LEAST_GAIN);
    for (uint32_t i = 0; pays && i < trace->array_count; i++) {
        plans[i] = choose(trace, &uses[i], live, true);
    }
}
