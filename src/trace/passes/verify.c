#include "trace/passes/verify.h"

#include "trace/evaluate.h"

// A sample stops after this many words of values; a node counts for one at least.
enum { MOST_WORDS = 1 << 14, HINT_OUTPUTS = 16, HINT_BITS = 256 };

typedef struct {
    const Trace *trace;
    PassId after;
    uint32_t *uses;
    uint32_t sample;
} Check;

static bool fail(const Check *check, const char *what, size_t index, const char *fault) {
    static const char *const NAMES[PASS_COUNT] = {
        [PASS_NONE] = "the interpreter", [PASS_ARRAYS] = "pass arrays",
        [PASS_FLOATS] = "pass floats",   [PASS_FOREIGN] = "pass foreign",
        [PASS_DIVIDE] = "pass divide",   [PASS_DEFER] = "pass defer",
        [PASS_FIT] = "pass fit",         [PASS_BLAST] = "pass blast",
        [PASS_FUSE] = "pass fuse"};
    return DIAG_FAIL(check->trace->diag, ASSIGNER_INTERNAL, NOWHERE,
                     "after %s, %s %zu of the trace %s", NAMES[check->after], what, index, fault);
}

static bool fail_node(const Check *check, size_t index, const char *fault) {
    return fail(check, OPERATIONS[check->trace->nodes.items[index].op].name, index, fault);
}

static bool precedes(Term term, size_t index) {
    return term_is_constant(term) || term_index(term) < index;
}

static bool is_kind(const Trace *trace, Term term, TermKind kind) {
    TermKind own =
        term_is_node(term) ? OPERATIONS[trace_node(trace, term).op].result : KIND_CONSTANT;
    switch (kind) {
    case KIND_NONE:
        return num_is(term, 0);
    case KIND_INTEGER:
        return own <= KIND_BIT;
    case KIND_NATURAL:
        return own <= KIND_BIT && trace_is_natural(trace, term);
    case KIND_BIT:
        return own <= KIND_BIT && trace_is_bit(trace, term);
    case KIND_LIST:
        return own == kind || num_is(term, 0);
    case KIND_ARGUMENT:
        return own <= KIND_BIT || own == KIND_LIMBS || own == KIND_ADVICE;
    default:
        return own == kind;
    }
}

// Of dead nodes too. The other checks may then follow any term.
static bool check_order(const Check *check) {
    const Trace *trace = check->trace;
    for (size_t i = 0; i < trace->nodes.count; i++) {
        Node node = trace->nodes.items[i];
        if (node.op >= OP_COUNT) {
            return fail(check, "node", i, "has no known operation");
        }
        if (!precedes(node.a, i) || !precedes(node.b, i) || !precedes(node.c, i)) {
            return fail_node(check, i, "does not follow its operands");
        }
    }
    return true;
}

static bool is_value(const Trace *trace, Term term) {
    return precedes(term, trace->nodes.count) && is_kind(trace, term, KIND_INTEGER);
}

static bool check_roots(const Check *check) {
    const Trace *trace = check->trace;
    for (size_t i = 0; i < trace->inputs.count; i++) {
        Term term = trace->inputs.items[i].term;
        if (!is_value(trace, term) || (term_is_node(term) && !trace_is(trace, term, OP_INPUT))) {
            return fail(check, "input", i, "is malformed");
        }
    }
    for (size_t i = 0; i < trace->outputs.count; i++) {
        Term term = trace->outputs.items[i];
        if (!is_value(trace, term) || !trace_is_residue(trace, term)) {
            return fail(check, "output", i, "is not a residue");
        }
    }
    for (size_t i = 0; i < trace->requirements.count; i++) {
        Requirement requirement = trace->requirements.items[i];
        if (!is_value(trace, requirement.term) || term_is_node(requirement.value)) {
            return fail(check, "requirement", i, "is malformed");
        }
        if (check->after >= PASS_FIT &&
            !trace_is_within_prime(trace, trace_range(trace, requirement.term),
                                   requirement.value)) {
            return fail(check, "requirement", i, "does not fit the field");
        }
    }
    return true;
}

// The contract in lower.h.
static bool fits_field(const Trace *trace, Node node) {
    uint32_t capacity = trace_capacity(trace);
    switch (node.op) {
    case OP_BITS:
        return trace_fits(trace, node.a, capacity);
    case OP_AND:
        return trace_fits(trace, node.a, capacity) && trace_fits(trace, node.b, capacity);
    case OP_PICK:
        return pick_count(node) <= capacity;
    case OP_IS_ZERO:
        return trace_is_within_prime(trace, trace_range(trace, node.a), NUM_ZERO);
    case OP_LIST:
        return !is_value(trace, node.a) || trace_is_residue(trace, node.a);
    default:
        return true;
    }
}

static bool is_left_over(const Check *check, Node node) {
    const Trace *trace = check->trace;
    if (node.op == OP_RATIO) {
        return check->after >= PASS_FOREIGN && !num_equal(node.c, trace->modulus);
    }
    if (node.op == OP_AND || node.op == OP_OR || node.op == OP_XOR) {
        return check->after >= PASS_BLAST &&
               !(trace_is_bit(trace, node.a) && trace_is_bit(trace, node.b));
    }
    return !op_has_gadget(node.op) && OPERATIONS[node.op].removed_by <= check->after;
}

// NULL if there is none.
static const char *node_fault(const Check *check, size_t index) {
    const Trace *trace = check->trace;
    Node node = trace->nodes.items[index];
    Term operands[] = {node.a, node.b, node.c};
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        if (!is_kind(trace, operands[i], OPERATIONS[node.op].operands[i])) {
            return "has an operand of the wrong kind";
        }
        if (trace_is_private(trace, operands[i]) && !node.is_private) {
            return "is public but has a private operand";
        }
    }
    if (node.op == OP_INPUT &&
        (term_count(node.a) >= trace->inputs.count ||
         node.is_private != trace->inputs.items[term_count(node.a)].is_private)) {
        return "does not match the list of inputs";
    }
    if (node.op == OP_RESULT && !trace_is(trace, node.a, OP_CALL)) {
        return "has no call";
    }
    if (num_compare(node.range.low, node.range.high) > 0) {
        return "has an empty range";
    }
    if (!is_kind(trace, term_at(index), OPERATIONS[node.op].result)) {
        return "has a range of the wrong kind";
    }
    if (!(trace->ops & op_bit(node.op))) {
        return "is missing from the set of operations";
    }
    if (is_left_over(check, node)) {
        return "was not lowered";
    }
    return check->after >= PASS_FIT && !fits_field(trace, node) ? "does not fit the field" : NULL;
}

// From 0 to `high`. The samples are: all least, all greatest, a mixture of those, and random.
static Num sample_value(const Check *check, uint64_t key, Num high) {
    enum { LEAST, GREATEST, MIXED };
    enum { STEP = 32 };
    NumPool *numbers = check->trace->numbers;
    uint64_t random = hash_mix(hash_mix(1, key), check->sample);
    if (check->sample <= MIXED) {
        return check->sample == GREATEST || (check->sample == MIXED && random >> STEP & 1)
                   ? high
                   : NUM_ZERO;
    }
    Num value = NUM_ZERO;
    for (uint32_t bits = 0; bits < num_width(high); bits += STEP) {
        random = hash_mix(random, bits);
        value = num_add(numbers, num_shift_left(numbers, value, STEP),
                        num_small((int64_t)(random >> STEP)));
    }
    return num_mod(numbers, value, num_add(numbers, high, NUM_ONE));
}

static Num sample_within(const Check *check, uint64_t key, Node node) {
    NumPool *numbers = check->trace->numbers;
    Num most = num_shift_right(numbers, node.range.high, node.zeros);
    Num below = num_shift_right(numbers, num_sub(numbers, node.range.low, NUM_ONE), node.zeros);
    Num least = num_add(numbers, below, NUM_ONE);
    Num value = num_add(numbers, least, sample_value(check, key, num_sub(numbers, most, least)));
    return num_shift_left(numbers, value, node.zeros);
}

static bool sample_hint(void *context, uint32_t hint, const NumList *arguments, NumList *outputs) {
    (void)arguments;
    const Check *check = context;
    Num high = num_all_ones(check->trace->numbers, HINT_BITS);
    bool done = true;
    for (uint32_t i = 0; done && i < HINT_OUTPUTS; i++) {
        done = VEC_PUSH(outputs, sample_value(check, hash_mix(hint, i), high));
    }
    return done;
}

// Adds inputs, and the operations that only lowering makes, to evaluate_node.
static Num sample_node(const Check *check, Evaluator *evaluator, Node node) {
    const Trace *trace = check->trace;
    const NumList *values = evaluator->values;
    Num a = term_value(values, node.a);
    switch (node.op) {
    case OP_INPUT:
        return sample_within(check, term_count(a), node);
    case OP_RESULT: // the unit's own trace is checked for every value of its ports
        return sample_within(check, term_count(node.b), node);
    case OP_TRUTH: {
        uint32_t row = term_count(a) + 2 * term_count(term_value(values, node.b)) +
                       4 * term_count(term_value(values, node.c));
        return num_small(node.table >> row & 1);
    }
    case OP_TABLE: // beyond the table, a value that no range admits
        return num_low_u64(a) < trace->table.count ? trace->table.items[num_low_u64(a)]
                                                   : num_small(-1);
    case OP_LIMBS: {
        Num sum = NUM_ZERO;
        uint32_t shift = 0;
        for (Term list = node.a; term_is_node(list); list = trace_node(trace, list).b) {
            Num digit = term_value(values, trace_node(trace, list).a);
            sum = num_add(trace->numbers, sum, num_shift_left(trace->numbers, digit, shift));
            shift += term_count(node.b);
        }
        return sum;
    }
    default:
        return evaluate_node(evaluator, node);
    }
}

// A node has no value in a sample that divides by zero or leaves a BOUNDED range on the way to it,
// or that stops before it.
typedef struct {
    NumList values;
    VEC(bool) has_value;
    size_t unbounded;  // plus one: the first BOUNDED node that was out of its range
    bool is_cut_short; // by a zero divisor or the limit on work
} Sample;

static bool has_value(const Sample *sample, Term term) {
    return term_is_constant(term) || sample->has_value.items[term_index(term)];
}

static bool check_value(const Check *check, Evaluator *evaluator, Sample *sample, size_t index) {
    Node node = check->trace->nodes.items[index];
    if (!has_value(sample, node.a) || !has_value(sample, node.b) || !has_value(sample, node.c)) {
        return true;
    }
    if (OPERATIONS[node.op].compute == num_div || OPERATIONS[node.op].compute == num_mod) {
        if (num_sign(term_value(&sample->values, node.b)) <= 0) {
            sample->is_cut_short = true;
            return true;
        }
    }
    Num value = sample_node(check, evaluator, node);
    if (op_is_value(node.op) &&
        (num_compare(value, node.range.low) < 0 || num_compare(value, node.range.high) > 0)) {
        sample->unbounded = sample->unbounded ? sample->unbounded : index + 1;
        return node.op == OP_BOUNDED || fail_node(check, index, "can leave its range");
    }
    sample->values.items[index] = value;
    sample->has_value.items[index] = true;
    return !op_is_value(node.op) || num_trailing_zeros(value) >= node.zeros ||
           fail_node(check, index, "can have fewer low zeros than it claims");
}

// What holds only where the requirements do.
static bool check_outcome(const Check *check, const Sample *sample, NumList *outputs) {
    const Trace *trace = check->trace;
    for (size_t i = 0; i < trace->requirements.count; i++) {
        Requirement requirement = trace->requirements.items[i];
        if (!has_value(sample, requirement.term) ||
            !num_equal(term_value(&sample->values, requirement.term), requirement.value)) {
            return true;
        }
    }
    if (sample->unbounded) {
        return fail_node(check, sample->unbounded - 1,
                         "can leave its range though all requirements hold");
    }
    for (size_t i = 0; i < trace->outputs.count; i++) {
        Num value = term_value(&sample->values, trace->outputs.items[i]);
        if (i == outputs->count && !VEC_PUSH(outputs, value)) {
            return diag_out_of_memory(trace->diag);
        }
        if (!num_equal(outputs->items[i], value)) {
            return fail(check, "output", i, "has changed its value");
        }
    }
    return true;
}

static bool check_sample(Check *check, NumList *outputs) {
    const Trace *trace = check->trace;
    Sample sample = {0};
    Advisor advisor = {.numbers = trace->numbers, .run_hint = sample_hint, .hint_context = check};
    Evaluator evaluator = {.trace = trace, .advisor = &advisor, .values = &sample.values};
    size_t end = 0;
    for (size_t words = 0; end < trace->nodes.count && words < MOST_WORDS; end++) {
        words += check->uses[end] ? 1 + trace_width(trace, term_at(end)) / 64 : 0;
    }
    sample.is_cut_short = end < trace->nodes.count;
    bool done = (VEC_RESIZE(&sample.values, end) && VEC_RESIZE(&sample.has_value, end)) ||
                diag_out_of_memory(trace->diag);
    for (size_t i = 0; done && i < end; i++) {
        done = !check->uses[i] || check_value(check, &evaluator, &sample, i);
    }
    done = done && (sample.is_cut_short || check_outcome(check, &sample, outputs));
    evaluate_end(&evaluator);
    advisor_free(&advisor);
    VEC_FREE(&sample.values);
    VEC_FREE(&sample.has_value);
    return done;
}

bool trace_verify(Verifier *verifier, const Trace *trace, PassId after) {
    Check check = {.trace = trace, .after = after};
    if (!check_order(&check) || !check_roots(&check)) {
        return false;
    }
    check.uses = trace_count_uses(trace);
    bool done = check.uses != NULL;
    for (size_t i = 0; done && i < trace->nodes.count; i++) {
        const char *fault = check.uses[i] ? node_fault(&check, i) : NULL;
        done = !fault || fail_node(&check, i, fault);
    }
    for (; done && check.sample < VERIFIER_SAMPLES; check.sample++) {
        done = check_sample(&check, &verifier->outputs[check.sample]);
    }
    free(check.uses);
    return done && diag_ok(trace->diag);
}

void verifier_free(Verifier *verifier) {
    for (size_t i = 0; i < VERIFIER_SAMPLES; i++) {
        VEC_FREE(&verifier->outputs[i]);
    }
}
