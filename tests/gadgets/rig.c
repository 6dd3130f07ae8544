#include "rig.h"

#include <stdio.h>

#include "backend/plonk/check/check.h"
#include "circuit/gadgets/gadgets.h"
#include "trace/passes/lower.h"
#include "trace/passes/units.h"

Rig *rig_new(const Field *field, const char *label_format, ...) {
    Rig *rig = test_calloc(1, sizeof *rig);
    va_list arguments;
    va_start(arguments, label_format);
    (void)vsnprintf(rig->label, sizeof rig->label, label_format, arguments);
    va_end(arguments);
    rig->field = field;
    num_pool_init(&rig->numbers, &rig->diag);
    trace_init(&rig->trace, &rig->numbers, num_from_mpz(&rig->numbers, field->modulus));
    builder_init(&rig->builder, &rig->numbers, rig->trace.modulus, &rig->steps);
    return rig;
}

void rig_free(Rig *rig) {
    VEC_FREE(&rig->input_ports);
    VEC_FREE(&rig->output_ports);
    VEC_FREE(&rig->inputs);
    VEC_FREE(&rig->expected);
    values_free(&rig->values);
    layout_free(&rig->layout);
    builder_free(&rig->builder);
    steps_free(&rig->steps);
    unit_circuits_free(&rig->circuits);
    units_free(&rig->units);
    trace_free(&rig->trace);
    num_pool_free(&rig->numbers);
    test_free(rig);
}

void rig_assert(const Rig *rig, bool holds, const char *claim) {
    if (holds) {
        return;
    }
    gmp_printf("%s, modulo %Zd, on inputs", rig->label, rig->field->modulus);
    for (size_t i = 0; i < rig->inputs.count; i++) {
        NumView view;
        gmp_printf(" %#Zx", num_view(&view, rig->inputs.items[i]));
    }
    (void)fflush(stdout);
    fail_msg("\nnot true: %s. %s", claim, rig->diag.message);
}

static Port new_port(const Rig *rig, size_t first, uint32_t bits, bool is_one_element) {
    enum { WIDEST_PART = 128 };
    uint32_t capacity = trace_capacity(&rig->trace);
    uint32_t part_bits = capacity < WIDEST_PART ? capacity : WIDEST_PART;
    return is_one_element ? (Port){first, 1, capacity + 1}
                          : (Port){first, (bits + part_bits - 1) / part_bits, part_bits};
}

Term rig_input(Rig *rig, uint32_t bits) {
    Trace *trace = &rig->trace;
    Port port = new_port(rig, trace->inputs.count, bits, bits <= trace_capacity(trace));
    Term whole = NUM_ZERO;
    for (uint32_t i = 0, at = 0; i < port.parts; i++, at += port.part_bits) {
        uint32_t size = i + 1 < port.parts ? port.part_bits : bits - at;
        whole = trace_concat(trace, whole, at, trace_input(trace, size, rig->has_private_inputs));
    }
    assert_true(VEC_PUSH(&rig->input_ports, port) && VEC_RESIZE(&rig->inputs, trace->inputs.count));
    return whole;
}

void rig_output(Rig *rig, Term natural) {
    Trace *trace = &rig->trace;
    rig_assert(rig, trace_is_natural(trace, natural), "an output is a natural number");
    Port port = new_port(rig, trace->outputs.count, trace_width(trace, natural),
                         trace_is_residue(trace, natural));
    for (uint32_t i = 0; i < port.parts; i++) {
        Term part = trace_bits(trace, natural, i * port.part_bits, port.part_bits);
        assert_true(VEC_PUSH(&trace->outputs, part));
    }
    assert_true(VEC_PUSH(&rig->output_ports, port) &&
                VEC_RESIZE(&rig->expected, trace->outputs.count));
}

void rig_lower(Rig *rig) {
    rig_assert(rig,
               trace_settle_units(&rig->trace, &rig->units, KEEP_NONE, (SiteMover){0}) &&
                   trace_lower(&rig->trace, &rig->units),
               "the trace can be lowered");
}

void rig_emit(Rig *rig) {
    rig_assert(rig, gadgets_build(&rig->builder, &rig->trace, &rig->units, &rig->circuits),
               "every node has a gadget");
}

void rig_lay_out(Rig *rig) {
    rig_assert(rig,
               layout_build(&rig->layout, &rig->builder, rig->field,
                            &(LayoutOptions){.public_results = true}) &&
                   steps_schedule(&rig->steps, &rig->diag),
               "the circuit can be laid out");
}

void rig_build(Rig *rig) {
    rig_lower(rig);
    rig_emit(rig);
    rig_lay_out(rig);
}

static void spread(Rig *rig, Port port, Num value, NumList *parts) {
    rig_assert(rig, num_sign(value) >= 0 && num_width(value) <= port.parts * port.part_bits,
               "the value fits its port");
    for (uint32_t i = 0; i < port.parts; i++) {
        parts->items[port.first + i] =
            num_bits(&rig->numbers, value, i * port.part_bits, port.part_bits);
    }
}

void rig_set(Rig *rig, size_t port, Num value) {
    spread(rig, rig->input_ports.items[port], value, &rig->inputs);
}

void rig_expect(Rig *rig, size_t port, Num value) {
    spread(rig, rig->output_ports.items[port], value, &rig->expected);
}

uint32_t rig_assign(Rig *rig, WitnessJob job) {
    Advisor advisor = {.numbers = &rig->numbers};
    job.steps = &rig->steps;
    job.numbers = &rig->numbers;
    job.inputs = rig->inputs.items;
    if (!job.advise) {
        job.advise = advise;
        job.advisor = &advisor;
    }
    uint32_t failure = NO_FAILURE;
    values_free(&rig->values);
    bool done =
        values_init_with_units(&rig->values, rig->field, &rig->steps, &rig->circuits, &rig->diag) &&
        witness_run(&job, &rig->values, &failure);
    advisor_free(&advisor);
    rig_assert(rig, done, "the plan runs");
    return failure;
}

Num rig_wire(Rig *rig, Wire wire) {
    Limb element[FIELD_MAX_LIMBS];
    values_get(&rig->values, wire, element);
    return element_to_num(rig->field, &rig->numbers, element);
}

bool rig_has_expected_results(Rig *rig) {
    bool same = true;
    for (size_t i = 0; same && i < rig->expected.count; i++) {
        same = num_equal(rig_wire(rig, rig->builder.results.items[i]), rig->expected.items[i]);
    }
    return same;
}

bool rig_accepts_table(const Rig *rig, const Table *table) {
    Diag verdict = {0};
    bool accepted = plonk_check(1, &rig->layout.circuit, table, NOWHERE, &verdict);
    // A malformed circuit would reject every forgery, and prove nothing.
    rig_assert(rig, accepted || verdict.status == ASSIGNER_FAILED, verdict.message);
    return accepted;
}

bool rig_accepts(Rig *rig) {
    Table table = rig_table(rig, true);
    return rig_accepts_table(rig, &table);
}

void rig_assert_honest(Rig *rig) {
    bool fails = rig_assign(rig, (WitnessJob){0}) != NO_FAILURE;
    rig_assert(rig, fails == rig->must_fail, "the witness fails just where the program does");
    rig_assert(rig, fails || rig_has_expected_results(rig), "the results are right");
    rig_assert(rig, rig_accepts(rig) != fails, "the check agrees with the witness");
}

Table rig_table(Rig *rig, bool with_values) {
    rig->files[with_values] = with_values ? values_file(&rig->values, &rig->layout.cells)
                                          : file_cells_fixed(&rig->layout.cells, rig->field);
    return plonk_table(&rig->files[with_values]);
}
