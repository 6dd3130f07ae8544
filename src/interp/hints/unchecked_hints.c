#include "interp/hints/unchecked_hints.h"

#include "interp/run/host_call.h"
#include "trace/advice.h"
#include "trace/influence.h"

// Carries the edges back to the hints, through the nodes that only move bits.
static bool find_edges(Execution *execution, const NumList *reached) {
    Assertions *assertions = &execution->assertions;
    Trace *trace = &execution->trace;
    if (!VEC_RESIZE(&execution->assertions.value_edges, trace->nodes.count)) {
        return diag_out_of_memory(trace->diag);
    }
    for (size_t i = 0; i < trace->outputs.count; i++) {
        assertions_mark_value(assertions, trace, trace->outputs.items[i]);
    }
    for (size_t i = trace->nodes.count; i-- > 0;) {
        Node node = trace->nodes.items[i];
        Num edges = execution->assertions.value_edges.items[i];
        // No load shows a bit-field, but on its way to a result it is cut from its neighbours.
        if (node.op == OP_BITS || (node.op == OP_AND && term_is_constant(node.b))) {
            Num read = reached->items[i];
            read = node.op == OP_AND ? num_and(trace->numbers, read, node.b) : read;
            read = num_xor(trace->numbers, read, num_shift_left(trace->numbers, read, 1));
            edges = num_or(trace->numbers, edges, read);
        }
        if (node.op == OP_AND && term_is_constant(node.b)) {
            assertions_add_edges(assertions, trace, node.a, edges);
        } else if (node.op == OP_BITS) {
            edges = num_bits(trace->numbers, edges, 0, term_count(node.c) + 1);
            assertions_add_edges(assertions, trace, node.a,
                                 num_shift_left(trace->numbers, edges, term_count(node.b)));
        } else if (node.op == OP_SELECT) {
            assertions_add_edges(assertions, trace, node.b, edges);
            assertions_add_edges(assertions, trace, node.c, edges);
        } else if (node.op == OP_STORE && trace_width(trace, node.c) % 8 == 0) {
            assertions_mark_value(assertions, trace, node.c);
        }
    }
    return diag_ok(trace->diag);
}

// The first bit of a value of which the results read something, and the assertions none of that.
static bool find_unchecked(NumPool *numbers, Num edges, Num reached, Num asserted,
                           uint32_t *first) {
    Num both = num_and(numbers, reached, asserted);
    for (uint32_t begin = 0, width = num_width(reached), count = 0; begin < width; begin += count) {
        Num later = num_shift_right(numbers, edges, begin + 1);
        count = num_is(later, 0) ? width - begin : num_trailing_zeros(later) + 1;
        Num part = num_bits(numbers, reached, begin, count);
        if (!num_is(part, 0) && num_is(num_bits(numbers, both, begin, count), 0)) {
            *first = begin + num_trailing_zeros(part);
            return true;
        }
    }
    return false;
}

static void refuse(Execution *execution, const HostCall *hint, Node pick, uint32_t bit) {
    Text cause = {0};
    const char *file = hint->function->place.file;
    if (file && ir_is_library(file)) { // it only calls the user's closure, which has no name
        text_printf(&cause, "the output of this hint");
    } else {
        text_printf(&cause, "the output of the hint '%s'", hint->function->source_name);
    }
    uint64_t byte = (uint64_t)term_count(pick.b) * HINT_WORD_BYTES + bit / 8;
    if (hint->output_size && byte) {
        text_printf(&cause, ", at byte %lu,", (unsigned long)byte);
    }
    text_printf(&cause, " reaches a result and no assertion, so a prover could choose it; assert "
                        "what makes it right, or allow that with --trust-hints");
    if (!cause.failed &&
        VEC_PUSH(&execution->failures, (Failure){cause.items, ASSIGNER_UNSUPPORTED, hint->site})) {
        execution_report(execution, (uint32_t)execution->failures.count - 1, execution->trace.diag);
        execution->failures.count--;
    }
    diag_out_of_memory(execution->trace.diag);
    text_free(&cause);
}

// The program's own hint that the node is an output of, or NULL.
static const HostCall *hint_of(const Execution *execution, Node node) {
    if (node.op != OP_PICK) {
        return NULL;
    }
    Node advice = trace_node(&execution->trace, node.a);
    const HostCall *call =
        num_is(advice.a, ADVICE_HINT) ? execution->host_calls.items[term_count(advice.c)] : NULL;
    return call && host_call_is_own_hint(execution, call) ? call : NULL;
}

void hints_require_assertions(Execution *execution) {
    Trace *trace = &execution->trace;
    NumList reached = {0};
    NumList asserted = {0};
    bool is_ready = execution->has_own_hints && trace_influence(trace, &trace->outputs, &reached) &&
                    trace_influence(trace, &execution->assertions.terms, &asserted) &&
                    find_edges(execution, &reached);
    for (size_t i = 0; is_ready && i < trace->nodes.count && diag_ok(trace->diag); i++) {
        const HostCall *hint = hint_of(execution, trace->nodes.items[i]);
        uint32_t bit = 0;
        if (hint && find_unchecked(trace->numbers, execution->assertions.value_edges.items[i],
                                   reached.items[i], asserted.items[i], &bit)) {
            refuse(execution, hint, trace->nodes.items[i], bit);
        }
    }
    VEC_FREE(&reached);
    VEC_FREE(&asserted);
    VEC_FREE(&execution->assertions.value_edges);
}
