#include "interp/unchecked_hints.h"

#include <string.h>

#include "interp/outside.h"
#include "trace/advice.h"
#include "trace/influence.h"

// The calls by which a program states what it proves. Any other failure only keeps an operation
// defined, which leaves the prover nearly all values.
static const char *const ASSERTING_CALLEES[] = {
    "__assert_fail",
    "llvm.assigner.exit.check",
    "llvm.assume",
    "__assigner_check_assumption",
    "llvm.trap",
    "llvm.debugtrap",
    "abort",
    "exit",
    "_Exit",
    "quick_exit",
    "_ZSt9terminatev",
    "__assigner_throw",
    "__cxa_allocate_exception",
    "__cxa_throw",
    "__cxa_rethrow",
    "__cxa_bad_cast",
};

// Through these, the C++ library checks its own bounds and sizes.
static const char *const INCIDENTAL_CALLERS[] = {
    "std::__glibcxx_assert_fail", "std::__throw_bad_alloc", "std::__throw_bad_array_new_length",
    "std::__throw_length_error"};

// What follows a dot names types or a variant.
static bool is_listed(const char *name, const char *const *list, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(list[i]);
        if (strncmp(name, list[i], length) == 0 && (!name[length] || name[length] == '.')) {
            return true;
        }
    }
    return false;
}

static bool is_assertion(const Execution *execution, Failure failure) {
    const IrModule *module = execution->job.module;
    Site site = execution->sites.items[failure.site];
    if (!site.instruction || site.instruction->opcode != IR_CALL) {
        return false;
    }
    IrOperand callee = site.instruction->operands[site.instruction->operand_count - 1];
    const IrConstant *constant = callee.is_constant ? &module->constants[callee.index] : NULL;
    return constant && constant->kind == IR_CONSTANT_FUNCTION &&
           is_listed(module->functions[constant->index].name, ASSERTING_CALLEES,
                     COUNT_OF(ASSERTING_CALLEES)) &&
           !is_listed(site.function->source_name, INCIDENTAL_CALLERS, COUNT_OF(INCIDENTAL_CALLERS));
}

static bool find_asserted(const Execution *execution, NumList *masks) {
    const Trace *trace = &execution->trace;
    TermList terms = {0};
    bool done = true;
    for (size_t i = 0; done && i < trace->failure_terms.count; i++) {
        done = !is_assertion(execution, execution->failures.items[i]) ||
               VEC_PUSH(&terms, trace->failure_terms.items[i]) || diag_out_of_memory(trace->diag);
    }
    done = done && trace_influence(trace, &terms, masks);
    VEC_FREE(&terms);
    return done;
}

static void add_edges(Execution *execution, Term term, Num edges) {
    NumList *known = &execution->value_edges;
    if (term_is_constant(term) || num_is(edges, 0)) {
        return;
    }
    size_t node = term_index(term);
    if (node >= known->count && !VEC_RESIZE(known, node + 1)) {
        diag_out_of_memory(execution->trace.diag);
        return;
    }
    known->items[node] = num_or(execution->trace.numbers, known->items[node], edges);
}

static void mark_value(Execution *execution, Term term) {
    Trace *trace = &execution->trace;
    Num top = num_power_of_two(trace->numbers, trace_width(trace, term));
    add_edges(execution, term, num_or(trace->numbers, NUM_ONE, top));
}

// A variable with fewer bits than it has room for holds a shifted or masked value, and no member.
void hints_note_load(Execution *execution, Term bits, const IrType *type) {
    if (execution->has_own_hints && trace_width(&execution->trace, bits) == type->bits) {
        mark_value(execution, bits);
    }
}

// Carries the edges back to the hints, through the nodes that only move bits.
static bool find_edges(Execution *execution) {
    Trace *trace = &execution->trace;
    if (!VEC_RESIZE(&execution->value_edges, trace->nodes.count)) {
        return diag_out_of_memory(trace->diag);
    }
    for (size_t i = 0; i < trace->outputs.count; i++) {
        mark_value(execution, trace->outputs.items[i]);
    }
    for (size_t i = trace->nodes.count; i-- > 0;) {
        Node node = trace->nodes.items[i];
        Num edges = execution->value_edges.items[i];
        if (node.op == OP_BITS) {
            edges = num_bits(trace->numbers, edges, 0, term_count(node.c) + 1);
            add_edges(execution, node.a, num_shift_left(trace->numbers, edges, term_count(node.b)));
        } else if (node.op == OP_SELECT) {
            add_edges(execution, node.b, edges);
            add_edges(execution, node.c, edges);
        } else if (node.op == OP_STORE && trace_width(trace, node.c) % 8 == 0) {
            mark_value(execution, node.c);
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

static void refuse(Execution *execution, const OutsideCall *hint, Node pick, uint32_t bit) {
    Text cause = {0};
    text_printf(&cause, "the output of the hint '%s'", hint->function->source_name);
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
static const OutsideCall *hint_of(const Execution *execution, Node node) {
    if (node.op != OP_PICK) {
        return NULL;
    }
    Node advice = trace_node(&execution->trace, node.a);
    const OutsideCall *call =
        num_is(advice.a, ADVICE_HINT) ? execution->outside_calls.items[term_count(advice.c)] : NULL;
    return call && !execution->sites.items[call->site].function->is_runtime ? call : NULL;
}

void hints_require_assertions(Execution *execution) {
    Trace *trace = &execution->trace;
    NumList reached = {0};
    NumList asserted = {0};
    bool is_ready = execution->has_own_hints && trace_influence(trace, &trace->outputs, &reached) &&
                    find_asserted(execution, &asserted) && find_edges(execution);
    for (size_t i = 0; is_ready && i < trace->nodes.count && diag_ok(trace->diag); i++) {
        const OutsideCall *hint = hint_of(execution, trace->nodes.items[i]);
        uint32_t bit = 0;
        if (hint && find_unchecked(trace->numbers, execution->value_edges.items[i],
                                   reached.items[i], asserted.items[i], &bit)) {
            refuse(execution, hint, trace->nodes.items[i], bit);
        }
    }
    VEC_FREE(&reached);
    VEC_FREE(&asserted);
    VEC_FREE(&execution->value_edges);
}
