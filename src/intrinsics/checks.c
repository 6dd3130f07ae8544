// Assertions, and the ways in which a program gives up.
#include "intrinsics/intrinsics.h"
#include "ir/causes.h"

enum { ASSUMPTION, EXIT_CHECK, TRAP, ABORT, EXIT, THROW, JUMP, ASSERTION, PANIC };

static const char *const CAUSES[] = {
    [ASSUMPTION] = CAUSE_ASSUMPTION,
    [EXIT_CHECK] = "exit_check failed",
    [TRAP] = CAUSE_TRAP,
    [ABORT] = CAUSE_ABORT,
    [EXIT] = CAUSE_EXIT,
    [THROW] = CAUSE_THROW,
    [JUMP] = "longjmp has no setjmp to go to: its function has returned, or none filled the buffer",
    [ASSERTION] = CAUSE_ASSERTION,
    [PANIC] = CAUSE_PANIC,
};

static void require_true(Call *call) {
    machine_fail_if(call->machine, trace_is_zero(call->trace, call_bits(call, 0)),
                    CAUSES[call->variant]);
}

static void require_equal(Call *call) {
    Term equal = trace_equal(call->trace, call_bits(call, 0), call_bits(call, 1));
    machine_fail_if(call->machine, trace_not(call->trace, equal), CAUSES[call->variant]);
}

static void give_up(Call *call) {
    machine_fail_if(call->machine, NUM_ONE, CAUSES[call->variant]);
}

// Quotes the argument if it is a constant string. Anything else could be private.
static void fail_with_text(Call *call) {
    enum { LONGEST = 200 };
    Machine *machine = call->machine;
    Value pointer = *call_leaves(call, 0);
    const Allocation *allocation = term_is_constant(pointer.origin)
                                       ? memory_find(&machine->memory, term_count(pointer.origin))
                                       : NULL;
    // Rust's strings have a length.
    Term length = call->variant == PANIC ? call_bits(call, 1) : num_small(LONGEST);
    Text text = {0};
    bool is_quoted = allocation && allocation->kind == ALLOCATION_CONSTANT &&
                     term_is_constant(pointer.bits) && term_is_constant(length) &&
                     machine_read_string(machine, pointer,
                                         num_low_u64(num_min(length, num_small(LONGEST))), &text);
    machine_fail_if(machine, NUM_ONE,
                    machine_format(machine, "%s%s%s", CAUSES[call->variant],
                                   is_quoted && text.count ? ": " : "",
                                   is_quoted ? text_string(&text) : ""));
    text_free(&text);
}

const Intrinsic CHECK_INTRINSICS[] = {
    {"llvm.assume", NULL, require_true, ASSUMPTION},
    {"llvm.assigner.exit.check", "vi", require_true, EXIT_CHECK},
    {"llvm.assigner.exit.check.eq.", "vff", require_equal, EXIT_CHECK},
    {"__assert_fail", "?p*", fail_with_text, ASSERTION},
    {"__assigner_assert_fail", "vpl", fail_with_text, PANIC},
    {"__assigner_panic", "vpl", fail_with_text, PANIC},
    {"__assigner_throw", "?p", fail_with_text, THROW},
    {"llvm.trap", NULL, give_up, TRAP},
    {"llvm.debugtrap", NULL, give_up, TRAP},
    {"llvm.ubsantrap", NULL, give_up, TRAP},
    {"abort", NULL, give_up, ABORT},
    {"_ZSt9terminatev", NULL, give_up, ABORT},
    {"__cxa_pure_virtual", NULL, give_up, ABORT},
    {"exit", NULL, give_up, EXIT},
    {"_Exit", NULL, give_up, EXIT},
    {"quick_exit", NULL, give_up, EXIT},
    // These are left only where nothing catches, so there is no need to build the exception first.
    {"__cxa_allocate_exception", NULL, give_up, THROW},
    {"__cxa_throw", NULL, give_up, THROW},
    {"__cxa_rethrow", NULL, give_up, THROW},
    {"__cxa_throw_bad_array_new_length", NULL, give_up, THROW},
    {"__cxa_bad_cast", NULL, give_up, THROW},
    {"__cxa_bad_typeid", NULL, give_up, THROW},
    {"longjmp", NULL, give_up, JUMP},
    {"_longjmp", NULL, give_up, JUMP},
    {"siglongjmp", NULL, give_up, JUMP},
    {"__longjmp_chk", NULL, give_up, JUMP},
    {"__assigner_stray_jump", NULL, give_up, JUMP},
    {0},
};
