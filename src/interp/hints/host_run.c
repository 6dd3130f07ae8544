#include "interp/hints/host_run.h"

#include "interp/hints/replay.h"
#include "trace/evaluate.h"

static Diag *diag_of(const Execution *execution) {
    return execution->trace.numbers->diag;
}

static bool append(NumList *list, const NumList *other, HintResult part) {
    bool done = true;
    for (size_t i = 0; done && i < part.count; i++) {
        done = VEC_PUSH(list, other->items[part.first + i]);
    }
    return done;
}

static bool remember(Hints *hints, uint32_t hint, const NumList *outputs, size_t first) {
    if (hint >= hints->results.count && !VEC_RESIZE(&hints->results, (size_t)hint + 1)) {
        return false;
    }
    size_t count = outputs->count - first;
    hints->results.items[hint] = (HintResult){true, hints->outputs.count, count};
    return append(&hints->outputs, outputs, (HintResult){true, first, count});
}

// A hint may fail only because the program had failed before it, so its error has to wait.
static bool run_hint(void *context, uint32_t hint, const NumList *arguments, NumList *outputs) {
    Hints *hints = context;
    Execution *execution = hints->execution;
    const HostCall *call =
        hint < execution->host_calls.count ? execution->host_calls.items[hint] : NULL;
    if (!call || !call->function || arguments->count != host_call_term_count(call)) {
        return DIAG_FAIL(diag_of(execution), ASSIGNER_BAD_INPUT, NOWHERE,
                         "the plan is damaged: it asks for a hint that it does not hold");
    }
    bool is_shared = call->failures_before == FAILURE_INTERNAL; // by the calls of a unit
    if (hints->recalls && !is_shared && hint < hints->results.count &&
        hints->results.items[hint].has_run) {
        return append(outputs, &hints->outputs, hints->results.items[hint]);
    }
    if (!diag_ok(diag_of(execution)) || (!diag_ok(&hints->error) && hint >= hints->failed_hint)) {
        return true;
    }
    size_t first = outputs->count;
    if (!host_call_replay(execution, call, arguments->items, outputs, &hints->printed)) {
        hints->error = *diag_of(execution);
        hints->failed_hint = hint;
        hints->failures_before = call->failures_before;
        *diag_of(execution) = (Diag){0};
    }
    return !hints->remembers || is_shared || remember(hints, hint, outputs, first);
}

Advisor hints_advisor(Hints *hints) {
    return (Advisor){
        .numbers = hints->execution->trace.numbers, .run_hint = run_hint, .hint_context = hints};
}

bool hints_report(const Hints *hints, uint32_t failure) {
    Diag *diag = diag_of(hints->execution);
    bool is_first = diag_ok(diag) && !diag_ok(&hints->error) && hints->failures_before <= failure;
    if (is_first) {
        *diag = hints->error;
    }
    return is_first;
}

void hints_free(Hints *hints) {
    VEC_FREE(&hints->results);
    VEC_FREE(&hints->outputs);
    text_free(&hints->printed);
}

// A hint that the circuit does not need runs only here, and what it prints is dropped.
bool hints_evaluate(Hints *hints, const KeptNodes *nodes, const Num *inputs, NumList *values) {
    Trace trace = hints->execution->trace;
    trace.nodes.items = nodes->items;
    trace.nodes.count = nodes->count;
    Advisor advisor = hints_advisor(hints);
    size_t printed = hints->printed.count;
    hints->recalls = true;
    bool done = trace_evaluate(&trace, inputs, &advisor, values);
    hints->printed.count = printed;
    advisor_free(&advisor);
    return done;
}

static bool list_printed_terms(const Execution *execution, TermList *terms) {
    for (size_t i = 0; i < execution->host_calls.count; i++) {
        const HostCall *call = execution->host_calls.items[i];
        for (size_t k = 0; call->print && k < call->terms.count; k++) {
            if (!VEC_PUSH(terms, call->terms.items[k])) {
                return diag_out_of_memory(diag_of(execution));
            }
        }
    }
    return true;
}

static void print_until(const Hints *hints, uint32_t failure, const TermList *terms,
                        const NumList *node_values, assigner_printer printer) {
    Execution *execution = hints->execution;
    Diag *diag = diag_of(execution);
    bool hint_failed_first = !diag_ok(&hints->error) && hints->failures_before <= failure;
    size_t end = hint_failed_first ? hints->failed_hint : execution->host_calls.count;
    NumList values = {0};
    Text printed = {0};
    for (size_t i = 0, next = 0; i < end && diag_ok(diag); i++) {
        const HostCall *call = execution->host_calls.items[i];
        size_t count = host_call_term_count(call);
        if (!call->print || call->failures_before > failure ||
            !(VEC_RESIZE(&values, count) || diag_out_of_memory(diag))) {
            next += call->print ? count : 0;
            continue;
        }
        for (size_t k = 0; k < count; k++) {
            values.items[k] = term_value(node_values, terms->items[next++]);
        }
        printed.count = 0;
        if (host_call_replay(execution, call, values.items, NULL, &printed) && printer.write &&
            printed.count) {
            printer.write(printer.context, printed.items, printed.count);
        }
    }
    VEC_FREE(&values);
    text_free(&printed);
}

void printing_run(const Printing *printing, Hints *hints, const Num *inputs, uint32_t failure,
                  assigner_printer printer) {
    NumList values = {0};
    if (printing->terms.count && hints_evaluate(hints, &printing->nodes, inputs, &values)) {
        print_until(hints, failure, &printing->terms, &values, printer);
    }
    VEC_FREE(&values);
}

static void mark(uint32_t *numbers, Term term) {
    if (term_is_node(term)) {
        numbers[term_index(term)] = 1;
    }
}

static Term renumbered(const uint32_t *numbers, Term term) {
    return term_is_node(term) ? term_at(numbers[term_index(term)]) : term;
}

// Every hint stays, since one that fails ends the printing.
static bool copy_needed(Printing *printing, const Trace *trace, uint32_t *numbers) {
    for (size_t i = trace->nodes.count; i-- > 0;) {
        Node node = trace->nodes.items[i];
        numbers[i] |= node.op == OP_ADVICE && num_is(node.a, ADVICE_HINT);
        if (numbers[i]) {
            mark(numbers, node.a);
            mark(numbers, node.b);
            mark(numbers, node.c);
        }
    }
    for (size_t i = 0; i < trace->nodes.count; i++) {
        Node node = trace->nodes.items[i];
        if (numbers[i]) {
            numbers[i] = (uint32_t)printing->nodes.count;
            Node copy = {.op = node.op,
                         .a = renumbered(numbers, node.a),
                         .b = renumbered(numbers, node.b),
                         .c = renumbered(numbers, node.c)};
            if (!VEC_PUSH(&printing->nodes, copy)) {
                return false;
            }
        }
    }
    return true;
}

static bool keep_needed(Printing *printing, const Trace *trace) {
    TermList *terms = &printing->terms;
    uint32_t *numbers = calloc(trace->nodes.count + 1, sizeof *numbers);
    for (size_t i = 0; numbers && i < terms->count; i++) {
        mark(numbers, terms->items[i]);
    }
    bool done = numbers && copy_needed(printing, trace, numbers);
    for (size_t i = 0; done && i < terms->count; i++) {
        terms->items[i] = renumbered(numbers, terms->items[i]);
    }
    free(numbers);
    return done || diag_out_of_memory(trace->diag);
}

bool printing_keep(Printing *printing, const Execution *execution) {
    if (!list_printed_terms(execution, &printing->terms) || !printing->terms.count) {
        return diag_ok(diag_of(execution));
    }
    if (!(execution->trace.ops & op_bit(OP_CALL))) {
        return keep_needed(printing, &execution->trace);
    }
    Trace flat;
    bool done = inline_all(&flat, &execution->trace, &execution->units, &printing->terms) &&
                keep_needed(printing, &flat);
    trace_free(&flat);
    return done;
}

void printing_free(Printing *printing) {
    VEC_FREE(&printing->nodes);
    VEC_FREE(&printing->terms);
}
