#include "trace/evaluate.h"

#include "trace/float.h"
#include "trace/operations.h"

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
    const Num *advice =
        evaluator->advice.items ? evaluator->advice.items + term_count(start) : NULL;
    if (!advice || term_count(node.b) >= term_count(advice[0])) {
        return NUM_ZERO;
    }
    const Trace *trace = evaluator->trace;
    Num output = advice[1 + term_count(node.b)];
    return pick_is_element(node)
               ? num_mod(trace->numbers, output, trace->modulus)
               : num_bits(trace->numbers, output, pick_offset(node), pick_count(node));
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

Num evaluate_node(Evaluator *evaluator, Node node) {
    NumPool *numbers = evaluator->trace->numbers;
    Num modulus = evaluator->trace->modulus;
    Num a = term_value(evaluator->values, node.a);
    Num b = term_value(evaluator->values, node.b);
    Num c = term_value(evaluator->values, node.c);
    if (node.op < OP_COUNT && OPERATIONS[node.op].compute) {
        Num value = OPERATIONS[node.op].compute(numbers, a, b);
        return OPERATIONS[node.op].is_in_field ? num_mod(numbers, value, modulus) : value;
    }
    switch (node.op) {
    case OP_INPUT:
        return evaluator->inputs[term_count(a)];
    case OP_BITS:
        return num_bits(numbers, a, term_count(b), term_count(c));
    case OP_NOT:
    case OP_IS_ZERO:
        return num_small(num_is(a, 0));
    case OP_SELECT:
        return num_is(a, 0) ? c : b;
    case OP_FIELD_INVERSE:
        return num_invert(numbers, a, modulus);
    case OP_RATIO:
        return modular_ratio(numbers, a, b, c);
    case OP_FLOAT:
        return float_evaluate(numbers, float_decode(c), a, b);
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
    default: // a list, or what only lowering makes
        return NUM_ZERO;
    }
}

void evaluate_end(Evaluator *evaluator) {
    VEC_FREE(&evaluator->arguments);
    VEC_FREE(&evaluator->advice);
}

bool trace_evaluate(const Trace *trace, const Num *inputs, Advisor *advisor, NumList *values) {
    if (!VEC_RESIZE(values, trace->nodes.count)) {
        return diag_out_of_memory(trace->diag);
    }
    Evaluator evaluator = {.trace = trace, .inputs = inputs, .advisor = advisor, .values = values};
    for (size_t i = 0; i < trace->nodes.count && diag_ok(trace->diag); i++) {
        values->items[i] = evaluate_node(&evaluator, trace->nodes.items[i]);
    }
    evaluate_end(&evaluator);
    return diag_ok(trace->diag);
}

// The value of a call is its place in `advice`, which has its failure and then its results.
static Num evaluate_call(Evaluator *evaluator, const UnitList *units, Node node) {
    const Trace *inner = &units->items[term_count(node.a)].trace;
    size_t start = evaluator->advice.count;
    NumList values = {0};
    uint32_t failure = 0;
    bool done = trace_list_items(evaluator->trace, node.b, &evaluator->arguments);
    for (size_t i = 0; done && i < evaluator->arguments.count; i++) {
        evaluator->arguments.items[i] =
            term_value(evaluator->values, evaluator->arguments.items[i]);
    }
    done = done &&
           trace_evaluate_calls(inner, units, evaluator->arguments.items, evaluator->advisor,
                                &values, &failure) &&
           VEC_PUSH(&evaluator->advice, num_small(failure));
    for (size_t i = 0; done && i < inner->outputs.count; i++) {
        done = VEC_PUSH(&evaluator->advice, term_value(&values, inner->outputs.items[i]));
    }
    if (!done) {
        diag_out_of_memory(inner->diag);
    }
    VEC_FREE(&values);
    return num_small((int64_t)start);
}

static uint32_t find_failure(const Evaluator *evaluator, Requirement requirement) {
    Num value = term_value(evaluator->values, requirement.term);
    if (!trace_is(evaluator->trace, requirement.term, OP_CALL)) {
        return num_equal(value, requirement.value) ? UINT32_MAX : requirement.failure;
    }
    uint32_t inner = term_count(evaluator->advice.items[term_count(value)]);
    return inner >= FAILURE_INTERNAL ? inner : requirement.failure + inner;
}

bool trace_evaluate_calls(const Trace *trace, const UnitList *units, const Num *inputs,
                          Advisor *advisor, NumList *values, uint32_t *failure) {
    Evaluator evaluator = {.trace = trace, .inputs = inputs, .advisor = advisor, .values = values};
    if (!VEC_RESIZE(values, trace->nodes.count) || !VEC_RESERVE(&evaluator.advice, 1)) {
        return diag_out_of_memory(trace->diag);
    }
    for (size_t i = 0; i < trace->nodes.count && diag_ok(trace->diag); i++) {
        Node node = trace->nodes.items[i];
        if (node.op == OP_RESULT) {
            values->items[i] =
                evaluator.advice
                    .items[term_count(term_value(values, node.a)) + 1 + term_count(node.b)];
        } else {
            values->items[i] = node.op == OP_CALL ? evaluate_call(&evaluator, units, node)
                                                  : evaluate_node(&evaluator, node);
        }
    }
    *failure = UINT32_MAX;
    for (size_t i = 0; i < trace->requirements.count && diag_ok(trace->diag); i++) {
        uint32_t found = find_failure(&evaluator, trace->requirements.items[i]);
        *failure = found < *failure ? found : *failure;
    }
    evaluate_end(&evaluator);
    return diag_ok(trace->diag);
}
