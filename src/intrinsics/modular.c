// What is behind guest/include/assigner/modular.h. The arguments are the addresses of the result,
// the two operands and the modulus, and then their size.
#include "trace/modular.h"

#include "intrinsics/intrinsics.h"

enum { ADD, SUB, MUL, DIV, RATIO };
enum { MAX_BYTES = 1024 };

static uint32_t constant_size(const Call *call, uint32_t argument) {
    Machine *machine = call->machine;
    Term size = guard_resolve(&machine->guards, machine->guard, call_bits(call, argument));
    if (term_is_node(size) || num_is(size, 0) || num_compare(size, num_small(MAX_BYTES)) > 0) {
        machine_refuse(machine, "'%s' needs a constant size of 1 to %d bytes",
                       call->callee->source_name, MAX_BYTES);
        return 0;
    }
    return term_count(size);
}

static Term load(const Call *call, uint32_t argument, uint32_t size) {
    Value loaded =
        machine_load_bytes(call->machine, NUM_ONE, *call_leaves(call, argument), size, 1);
    call->machine->memory.has_cut_pointer |= !num_is(loaded.origin, 0);
    return trace_bits(call->trace, loaded.bits, 0, 8 * size);
}

static bool is_prime(Machine *machine, Term modulus) {
    enum { ROUNDS = 24 };
    NumView view;
    for (size_t i = 0; i < machine->caches.fields.count; i++) {
        if (num_equal(machine->caches.fields.items[i].prime, modulus)) {
            return true;
        }
    }
    return term_is_constant(modulus) && mpz_probab_prime_p(num_view(&view, modulus), ROUNDS) &&
           MACHINE_PUSH(machine, &machine->caches.fields, (KnownField){NULL, modulus});
}

static Term operate(const Call *call, Term a, Term b, Term modulus) {
    static ModOperation *const OPERATIONS[] = {trace_mod_add, trace_mod_sub, trace_mod_mul};
    Machine *machine = call->machine;
    Trace *trace = call->trace;
    if (call->variant <= MUL && num_equal(modulus, trace->modulus)) {
        return OPERATIONS[call->variant](trace, a, b, modulus);
    }
    if (call->variant <= MUL) {
        Term is_zero = trace_is_zero(trace, modulus);
        machine_fail_if(machine, is_zero, "the modulus is zero");
        // Threads that are not real need a modulus too.
        modulus = machine->guard == GUARD_ALWAYS ? modulus
                                                 : trace_select(trace, is_zero, NUM_ONE, modulus);
        return OPERATIONS[call->variant](trace, a, b, modulus);
    }
    if (!is_prime(machine, modulus)) {
        machine_refuse(machine, "modular division needs a modulus that is a constant prime");
        return NUM_ZERO;
    }
    // The prover would choose 0 / 0. Only the run-time library is known never to ask for it.
    bool is_sure = machine_frame(machine)->flow->function->is_runtime ||
                   (term_is_constant(a) && !num_is(num_mod(trace->numbers, a, modulus), 0));
    return (call->variant == RATIO && is_sure ? machine_ratio : machine_divide)(machine, a, b,
                                                                                modulus);
}

static void run_operation(Call *call) {
    Machine *machine = call->machine;
    uint32_t size = constant_size(call, 4);
    Term operands[3] = {0};
    for (uint32_t i = 0; i < COUNT_OF(operands) && machine_is_running(machine); i++) {
        operands[i] = load(call, i + 1, size);
    }
    if (!machine_is_running(machine)) {
        return;
    }
    Term result = operate(call, operands[0], operands[1], operands[2]);
    if (machine_is_running(machine)) {
        machine_store_bytes(machine, NUM_ONE, *call_leaves(call, 0), size, 1,
                            (Value){result, NUM_ZERO});
    }
}

static void is_native(Call *call) {
    uint32_t size = constant_size(call, 1);
    call->result->bits = num_small(size && num_equal(load(call, 0, size), call->trace->modulus));
}

const Intrinsic MODULAR_INTRINSICS[] = {
    {"__assigner_mod_add", "vppppl", run_operation, ADD},
    {"__assigner_mod_sub", "vppppl", run_operation, SUB},
    {"__assigner_mod_mul", "vppppl", run_operation, MUL},
    {"__assigner_mod_div", "vppppl", run_operation, DIV},
    {"__assigner_mod_ratio", "vppppl", run_operation, RATIO},
    {"__assigner_is_native", "ipl", is_native, 0},
    {0},
};
