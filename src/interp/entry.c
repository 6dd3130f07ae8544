// Turns the inputs into the entry function's arguments, and its result into outputs.
#include "interp/entry.h"

#include <limits.h>
#include <string.h>

#include "interp/entry_types.h"
#include "interp/pools/pools.h"
#include "interp/run/run.h"
#include "interp/values/leaves.h"
#include "ir/curve.h"
#include "support/utf8.h"
#include "trace/modular.h"

static Num parse_number(NumPool *numbers, const char *text) {
    mpz_t value;
    mpz_init_set_str(value, text, 0);
    Num number = num_from_mpz(numbers, value);
    mpz_clear(value);
    return number;
}

// The two fields that zkLLVM cuts up over Pallas, by their moduli; 0 for any other.
static uint32_t zkllvm_part_bits(const Trace *trace, const IrType *field) {
    static const char PALLAS[] =
        "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001";
    static const struct {
        const char *modulus;
        uint32_t bits;
    } CUTS[] = {{"0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001", 254},
                {"0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed", 66}};
    for (size_t i = 0; i < COUNT_OF(CUTS); i++) {
        if (strcmp(field->modulus, CUTS[i].modulus) == 0 &&
            num_equal(trace->modulus, parse_number(trace->numbers, PALLAS))) {
            return CUTS[i].bits;
        }
    }
    return 0;
}

// A value that is too large for the circuit's field takes limbs of 128 bits, or in a field too
// small for those, of the largest power of two that fits.
uint32_t entry_part_bits(const Trace *trace, const IrType *type) {
    enum { WIDEST_PART = 128 };
    bool is_field = type->kind == IR_TYPE_FIELD;
    if (is_field ? num_compare(parse_number(trace->numbers, type->modulus), trace->modulus) <= 0
                 : type->bits <= trace_capacity(trace)) {
        return type->bits;
    }
    uint32_t bits = is_field ? zkllvm_part_bits(trace, type) : 0;
    bits = bits ? bits : WIDEST_PART;
    while (bits > trace_capacity(trace)) {
        bits /= 2;
    }
    return bits;
}

// Each part is range-checked, and a field element is below its modulus, so that a value has one
// spelling. The reader refuses any other, so only a dishonest prover can break these.
static Term input_leaf(Machine *machine, uint32_t parameter, size_t leaf, const IrType *type) {
    Execution *execution = machine->execution;
    Trace *trace = machine->trace;
    bool is_private = execution->job.entry->parameters[parameter].is_private;
    bool is_field = type->kind == IR_TYPE_FIELD;
    uint32_t width = is_field ? num_width(machine_modulus(machine, type)) : type->bits;
    width = type->enumerator_count ? enumerators_width(type) : width;
    width = type->form == IR_FORM_UNICODE ? num_width(num_small(CODE_POINTS)) : width;
    uint32_t step = entry_part_bits(trace, type);
    Term whole = NUM_ZERO;
    for (uint32_t offset = 0; offset < type->bits; offset += step) {
        uint32_t bits = offset < width ? width - offset : 1;
        bits = bits < step ? bits : step;
        Term part = num_bits(trace->numbers, execution->job.public_values[leaf], offset, bits);
        if (execution->is_pinned[leaf]) {
            trace_pinned_input(trace, part);
        } else {
            part = trace_input(trace, bits > trace_capacity(trace) ? 0 : bits, is_private);
        }
        whole = trace_concat(trace, whole, offset, part);
        MACHINE_PUSH(machine, &execution->inputs, (InputPart){parameter, leaf, offset, bits});
    }
    if (type->enumerator_count) {
        return require_enumerator(trace, type, whole);
    }
    if (type->form == IR_FORM_UNICODE) {
        return require_unicode(trace, whole);
    }
    if (type->form == IR_FORM_NONZERO) {
        trace_require(trace, trace_is_zero(trace, whole), NUM_ZERO, FAILURE_INTERNAL);
    }
    return is_field
               ? trace_require_below(trace, whole, machine_modulus(machine, type), FAILURE_INTERNAL)
               : whole;
}

static void require_on_curve(Machine *machine, const IrType *type, Term x, Term y) {
    enum { DEGREE = 4 };
    Trace *trace = machine->trace;
    CurveEquation equation = curve_equation(type->curve);
    Num modulus = machine_modulus(machine, type->element);
    Num constant = parse_number(trace->numbers, equation.constant);
    trace_start_region(trace, num_equal(modulus, trace->modulus) ? DEGREE : 0, trace_prover(trace));
    Term x_squared = trace_mod_mul(trace, x, x, modulus);
    Term y_squared = trace_mod_mul(trace, y, y, modulus);
    Term factor = x;
    if (equation.is_edwards) {
        factor = trace_mod_mul(trace, constant, y_squared, modulus);
        factor = trace_mod_add(trace, factor, NUM_ONE, modulus);
    }
    Term right = trace_mod_add(trace, trace_mod_mul(trace, x_squared, factor, modulus),
                               equation.is_edwards ? NUM_ONE : constant, modulus);
    Term excess = trace_mod_sub(trace, right, y_squared, modulus);
    if (!equation.is_edwards) {
        // The modulus is prime, so either the equation holds, or x = 0 and y = 1.
        trace_require(trace, trace_mod_mul(trace, excess, x, modulus), NUM_ZERO, FAILURE_INTERNAL);
        excess = trace_mod_mul(trace, excess, trace_mod_sub(trace, y, NUM_ONE, modulus), modulus);
    }
    trace_require(trace, excess, NUM_ZERO, FAILURE_INTERNAL);
    trace_start_region(trace, 0, trace_prover(trace));
}

static bool add_accepted(Machine *machine, uint32_t parameter, const IrType *type, size_t *leaf,
                         ValueList *values) {
    if (!type->element && type->kind != IR_TYPE_STRUCT) {
        Term bits = input_leaf(machine, parameter, (*leaf)++, type);
        return MACHINE_PUSH(machine, values, (Value){bits, NUM_ZERO});
    }
    if (type->element && type->curve) {
        Term x = input_leaf(machine, parameter, (*leaf)++, type->element);
        Term y = input_leaf(machine, parameter, (*leaf)++, type->element);
        require_on_curve(machine, type, x, y);
        return MACHINE_PUSH(machine, values, (Value){x, NUM_ZERO}) &&
               MACHINE_PUSH(machine, values, (Value){y, NUM_ZERO});
    }
    bool done = true;
    for (uint64_t i = 0; done && type->leaves && i < type->count; i++) {
        const IrType *part = type->element ? type->element : type->members[i];
        done = add_accepted(machine, parameter, part, leaf, values);
    }
    return done;
}

static bool add_leaves(Machine *machine, uint32_t parameter, const IrType *type, size_t *leaf,
                       ValueList *values) {
    return machine_accepts(machine, type) && add_accepted(machine, parameter, type, leaf, values);
}

// The input equals zero, so it needs no range check, and the program sees the zero of fresh memory.
static void add_terminator(Machine *machine, uint32_t parameter, size_t leaf) {
    Execution *execution = machine->execution;
    Term byte = trace_input(machine->trace, 0, true);
    MACHINE_PUSH(machine, &execution->inputs, (InputPart){parameter, leaf, 0, CHAR_BIT});
    machine_fail_if(machine, trace_not(machine->trace, trace_is_zero(machine->trace, byte)),
                    "the last byte of a string is not zero");
}

static void add_argument(Machine *machine, uint32_t index, size_t *leaf, ValueList *arguments) {
    NumPool *numbers = machine->trace->numbers;
    const IrParameter *parameter = &machine->execution->job.entry->parameters[index];
    Argument argument = machine->execution->job.arguments[index];
    if (parameter->type->kind != IR_TYPE_POINTER) {
        add_leaves(machine, index, parameter->type, leaf, arguments);
        return;
    }
    Num stride =
        num_from_u64(numbers, parameter->sret ? parameter->sret->size : argument.type->size);
    Num size =
        parameter->sret ? stride : num_mul(numbers, stride, num_from_u64(numbers, argument.count));
    Value pointer = machine_allocate(machine, ALLOCATION_STACK, size);
    // A verifier supplies every public byte, and their spelling must not change the circuit.
    bool has_terminator = argument.is_string && parameter->is_private;
    ValueList item = {0};
    TermList text = {0};
    for (uint64_t i = 0; i < argument.count && machine_is_running(machine); i++) {
        item.count = 0;
        if (has_terminator && i + 1 == argument.count) {
            add_terminator(machine, index, (*leaf)++);
        } else if (add_leaves(machine, index, argument.type, leaf, &item) && item.count) {
            Num offset = num_mul(numbers, stride, num_from_u64(numbers, i));
            machine_store(machine, pointer_add(machine->trace, pointer, offset), argument.type, 1,
                          item.items);
            if (argument.type->form == IR_FORM_UTF8) {
                MACHINE_PUSH(machine, &text, item.items[0].bits);
            }
        }
    }
    require_utf8(machine->trace, text.items, text.count);
    VEC_FREE(&text);
    VEC_FREE(&item);
    MACHINE_PUSH(machine, arguments, pointer);
}

static void add_outputs(Machine *machine, const IrType *type, const Value *leaves) {
    Execution *execution = machine->execution;
    const IrFunction *entry = execution->job.entry;
    Trace *trace = machine->trace;
    for (uint64_t i = 0; i < type->leaves && diag_ok(machine->diag); i++) {
        const IrType *leaf = type_leaf(type, i);
        ResultLeaf result = {leaf,
                             entry->result_leaf_is_signed ? entry->result_leaf_is_signed[i]
                                                          : entry->result_is_signed,
                             0, entry_part_bits(trace, leaf)};
        if (leaf->kind == IR_TYPE_POINTER) {
            machine_refuse(machine,
                           "the result of '%s' holds a pointer, which means nothing outside "
                           "the circuit; return what it points to",
                           entry->source_name);
        }
        for (uint32_t offset = 0; offset < leaf->bits; offset += result.part_bits, result.parts++) {
            Term part = trace_bits(trace, leaves[i].bits, offset, result.part_bits);
            MACHINE_PUSH(machine, &trace->outputs, part);
        }
        MACHINE_PUSH(machine, &execution->results, result);
    }
}

// The threads that have departed get theirs from the pools.
static void add_result(Machine *machine, const ValueList *arguments) {
    const IrFunction *entry = machine->execution->job.entry;
    const IrType *type = entry->result;
    ValueList *result = &machine->stack.result;
    Value sret = {0};
    for (size_t i = 0, slot = 0; i < entry->parameter_count;
         slot += entry->parameters[i++].type->leaves) {
        type = entry->parameters[i].sret ? entry->parameters[i].sret : type;
        sret = entry->parameters[i].sret && arguments->items ? arguments->items[slot] : sret;
    }
    if (!machine_accepts(machine, type) ||
        !machine_got_memory(machine, VEC_RESIZE(result, type->leaves + 1))) {
        return;
    }
    if (type != entry->result && machine_is_running(machine)) {
        machine_load(machine, sret, type, 1, result->items);
    }
    if (pools_have_departures(machine)) {
        Term has_returned = machine->guard ? machine_guard(machine) : NUM_ZERO;
        ValueList pooled = {0};
        pools_close(machine, type, sret, &pooled);
        for (uint64_t i = 0; i < type->leaves && diag_ok(machine->diag); i++) {
            result->items[i] =
                value_merge(machine->trace, has_returned, result->items[i], pooled.items[i]);
        }
        VEC_FREE(&pooled);
    }
    if (diag_ok(machine->diag)) {
        add_outputs(machine, type, result->items);
    }
}

static void name_prover(Machine *machine, uint32_t prover) {
    if (machine->execution->job.limits.max_provers > 1) {
        trace_start_region(machine->trace, 0, prover);
    }
}

void entry_run(Machine *machine) {
    const IrModule *module = machine->module;
    const IrFunction *entry = machine->execution->job.entry;
    ValueList arguments = {0};
    size_t leaf = 0;
    bool ready = entry_accepts_types(machine) &&
                 (VEC_RESERVE(&arguments, 1) || diag_out_of_memory(machine->diag));
    name_prover(machine, ANY_PROVER);
    for (uint32_t i = 0; ready && i < entry->parameter_count && diag_ok(machine->diag); i++) {
        add_argument(machine, i, &leaf, &arguments);
    }
    name_prover(machine, 0);
    for (uint32_t i = 0; i < module->constructor_count && machine_is_running(machine); i++) {
        const IrFunction *constructor = &module->functions[module->constructors[i]];
        if (!constructor->block_count || constructor->parameter_count) {
            machine_refuse(machine, "the constructor '%s' is undefined or takes arguments",
                           constructor->source_name);
        }
        machine_run(machine, constructor, arguments.items);
    }
    if (machine_is_running(machine) && machine_accepts(machine, entry->result) &&
        (!machine->execution->job.budget || pools_open(machine))) {
        machine_run(machine, entry, arguments.items);
    }
    // If every thread has failed there is no result, and no assignment either.
    if (diag_ok(machine->diag) && !machine->wants_restart &&
        (machine->guard || pools_have_departures(machine))) {
        add_result(machine, &arguments);
    }
    pools_free(machine);
    VEC_FREE(&arguments);
}
