// A round adds constants, raises to a power and applies a matrix; the partial rounds, in the
// middle, raise only the first element. The constants and the Cauchy matrix come from the Grain
// generator, as in the authors' script. That script draws again if the matrix has an invariant
// subspace. Over so large a field the chance is negligible, and test_permutation.c rules it out
// for the named fields.
#include "trace/poseidon.h"

#include "trace/node.h"

// The least exponent that permutes the field.
static uint32_t find_exponent(const Trace *trace) {
    NumView view;
    uint32_t exponent = 3;
    while (mpz_gcd_ui(NULL, num_view(&view, trace->last_residue), exponent) != 1) {
        exponent += 2;
    }
    return exponent;
}

// Interpolation is the best attack at these sizes. The paper asks for 1 + log(2^128) + log(width)
// rounds, to the base of the exponent; the second is taken to base 2 here, which is more. Six are
// full rounds, and its margin adds two of those and 7.5% to the others.
PoseidonShape poseidon_shape(const Trace *trace, uint32_t width) {
    enum { SECURITY = 128, NEEDED_FULL_ROUNDS = 6, LARGEST_COUNTED = 11, MARGIN = 1075 };
    uint32_t exponent = find_exponent(trace);
    uint32_t rounds = 1 + num_width(num_small(width - 1));
    for (Num degree = NUM_ONE; num_width(degree) <= SECURITY; rounds++) {
        degree = num_mul(trace->numbers, degree, num_small(smaller(exponent, LARGEST_COUNTED)));
    }
    return (PoseidonShape){width, exponent, ((rounds - NEEDED_FULL_ROUNDS) * MARGIN + 999) / 1000};
}

uint32_t poseidon_products(PoseidonShape shape) {
    uint32_t each =
        num_width(num_small(shape.exponent)) + (uint32_t)__builtin_popcount(shape.exponent) - 2;
    return each * (POSEIDON_FULL_ROUNDS * shape.width + shape.partial_rounds);
}

// A register of 80 bits. The newest is the lowest.
typedef struct {
    uint64_t newer;
    uint16_t older;
} Grain;

static void grain_push(Grain *grain, uint64_t value, uint32_t bits) {
    while (bits--) {
        grain->older = (uint16_t)((uint64_t)grain->older << 1 | grain->newer >> 63);
        grain->newer = grain->newer << 1 | (value >> bits & 1);
    }
}

static bool grain_step(Grain *grain) {
    uint64_t older = grain->older;
    uint64_t newer = grain->newer;
    bool bit =
        (older >> 15 ^ older >> 2 ^ newer >> 56 ^ newer >> 41 ^ newer >> 28 ^ newer >> 17) & 1;
    grain_push(grain, bit, 1);
    return bit;
}

static Grain grain_start(const Trace *trace, PoseidonShape shape) {
    enum { PRIME_FIELD_WITH_POWERS = 0x10, WARM_UP = 160 };
    Grain grain = {0};
    grain_push(&grain, PRIME_FIELD_WITH_POWERS, 6);
    grain_push(&grain, num_width(trace->modulus), 12);
    grain_push(&grain, shape.width, 12);
    grain_push(&grain, POSEIDON_FULL_ROUNDS, 10);
    grain_push(&grain, shape.partial_rounds, 10);
    grain_push(&grain, UINT64_MAX, 30);
    for (int i = 0; i < WARM_UP; i++) {
        grain_step(&grain);
    }
    return grain;
}

// Of each pair of bits, the first says whether the second is kept.
static Num grain_draw(Grain *grain, const Trace *trace) {
    mpz_t number;
    mpz_init(number);
    for (uint32_t left = num_width(trace->modulus); left;) {
        bool is_kept = grain_step(grain);
        bool bit = grain_step(grain);
        left -= is_kept;
        if (is_kept && bit) {
            mpz_setbit(number, left);
        }
    }
    Num drawn = num_from_mpz(trace->numbers, number);
    mpz_clear(number);
    return drawn;
}

// A constant is drawn again until it is below the modulus; a point of the matrix is reduced.
bool poseidon_draw(Trace *trace, PoseidonShape shape, PoseidonParameters *parameters) {
    size_t width = shape.width;
    size_t rounds = POSEIDON_FULL_ROUNDS + shape.partial_rounds;
    Grain grain = grain_start(trace, shape);
    while (parameters->constants.count < width * rounds) {
        Num constant = grain_draw(&grain, trace);
        if (trace_is_residue(trace, constant) && !VEC_PUSH(&parameters->constants, constant)) {
            return false;
        }
    }
    Num points[2 * POSEIDON_WIDEST] = {0};
    for (size_t i = 0; i < 2 * width; i++) {
        points[i] = grain_draw(&grain, trace);
    }
    for (size_t row = 0; row < width; row++) {
        for (size_t i = 0; i < width; i++) {
            Num sum = trace_field_add(trace, points[row], points[width + i]);
            parameters->matrix[row][i] = trace_field_inverse(trace, sum);
        }
    }
    return true;
}

// The state is kept as multiples of the powers that were taken since the last full round, so the
// trace has only the sums that are raised. Each source has a column of multiples.
typedef struct {
    Trace *trace;
    PoseidonShape shape;
    PoseidonParameters parameters;
    TermList sources; // the first is 1
    mpz_t (*columns)[POSEIDON_WIDEST];
    mpz_t mixed[POSEIDON_WIDEST];
} Permuter;

// Takes the element out of the state, and leaves zero.
static Term take_element(Permuter *permuter, uint32_t place) {
    Trace *trace = permuter->trace;
    Term sum = NUM_ZERO;
    for (size_t i = permuter->sources.count; i-- > 0;) {
        Num factor = num_from_mpz(trace->numbers, permuter->columns[i][place]);
        sum =
            trace_field_add(trace, sum, trace_field_mul(trace, permuter->sources.items[i], factor));
        mpz_set_ui(permuter->columns[i][place], 0);
    }
    return sum;
}

static void put_element(Permuter *permuter, uint32_t place, Term value) {
    size_t source = permuter->sources.count++;
    permuter->sources.items[source] = value;
    mpz_set_ui(permuter->columns[source][place], 1);
}

static void add_constants(Permuter *permuter, size_t round) {
    uint32_t width = permuter->shape.width;
    for (uint32_t i = 0; i < width; i++) {
        NumView view;
        mpz_add(permuter->columns[0][i], permuter->columns[0][i],
                num_view(&view, permuter->parameters.constants.items[round * width + i]));
    }
}

static void mix_column(Permuter *permuter, mpz_t *column) {
    uint32_t width = permuter->shape.width;
    NumView view;
    for (uint32_t row = 0; row < width; row++) {
        mpz_set_ui(permuter->mixed[row], 0);
        for (uint32_t i = 0; i < width; i++) {
            mpz_addmul(permuter->mixed[row], column[i],
                       num_view(&view, permuter->parameters.matrix[row][i]));
        }
    }
    for (uint32_t row = 0; row < width; row++) {
        mpz_mod(column[row], permuter->mixed[row], num_view(&view, permuter->trace->modulus));
    }
}

static Term raise_to(Trace *trace, Term base, uint32_t exponent) {
    if (exponent == 1) {
        return base;
    }
    Term root = raise_to(trace, base, exponent / 2);
    Term square = trace_field_mul(trace, root, root);
    return exponent % 2 ? trace_field_mul(trace, square, base) : square;
}

static void run_round(Permuter *permuter, uint32_t round) {
    enum { MOST_PARTIAL_TERMS = 8 };
    PoseidonShape shape = permuter->shape;
    uint32_t half = POSEIDON_FULL_ROUNDS / 2;
    bool is_full = round < half || round >= half + shape.partial_rounds;
    uint32_t raised = is_full ? shape.width : 1;
    Term powers[POSEIDON_WIDEST];
    add_constants(permuter, round);
    for (uint32_t i = 0; i < raised; i++) {
        powers[i] = raise_to(permuter->trace, take_element(permuter, i), shape.exponent);
    }
    // A gate is evaluated on every row, so there a few more cells are better than long sums.
    bool starts_anew = is_full || (permuter->trace->has_lookups &&
                                   permuter->sources.count > shape.width + MOST_PARTIAL_TERMS);
    for (uint32_t i = raised; starts_anew && i < shape.width; i++) {
        powers[i] = take_element(permuter, i);
    }
    if (starts_anew) {
        permuter->sources.count = 1;
    }
    for (uint32_t i = 0; i < (starts_anew ? shape.width : 1); i++) {
        put_element(permuter, i, powers[i]);
    }
    for (size_t i = 0; i < permuter->sources.count; i++) {
        mix_column(permuter, permuter->columns[i]);
    }
}

static void run_rounds(Permuter *permuter, Term *state) {
    permuter->sources.count = 1;
    permuter->sources.items[0] = NUM_ONE;
    for (uint32_t i = 0; i < permuter->shape.width; i++) {
        put_element(permuter, i, state[i]);
    }
    for (uint32_t i = 0; i < POSEIDON_FULL_ROUNDS + permuter->shape.partial_rounds; i++) {
        run_round(permuter, i);
    }
    for (uint32_t i = 0; i < permuter->shape.width; i++) {
        state[i] = take_element(permuter, i);
    }
}

static void for_each_number(Permuter *permuter, size_t columns, void (*visit)(mpz_ptr)) {
    for (uint32_t row = 0; row < permuter->shape.width; row++) {
        visit(permuter->mixed[row]);
        for (size_t i = 0; i < columns; i++) {
            visit(permuter->columns[i][row]);
        }
    }
}

void poseidon_permute(Trace *trace, PoseidonShape shape, Term *state) {
    size_t columns = 1 + shape.width + shape.partial_rounds;
    Permuter permuter = {.trace = trace, .shape = shape};
    permuter.columns = calloc(columns, sizeof *permuter.columns);
    if (permuter.columns && VEC_RESIZE(&permuter.sources, columns) &&
        poseidon_draw(trace, shape, &permuter.parameters)) {
        for_each_number(&permuter, columns, mpz_init);
        run_rounds(&permuter, state);
        for_each_number(&permuter, columns, mpz_clear);
    } else {
        diag_out_of_memory(trace->diag);
    }
    free((void *)permuter.columns);
    VEC_FREE(&permuter.sources);
    VEC_FREE(&permuter.parameters.constants);
}
