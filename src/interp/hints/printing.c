#include "interp/hints/printing.h"

#include "interp/hints/replay.h"
#include "trace/evaluate.h"

static bool list_printed_terms(const Execution *execution, TermList *terms) {
    for (size_t i = 0; i < execution->host_calls.count; i++) {
        const HostCall *call = execution->host_calls.items[i];
        for (size_t k = 0; call->print && k < call->terms.count; k++) {
            if (!VEC_PUSH(terms, call->terms.items[k])) {
                return diag_out_of_memory(execution->trace.numbers->diag);
            }
        }
    }
    return true;
}

static void print_until(const Hints *hints, uint32_t failure, const TermList *terms,
                        const NumList *node_values, assigner_printer printer) {
    Execution *execution = hints->execution;
    Diag *diag = execution->trace.numbers->diag;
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
    if (printing->top.terms.count &&
        hints_evaluate(hints, &printing->top, &printing->units, inputs, &values)) {
        print_until(hints, failure, &printing->top.terms, &values, printer);
    }
    VEC_FREE(&values);
}

// Every hint stays, since one that fails ends the printing.
bool printing_keep(Printing *printing, const Execution *execution) {
    return list_printed_terms(execution, &printing->top.terms) &&
           (!printing->top.terms.count ||
            kept_trace_fill(&printing->top, &printing->units, execution));
}

void printing_free(Printing *printing) {
    kept_trace_free(&printing->top);
    for (size_t i = 0; i < printing->units.count; i++) {
        kept_trace_free(&printing->units.items[i]);
    }
    VEC_FREE(&printing->units);
}
