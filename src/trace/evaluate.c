#include "trace/evaluate.h"

typedef struct {
    const Trace *trace;
    const Num *inputs;
    Advisor *advisor;
    NumList *values;
    NumList arguments;
    NumList advice; // for each piece of advice, its number of outputs and then the outputs
} Evaluator;

// The value of an advice node is its place in `advice`.
static Num evaluate_advice(Evaluator *evaluator, Node node) {
    NumList *advice = &evaluator->advice;
    size_t start = advice->count;
    if (!trace_list_items(evaluator->trace, node.b, &evaluator->arguments) ||
        !VEC_PUSH(advice, NUM_ZERO)) {
        diag_out_of_memory(evaluator->trace->diag);
        return NUM_ZERO;
    }
    for (size_t i = 0; i < evaluator->arguments.count; i++) {
        evaluator->arguments.items[i] =
            term_value(evaluator->values, evaluator->arguments.items[i]);
    }
    if (advise(evaluator->advisor, term_count(node.a), term_count(node.c), &evaluator->arguments,
               advice)) {
        advice->items[start] = num_small((int64_t)(advice->count - start - 1));
    }
    return num_small((int64_t)start);
}

static Num evaluate_pick(const Evaluator *evaluator, Node node, Num start) {
    const Num *advice = evaluator->advice.items + term_count(start);
    if (!evaluator->advice.items || term_count(node.b) >= term_count(advice[0])) {
        return NUM_ZERO;
    }
    return num_bits(evaluator->trace->numbers, advice[1 + term_count(node.b)], pick_offset(node),
                    pick_count(node));
}

// The value of an array is its number.
static Num evaluate_access(const Evaluator *evaluator, Op op, Num array, Num index, Num value) {
    Num *element = advisor_element(evaluator->advisor, term_count(array), index);
    if (!element) {
        return NUM_ZERO;
    }
    if (op == OP_LOAD) {
        return *element;
    }
    *element = value;
    return array;
}

static Num evaluate_node(Evaluator *evaluator, Node node) {
    NumPool *numbers = evaluator->trace->numbers;
    Num modulus = evaluator->trace->modulus;
    Num a = term_value(evaluator->values, node.a);
    Num b = term_value(evaluator->values, node.b);
    Num c = term_value(evaluator->values, node.c);
    switch ((Op)node.op) {
    case OP_INPUT:
        return evaluator->inputs[term_count(a)];
    case OP_ADD:
        return num_add(numbers, a, b);
    case OP_SUB:
        return num_sub(numbers, a, b);
    case OP_MUL:
        return num_mul(numbers, a, b);
    case OP_QUOTIENT:
        return num_div(numbers, a, b);
    case OP_REMAINDER:
    case OP_MOD:
        return num_mod(numbers, a, b);
    case OP_BITS:
        return num_bits(numbers, a, term_count(b), term_count(c));
    case OP_AND:
        return num_and(numbers, a, b);
    case OP_OR:
        return num_or(numbers, a, b);
    case OP_XOR:
        return num_xor(numbers, a, b);
    case OP_NOT:
    case OP_IS_ZERO:
        return num_small(num_is(a, 0));
    case OP_SELECT:
        return num_is(a, 0) ? c : b;
    case OP_FIELD_ADD:
        return num_mod(numbers, num_add(numbers, a, b), modulus);
    case OP_FIELD_SUB:
        return num_mod(numbers, num_sub(numbers, a, b), modulus);
    case OP_FIELD_MUL:
        return num_mod(numbers, num_mul(numbers, a, b), modulus);
    case OP_FIELD_INVERSE:
        return num_invert(numbers, a, modulus);
    case OP_RATIO:
        return num_mod(numbers, num_mul(numbers, a, num_invert(numbers, b, c)), c);
    case OP_BOUNDED:
    case OP_ARRAY:
        return a;
    case OP_STORE:
    case OP_LOAD:
        return evaluate_access(evaluator, node.op, a, b, c);
    case OP_ADVICE:
        return evaluate_advice(evaluator, node);
    case OP_PICK:
        return evaluate_pick(evaluator, node, a);
    case OP_LIST:
    case OP_LIMBS: // from here on, only lowering makes them
    case OP_TRUTH:
    case OP_TABLE:
        break;
    }
    return NUM_ZERO;
}

bool trace_evaluate(const Trace *trace, const Num *inputs, Advisor *advisor, NumList *values) {
    if (!VEC_RESIZE(values, trace->nodes.count)) {
        return diag_out_of_memory(trace->diag);
    }
    Evaluator evaluator = {.trace = trace, .inputs = inputs, .advisor = advisor, .values = values};
    for (size_t i = 0; i < trace->nodes.count && diag_ok(trace->diag); i++) {
        values->items[i] = evaluate_node(&evaluator, trace->nodes.items[i]);
    }
    VEC_FREE(&evaluator.arguments);
    VEC_FREE(&evaluator.advice);
    return diag_ok(trace->diag);
}
