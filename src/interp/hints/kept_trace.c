#include "interp/hints/kept_trace.h"

#include "trace/evaluate.h"

static void mark(uint32_t *numbers, Term term) {
    if (term_is_node(term)) {
        numbers[term_index(term)] = 1;
    }
}

static Term renumbered(const uint32_t *numbers, Term term) {
    return term_is_node(term) ? term_at(numbers[term_index(term)]) : term;
}

static void mark_needed(const KeptTrace *kept, const Trace *trace, bool is_unit,
                        uint32_t *numbers) {
    for (size_t i = 0; i < kept->terms.count; i++) {
        mark(numbers, kept->terms.items[i]);
    }
    for (size_t i = trace->nodes.count; i-- > 0;) {
        Node node = trace->nodes.items[i];
        numbers[i] |=
            is_unit ? node.op == OP_INPUT : node.op == OP_ADVICE && num_is(node.a, ADVICE_HINT);
        if (numbers[i]) {
            mark(numbers, node.a);
            mark(numbers, node.b);
            mark(numbers, node.c);
        }
    }
}

// Marks the units that those nodes call.
static bool keep_needed(KeptTrace *kept, const Trace *trace, bool is_unit, uint32_t *units) {
    uint32_t *numbers = calloc(trace->nodes.count + 1, sizeof *numbers);
    if (!numbers) {
        return false;
    }
    mark_needed(kept, trace, is_unit, numbers);
    bool done = true;
    for (size_t i = 0; done && i < trace->nodes.count; i++) {
        Node node = trace->nodes.items[i];
        if (!numbers[i]) {
            continue;
        }
        if (node.op == OP_CALL) {
            units[term_count(node.a)] = 1;
        }
        numbers[i] = (uint32_t)kept->nodes.count;
        done = VEC_PUSH(&kept->nodes, (Node){.op = node.op,
                                             .a = renumbered(numbers, node.a),
                                             .b = renumbered(numbers, node.b),
                                             .c = renumbered(numbers, node.c)});
    }
    for (size_t i = 0; done && i < kept->terms.count; i++) {
        kept->terms.items[i] = renumbered(numbers, kept->terms.items[i]);
    }
    free(numbers);
    return done;
}

static bool keep_unit(KeptTrace *kept, const Trace *trace, uint32_t *units) {
    bool done = true;
    for (size_t i = 0; done && i < trace->outputs.count; i++) {
        done = VEC_PUSH(&kept->terms, trace->outputs.items[i]);
    }
    done = done && keep_needed(kept, trace, true, units);
    kept->port_count = (uint32_t)trace->inputs.count;
    return done;
}

static void renumber_calls(KeptTrace *kept, const uint32_t *units) {
    for (size_t i = 0; i < kept->nodes.count; i++) {
        Node *node = &kept->nodes.items[i];
        node->a = node->op == OP_CALL ? num_small(units[term_count(node->a)]) : node->a;
    }
}

bool kept_trace_fill(KeptTrace *kept, KeptUnits *units, const Execution *execution) {
    size_t count = execution->units.count;
    uint32_t *numbers = calloc(count + 1, sizeof *numbers);
    bool done =
        numbers && VEC_RESIZE(units, count) && keep_needed(kept, &execution->trace, false, numbers);
    for (size_t i = count; done && i-- > 0;) {
        done =
            !numbers[i] || keep_unit(&units->items[i], &execution->units.items[i].trace, numbers);
    }
    if (done) {
        units->count = 0;
        for (size_t i = 0; i < count; i++) {
            if (numbers[i]) {
                numbers[i] = (uint32_t)units->count;
                units->items[units->count++] = units->items[i];
                renumber_calls(&VEC_LAST(units), numbers);
            }
        }
        renumber_calls(kept, numbers);
    }
    free(numbers);
    return done || diag_out_of_memory(execution->trace.diag);
}

void kept_trace_free(KeptTrace *kept) {
    VEC_FREE(&kept->nodes);
    VEC_FREE(&kept->terms);
}

// A unit calls only earlier ones, so each is under way at most once.
typedef struct Activation {
    Trace trace;
    const TermList *outputs;
    Evaluator evaluator;
    NumList inputs;
    NumList values;
    size_t next; // node
    struct Activation *caller;
    NumPool own_numbers; // if its trace uses these, they last for one call
} Activation;

static Num value_in(NumPool *numbers, const Activation *from, Term term) {
    NumView view;
    Num value = term_value(&from->values, term);
    return num_is_small(value) ? value : num_from_mpz(numbers, num_view(&view, value));
}

static bool start_call(Activation *callee, Activation *caller, Node call) {
    size_t port_count = callee->inputs.count;
    NumList *arguments = &caller->evaluator.arguments;
    if (!trace_list_items(&caller->trace, call.b, arguments)) {
        return false;
    }
    for (size_t i = 0; i < port_count; i++) {
        callee->inputs.items[i] = i < arguments->count
                                      ? value_in(callee->trace.numbers, caller, arguments->items[i])
                                      : NUM_ZERO;
    }
    callee->evaluator.advice.count = 0;
    callee->next = 0;
    callee->caller = caller;
    return true;
}

// Like advice, a call has as its value the place of its count of outputs, which those follow.
static bool finish_call(Activation *callee) {
    Activation *caller = callee->caller;
    NumList *results = &caller->evaluator.advice;
    caller->values.items[caller->next++] = num_small((int64_t)results->count);
    bool done = VEC_PUSH(results, num_small((int64_t)callee->outputs->count));
    for (size_t i = 0; done && i < callee->outputs->count; i++) {
        done =
            VEC_PUSH(results, value_in(caller->trace.numbers, callee, callee->outputs->items[i]));
    }
    if (callee->own_numbers.large.count) {
        num_pool_free(&callee->own_numbers);
        num_pool_init(&callee->own_numbers, callee->trace.diag);
    }
    return done;
}

static Num result_of(const Activation *activation, Node node) {
    const Num *call =
        activation->evaluator.advice.items + term_count(term_value(&activation->values, node.a));
    return term_count(node.b) < term_count(call[0]) ? call[1 + term_count(node.b)] : NUM_ZERO;
}

static bool evaluate_from(Activation *top, Activation *units) {
    bool done = true;
    for (Activation *at = top; done && diag_ok(top->trace.diag);) {
        if (at->next == at->trace.nodes.count) {
            if (at == top) {
                break;
            }
            done = finish_call(at);
            at = at->caller;
            continue;
        }
        Node node = at->trace.nodes.items[at->next];
        if (node.op == OP_CALL) {
            done = start_call(&units[term_count(node.a)], at, node);
            at = &units[term_count(node.a)];
        } else {
            at->values.items[at->next++] =
                node.op == OP_RESULT ? result_of(at, node) : evaluate_node(&at->evaluator, node);
        }
    }
    return done;
}

// Advice and arrays keep numbers beyond a call.
static bool has_state(const KeptTrace *kept) {
    OpSet ops = 0;
    for (size_t i = 0; i < kept->nodes.count; i++) {
        ops |= op_bit(kept->nodes.items[i].op);
    }
    return ops & (op_bit(OP_ADVICE) | op_bit(OP_STORE) | op_bit(OP_LOAD));
}

static bool activation_init(Activation *activation, const Hints *hints, const KeptTrace *kept,
                            Advisor *advisor) {
    activation->trace = hints->execution->trace;
    activation->trace.nodes.items = kept->nodes.items;
    activation->trace.nodes.count = kept->nodes.count;
    activation->outputs = &kept->terms;
    bool done = VEC_RESIZE(&activation->inputs, kept->port_count) &&
                VEC_RESIZE(&activation->values, kept->nodes.count);
    activation->evaluator = (Evaluator){.trace = &activation->trace,
                                        .inputs = activation->inputs.items,
                                        .advisor = advisor,
                                        .values = &activation->values};
    return done;
}

// A hint that the circuit does not need runs only here, and what it prints is dropped.
bool hints_evaluate(Hints *hints, const KeptTrace *kept, const KeptUnits *units, const Num *inputs,
                    NumList *values) {
    Diag *diag = hints->execution->trace.numbers->diag;
    Activation *activations = calloc(units->count + 1, sizeof *activations);
    if (!activations) {
        return diag_out_of_memory(diag);
    }
    Activation *top = &activations[units->count];
    Advisor advisor = hints_advisor(hints);
    size_t printed = hints->printed.count;
    hints->recalls = true;
    bool done = activation_init(top, hints, kept, &advisor);
    top->evaluator.inputs = inputs;
    for (size_t i = 0; done && i < units->count; i++) {
        done = activation_init(&activations[i], hints, &units->items[i], &advisor);
        if (!has_state(&units->items[i])) {
            activations[i].trace.numbers = &activations[i].own_numbers;
            num_pool_init(&activations[i].own_numbers, diag);
        }
    }
    done = done && evaluate_from(top, activations);
    hints->printed.count = printed;
    VEC_FREE(values);
    *values = top->values;
    top->values = (NumList){0};
    for (size_t i = 0; i <= units->count; i++) {
        evaluate_end(&activations[i].evaluator);
        VEC_FREE(&activations[i].inputs);
        VEC_FREE(&activations[i].values);
        if (activations[i].own_numbers.diag) {
            num_pool_free(&activations[i].own_numbers);
        }
    }
    free(activations);
    advisor_free(&advisor);
    return (done || diag_out_of_memory(diag)) && diag_ok(diag);
}
