// Estimates what one reduced product costs at each size of limb. Soundness does not depend on it.
#include "trace/node.h"
#include "trace/passes/residue.h"

enum {
    GROWTH = 4,       // bits that sums add to a typical product
    LOOKUP_BITS = 12, // what one cell range-checks, in a table of typical height
    ENOUGH_LIMBS = 48
};

#define INFEASIBLE UINT64_MAX

typedef struct {
    uint32_t column; // the width of the widest
    uint32_t total;
} ProductSize;

static ProductSize product_size(const Ring *ring) {
    NumPool *numbers = ring->trace->numbers;
    uint32_t count_bits = num_width(num_small(ring->limbs - 1));
    uint32_t plain = 2 * ring->limb_bits + count_bits;
    if (term_is_node(ring->modulus)) {
        return (ProductSize){plain, 2 * ring->bits};
    }
    ProductSize size = {plain, plain + (ring->limbs - 1) * ring->limb_bits};
    for (uint32_t i = ring->limbs; i + 1 < 2 * ring->limbs; i++) {
        Residue weight = residue_of_term(ring, num_power_of_two(numbers, i * ring->limb_bits));
        uint32_t top = weight.count ? weight.count - 1 : 0;
        size.column = larger(size.column, plain + residue_width(ring, weight) + count_bits);
        size.total = larger(size.total, plain + top * ring->limb_bits +
                                            num_width(residue_column(weight, top)) + count_bits);
    }
    return size;
}

static uint64_t product_cost(const Ring *ring) {
    uint32_t capacity = trace_capacity(ring->trace);
    uint32_t room = capacity > RESIDUE_MARGIN ? capacity - RESIDUE_MARGIN : 0;
    ProductSize size =
        2 * ring->limb_bits <= room ? product_size(ring) : (ProductSize){capacity, 0};
    if (size.column > room) {
        return INFEASIBLE;
    }
    uint32_t column = size.column + GROWTH;
    uint32_t total = size.total + GROWTH;
    uint32_t peeled = (1 + (capacity - column) / ring->limb_bits) * ring->limb_bits;
    uint64_t carries = total < capacity ? 0 : (total - capacity) / peeled + 1;
    uint64_t checked = total - ring->bits + carries * (column - ring->limb_bits);
    uint64_t factors = term_is_node(ring->modulus) ? 2 : 1;
    uint64_t products = factors * ring->limbs * ring->limbs;
    // In cells: a limb is in the gates of about three products, and takes a spare row of its lane.
    return ring->trace->has_lookups
               ? checked / LOOKUP_BITS + 2 * carries + 4 * factors * ring->limbs + products / 8
               : checked + products;
}

bool ring_choose_limbs(Ring *ring) {
    ring->bits = larger(1, trace_width(ring->trace, ring->modulus));
    Ring best = *ring;
    uint64_t least = INFEASIBLE;
    for (uint32_t limbs = 1; limbs <= ring->bits && (limbs <= ENOUGH_LIMBS || least == INFEASIBLE);
         limbs++) {
        ring->limb_bits = (ring->bits + limbs - 1) / limbs;
        ring->limbs = limbs;
        uint64_t cost =
            (limbs - 1) * ring->limb_bits < ring->bits && (uint64_t)limbs * limbs / 8 < least
                ? product_cost(ring)
                : INFEASIBLE;
        if (cost < least) {
            least = cost;
            best = *ring;
        }
    }
    *ring = best;
    return least != INFEASIBLE ||
           DIAG_FAIL(ring->trace->diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                     "the circuit's field is too small for arithmetic modulo a number of %u bits",
                     ring->bits);
}
