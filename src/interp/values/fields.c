#include "interp/values/values.h"

#include "ir/causes.h"
#include "trace/modular.h"

Num machine_modulus(Machine *machine, const IrType *type) {
    for (size_t i = 0; i < machine->caches.fields.count; i++) {
        if (machine->caches.fields.items[i].type == type) {
            return machine->caches.fields.items[i].prime;
        }
    }
    mpz_t digits;
    mpz_init_set_str(digits, type->modulus, 0);
    Num prime = num_from_mpz(machine->trace->numbers, digits);
    mpz_clear(digits);
    MACHINE_PUSH(machine, &machine->caches.fields, (KnownField){type, prime});
    return prime;
}

// One answer unless b is zero: a field has no zero divisors.
Term machine_ratio(Machine *machine, Term a, Term b, Num prime) {
    Trace *trace = machine->trace;
    Term ratio = trace_mod_guess_ratio(trace, a, b, prime);
    if (term_is_node(b) || num_is(trace_mod_reduce(trace, b, prime), 0)) {
        Term error = trace_mod_sub(trace, trace_mod_mul(trace, ratio, b, prime), a, prime);
        machine_fail_if(machine, trace_not(trace, trace_is_zero(trace, error)), CAUSE_DIVISOR);
    }
    return ratio;
}

Term machine_divide(Machine *machine, Term a, Term b, Num prime) {
    Trace *trace = machine->trace;
    b = trace_mod_reduce(trace, b, prime);
    machine_fail_if(machine, trace_is_zero(trace, b), CAUSE_DIVISOR);
    // In the circuit's field, the test of b has found its inverse.
    return num_equal(prime, trace->modulus)
               ? trace_field_mul(trace, a, trace_field_inverse(trace, b))
               : machine_ratio(machine, a, b, prime);
}
