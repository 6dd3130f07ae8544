// Gates and lookup gates are checked together, a block of rows at a time, so that the table is read
// once for all of them. Within a block, each is evaluated on batches of the rows where it is on.
#include "backend/plonk/check/entries.h"
#include "backend/plonk/check/evaluator.h"
#include "support/pool.h"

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
    Batch batch;
    VEC(PreparedGate) gates;
    const EntrySet *tables;
    uint32_t most_inputs; // of one lookup
    VEC(Limb) entries;    // what a batch looks up, row after row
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
        ok = evaluator_add(&checker->evaluator, inputs, &least, &greatest);
        if (inputs.count > checker->most_inputs) {
            checker->most_inputs = inputs.count;
        }
    }
    gate.rule.first_row = (uint32_t)-least;
    gate.rule.end_row = checker->subject->table->rows - (uint32_t)greatest;
    return ok && VEC_PUSH(&checker->gates, gate);
}

static bool prepare(GateChecker *checker) {
    const Circuit *circuit = checker->subject->circuit;
    bool ok = evaluator_init(&checker->evaluator, circuit, &checker->windows);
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
    ok = ok && windows_allocate(&checker->windows) &&
         evaluator_allocate(&checker->evaluator, checker->most_inputs) &&
         VEC_RESERVE(&checker->entries,
                     checker->windows.limbs * checker->most_inputs * checker->evaluator.batch_rows);
    return ok || diag_out_of_memory(checker->subject->diag);
}

// These two count the batch's rows before the first that fails.
static uint32_t rows_that_hold(GateChecker *checker, uint32_t constraint, const Batch *batch) {
    const size_t limbs = checker->windows.limbs;
    const Limb *values = evaluator_run(&checker->evaluator, constraint, batch);
    uint32_t count = 0;
    while (count < batch->count && plonk_element_is(values + count * limbs, limbs, 0)) {
        count++;
    }
    return count;
}

static uint32_t rows_in_table(GateChecker *checker, Lookup lookup, const Batch *batch) {
    const size_t limbs = checker->windows.limbs;
    const EntrySet *table = &checker->tables[lookup.table];
    if (lookup.inputs.count == 1) {
        const Limb *values = evaluator_run(&checker->evaluator, lookup.inputs.first, batch);
        return entries_count_known(table, values, batch->count);
    }
    for (uint32_t input = 0; input < lookup.inputs.count; input++) {
        const Limb *values = evaluator_run(&checker->evaluator, lookup.inputs.first + input, batch);
        Limb *place = checker->entries.items + input * limbs;
        for (uint32_t i = 0; i < batch->count; i++) {
            plonk_copy_element(place + i * table->entry_limbs, values + i * limbs, limbs);
        }
    }
    return entries_count_known(table, checker->entries.items, batch->count);
}

// Empties the batch. A failure cuts it short before its row, so that the one reported is the first
// of the first row that has any.
static bool check_batch(GateChecker *checker, const PreparedGate *gate, Batch *batch) {
    const CheckSubject *subject = checker->subject;
    const Lookup *lookups = subject->circuit->lookups.items;
    const bool looks_up = gate->lookups.count > 0;
    const Span parts = looks_up ? gate->lookups : gate->constraints;
    uint32_t failed = parts.count;
    evaluator_start_batch(&checker->evaluator);
    for (uint32_t i = 0; batch->count && i < parts.count; i++) {
        const uint32_t passed = looks_up ? rows_in_table(checker, lookups[parts.first + i], batch)
                                         : rows_that_hold(checker, parts.first + i, batch);
        failed = passed < batch->count ? i : failed;
        batch->count = passed;
    }
    if (failed == parts.count) {
        batch->count = 0;
        return true;
    }
    const uint32_t row = batch->rows[batch->count];
    if (looks_up) {
        return CHECK_VIOLATED(subject, "lookup gate %zu, row %u: lookup %u is not in table %u",
                              gate->rule.number, row, failed,
                              lookups[parts.first + failed].table + 1);
    }
    return CHECK_VIOLATED(subject, "gate %zu, row %u: constraint %u does not hold",
                          gate->rule.number, row, failed);
}

static bool check_rows(GateChecker *checker, const PreparedGate *gate, uint32_t row, uint32_t end) {
    const size_t limbs = checker->windows.limbs;
    const Limb *selector = windows_read(&checker->windows, gate->selector, row);
    Batch *batch = &checker->batch;
    for (; row < end; row++, selector += limbs) {
        if (plonk_element_is(selector, limbs, 0)) {
            continue;
        }
        if (selector_problem(checker->subject, &gate->rule, row, selector)) {
            // A failure in the rows above comes first.
            return check_batch(checker, gate, batch) &&
                   check_selector(checker->subject, &gate->rule, row, selector);
        }
        batch->rows[batch->count++] = row;
        if (batch->count == checker->evaluator.batch_rows && !check_batch(checker, gate, batch)) {
            return false;
        }
    }
    return check_batch(checker, gate, batch);
}

static bool check_block(GateChecker *checker, uint32_t first_row) {
    const uint32_t end = windows_seek(&checker->windows, first_row);
    for (size_t i = 0; i < checker->gates.count; i++) {
        if (!check_rows(checker, &checker->gates.items[i], first_row, end)) {
            return false;
        }
    }
    return true;
}

typedef struct {
    const CheckSubject *subject;
    EntrySet *tables;
} Shared;

// Checks the blocks that start among these rows.
static bool check_blocks(void *context, PoolTask task, Diag *diag) {
    const Shared *shared = context;
    CheckSubject subject = *shared->subject;
    subject.diag = diag;
    GateChecker checker = {
        .subject = &subject, .windows.table = subject.table, .tables = shared->tables};
    bool ok = prepare(&checker);
    const uint64_t rows = ok ? checker.windows.block_rows : 1;
    for (uint64_t row = (task.first + rows - 1) / rows * rows; ok && row < task.end; row += rows) {
        ok = check_block(&checker, (uint32_t)row);
    }
    VEC_FREE(&checker.gates);
    VEC_FREE(&checker.entries);
    evaluator_free(&checker.evaluator);
    windows_free(&checker.windows);
    return ok;
}

bool check_gates(const CheckSubject *subject) {
    enum { SHARE = 1 << 14 };
    const size_t count = subject->circuit->tables.count;
    Shared shared = {subject, calloc(count + 1, sizeof(EntrySet))};
    if (!shared.tables) {
        return diag_out_of_memory(subject->diag);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = entries_collect(&shared.tables[i], subject, i);
    }
    ok = ok && pool_run((PoolJob){&shared, check_blocks, subject->table->padded_rows, SHARE},
                        subject->threads, subject->diag);
    for (size_t i = 0; i < count; i++) {
        entries_free(&shared.tables[i]);
    }
    free(shared.tables);
    return ok;
}
