// The verifier accepts a sound trace, and names each fault that is put into it.
#include <string.h>

#include "testing.h"
#include "trace/modular.h"
#include "trace/passes/lower.h"
#include "trace/passes/verify.h"

typedef struct {
    Diag diag;
    NumPool numbers;
    Trace trace;
    Verifier verifier;
    Term x, y, sum; // nodes 0, 1 and 2; the sum is the output
} Rig;

static int set_up(void **state) {
    Rig *rig = *state = calloc(1, sizeof *rig);
    assert_non_null(rig);
    num_pool_init(&rig->numbers, &rig->diag);
    trace_init(&rig->trace, &rig->numbers, num_small(2147483647));
    rig->x = trace_input(&rig->trace, 8, true);
    rig->y = trace_input(&rig->trace, 8, false);
    rig->sum = trace_add(&rig->trace, rig->x, rig->y);
    return !VEC_PUSH(&rig->trace.outputs, rig->sum);
}

static int tear_down(void **state) {
    Rig *rig = *state;
    verifier_free(&rig->verifier);
    trace_free(&rig->trace);
    num_pool_free(&rig->numbers);
    free(rig);
    return 0;
}

static Node *sum_node(Rig *rig) {
    return &rig->trace.nodes.items[term_index(rig->sum)];
}

static void accepts(Rig *rig, PassId after) {
    assert_true(trace_verify(&rig->verifier, &rig->trace, after));
}

static void refuses(Rig *rig, PassId after, const char *words) {
    assert_false(trace_verify(&rig->verifier, &rig->trace, after));
    assert_int_equal(rig->diag.status, ASSIGNER_INTERNAL);
    assert_non_null(strstr(rig->diag.message, words));
    rig->diag = (Diag){0};
}

static void every_operation_has_a_row(void **state) {
    (void)state;
    for (size_t op = 0; op < OP_COUNT; op++) {
        assert_non_null(OPERATIONS[op].name);
    }
}

static void wrong_bounds(void **state) {
    Rig *rig = *state;
    accepts(rig, PASS_FUSE);
    sum_node(rig)->zeros = 1;
    refuses(rig, PASS_NONE, "fewer low zeros");
    sum_node(rig)->zeros = 0;
    sum_node(rig)->range.high = num_small(509);
    refuses(rig, PASS_DEFER, "after pass defer, add 2 of the trace can leave its range");
    sum_node(rig)->range.low = num_small(510);
    refuses(rig, PASS_NONE, "empty range");
}

static void wrong_structure(void **state) {
    Rig *rig = *state;
    sum_node(rig)->c = rig->x;
    refuses(rig, PASS_NONE, "operand of the wrong kind");
    sum_node(rig)->c = rig->sum;
    refuses(rig, PASS_NONE, "does not follow its operands");
    sum_node(rig)->c = NUM_ZERO;
    sum_node(rig)->is_private = false;
    refuses(rig, PASS_NONE, "has a private operand");
    rig->trace.outputs.items[0] = trace_sub(&rig->trace, rig->x, rig->y);
    refuses(rig, PASS_NONE, "is not a residue");
}

static void leftover_operation(void **state) {
    Rig *rig = *state;
    rig->trace.outputs.items[0] = trace_quotient(&rig->trace, rig->x, rig->y);
    accepts(rig, PASS_FOREIGN);
    refuses(rig, PASS_DIVIDE, "quotient 3 of the trace was not lowered");
    assert_true(trace_lower(&rig->trace, NULL));
    accepts(rig, PASS_FIT);
}

static void wide_requirement(void **state) {
    Rig *rig = *state;
    Term wide = trace_add(&rig->trace, trace_shift_left(&rig->trace, rig->x, 30), rig->y);
    trace_require(&rig->trace, wide, NUM_ZERO, 0);
    accepts(rig, PASS_DEFER);
    refuses(rig, PASS_FIT, "requirement 0 of the trace does not fit");
    assert_true(trace_lower(&rig->trace, NULL));
    accepts(rig, PASS_FIT);
}

static void changed_output(void **state) {
    Rig *rig = *state;
    accepts(rig, PASS_NONE);
    rig->trace.outputs.items[0] = trace_or(&rig->trace, rig->x, rig->y);
    refuses(rig, PASS_ARRAYS, "output 0 of the trace has changed");
}

static void bound_without_requirement(void **state) {
    Rig *rig = *state;
    rig->trace.outputs.items[0] = trace_require_below(&rig->trace, rig->sum, num_small(100), 0);
    accepts(rig, PASS_NONE);
    rig->trace.requirements.count = 0;
    refuses(rig, PASS_NONE, "though all requirements hold");
}

#define RIGGED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_operation_has_a_row),
                                       RIGGED(wrong_bounds),
                                       RIGGED(wrong_structure),
                                       RIGGED(leftover_operation),
                                       RIGGED(wide_requirement),
                                       RIGGED(changed_output),
                                       RIGGED(bound_without_requirement)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
