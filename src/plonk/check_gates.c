// Gates and lookup gates are checked together, a block of rows at a time, so that the table is read
// once for all of them.
#include <string.h>

#include "plonk/check_entries.h"
#include "plonk/check_evaluator.h"

typedef struct {
    SelectorRule rule;
    WindowCell selector;
    Span constraints;
    Span lookups;
} PreparedGate;

typedef struct {
    const CheckSubject *subject;
    Windows windows;
    Evaluator evaluator;
    VEC(PreparedGate) gates;
    VEC(EntrySet) tables;
    VEC(Limb) entry; // room for the widest table's
} GateChecker;

static bool prepare_gate(GateChecker *checker, PreparedGate gate) {
    const Circuit *circuit = checker->subject->circuit;
    int32_t least = 0;
    int32_t greatest = 0;
    bool ok = windows_add(&checker->windows, &gate.selector,
                          plonk_cell(COLUMN_SELECTOR, gate.rule.selector, 0)) &&
              evaluator_add(&checker->evaluator, gate.constraints, &least, &greatest);
    for (uint32_t i = 0; ok && i < gate.lookups.count; i++) {
        Span inputs = circuit->lookups.items[gate.lookups.first + i].inputs;
        ok = evaluator_add(&checker->evaluator, inputs, &least, &greatest) &&
             VEC_RESERVE(&checker->entry, inputs.count * circuit->field->limbs);
    }
    gate.rule.first_row = (uint32_t)-least;
    gate.rule.end_row = checker->subject->table->rows - (uint32_t)greatest;
    return ok && VEC_PUSH(&checker->gates, gate);
}

static bool prepare(GateChecker *checker) {
    const Circuit *circuit = checker->subject->circuit;
    bool ok = evaluator_init(&checker->evaluator, circuit, &checker->windows) &&
              VEC_RESIZE(&checker->tables, circuit->tables.count);
    for (size_t i = 0; ok && i < circuit->gates.count; i++) {
        Gate gate = circuit->gates.items[i];
        SelectorRule rule = {.name = "gate", .number = i, .selector = gate.selector};
        ok = prepare_gate(checker, (PreparedGate){.rule = rule, .constraints = gate.constraints});
    }
    for (size_t i = 0; ok && i < circuit->lookup_gates.count; i++) {
        LookupGate gate = circuit->lookup_gates.items[i];
        SelectorRule rule = {
            .name = "lookup gate", .number = i, .selector = gate.selector, .is_boolean = true};
        ok = prepare_gate(checker, (PreparedGate){.rule = rule, .lookups = gate.lookups});
    }
    return (ok && windows_allocate(&checker->windows)) ||
           diag_out_of_memory(checker->subject->diag);
}

static bool is_in_table(GateChecker *checker, Lookup lookup, uint32_t row) {
    const size_t limbs = checker->windows.limbs;
    for (uint32_t i = 0; i < lookup.inputs.count; i++) {
        memcpy(checker->entry.items + i * limbs,
               evaluator_run(&checker->evaluator, lookup.inputs.first + i, row),
               limbs * sizeof(Limb));
    }
    return entries_contain(&checker->tables.items[lookup.table], checker->entry.items);
}

static bool check_row(GateChecker *checker, const PreparedGate *gate, uint32_t row) {
    const CheckSubject *subject = checker->subject;
    for (uint32_t i = 0; i < gate->constraints.count; i++) {
        const Limb *value = evaluator_run(&checker->evaluator, gate->constraints.first + i, row);
        if (!plonk_element_is(value, checker->windows.limbs, 0)) {
            return CHECK_VIOLATED(subject, "gate %zu, row %u: constraint %u does not hold",
                                  gate->rule.number, row, i);
        }
    }
    for (uint32_t i = 0; i < gate->lookups.count; i++) {
        Lookup lookup = subject->circuit->lookups.items[gate->lookups.first + i];
        if (!is_in_table(checker, lookup, row)) {
            return CHECK_VIOLATED(subject, "lookup gate %zu, row %u: lookup %u is not in table %u",
                                  gate->rule.number, row, i, lookup.table + 1);
        }
    }
    return true;
}

static bool check_block(GateChecker *checker, uint32_t first_row) {
    Windows *windows = &checker->windows;
    const uint32_t end = windows_seek(windows, first_row);
    for (size_t i = 0; i < checker->gates.count; i++) {
        const PreparedGate *gate = &checker->gates.items[i];
        const Limb *selector = windows_read(windows, gate->selector, first_row);
        for (uint32_t row = first_row; row < end; row++, selector += windows->limbs) {
            if (!plonk_element_is(selector, windows->limbs, 0) &&
                !(check_selector(checker->subject, &gate->rule, row, selector) &&
                  check_row(checker, gate, row))) {
                return false;
            }
        }
    }
    return true;
}

bool check_gates(const CheckSubject *subject) {
    GateChecker checker = {.subject = subject, .windows.table = subject->table};
    bool ok = prepare(&checker);
    for (size_t i = 0; ok && i < checker.tables.count; i++) {
        ok = entries_collect(&checker.tables.items[i], subject, i);
    }
    for (uint32_t row = 0; ok && row < subject->table->padded_rows;
         row += checker.windows.block_rows) {
        ok = check_block(&checker, row);
    }
    for (size_t i = 0; i < checker.tables.count; i++) {
        entries_free(&checker.tables.items[i]);
    }
    VEC_FREE(&checker.tables);
    VEC_FREE(&checker.gates);
    VEC_FREE(&checker.entry);
    evaluator_free(&checker.evaluator);
    windows_free(&checker.windows);
    return ok;
}
