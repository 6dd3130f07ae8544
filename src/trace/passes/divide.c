// Division is guessed, then checked.
//
// One answer: q and r are range-checked natural numbers, and a = q * b + r is required of exact
// integers, not modulo the prime. With r < b that is Euclid's division, and b = 0 admits nothing.
#include "trace/advice.h"
#include "trace/passes/pass.h"

static Term rewrite_division(Pass *pass, Term old, Node node) {
    Trace *trace = pass->trace;
    if (node.op != OP_QUOTIENT && node.op != OP_REMAINDER) {
        return pass_keep(pass, old, node);
    }
    // Both operations size both guesses alike, so that they share everything.
    Node before = trace_node(trace, old);
    uint32_t quotient_bits = trace_width(trace, trace_quotient(trace, before.a, before.b));
    uint32_t remainder_bits = trace_width(trace, trace_remainder(trace, before.a, before.b));
    Term advice =
        trace_advice(trace, ADVICE_DIVIDE, trace_list(trace, (Term[]){node.a, node.b}, 2), 0);
    Term quotient = trace_pick(trace, advice, 0, 0, quotient_bits);
    Term remainder = trace_pick(trace, advice, 1, 0, remainder_bits);
    Term whole = trace_add(trace, trace_mul(trace, quotient, node.b), remainder);
    trace_require(trace, trace_sub(trace, whole, node.a), NUM_ZERO, FAILURE_INTERNAL);
    trace_require(trace, trace_less(trace, remainder, node.b), NUM_ONE, FAILURE_INTERNAL);
    return node.op == OP_QUOTIENT ? quotient : remainder;
}

bool expand_divisions(Trace *trace) {
    Pass pass = {.trace = trace, .rewrite = rewrite_division};
    if (!pass_begin(&pass)) {
        return false;
    }
    pass_run(&pass);
    return pass_end(&pass);
}
