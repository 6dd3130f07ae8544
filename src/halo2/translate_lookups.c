// A lookup of halo2's has no selector, and its table is every usable row of its columns.
//
// So a table is written out anew, unfolded and from row 0, and its first entry e fills the rows
// that remain: the set of entries is the same. A lookup of x under the selector s becomes one of
// e + s * (x - e). As s is 0 or 1, that is x where it is on, and a true entry elsewhere.
//
// Lookups in one table that are never on together share an argument, as e plus the sum of their
// s * (x - e): at most one of those is not zero.
#include <string.h>

#include "backend/plonk/check/entries.h"
#include "halo2/translator.h"

enum { ARGUMENT_DEGREE = 3 }; // beyond that of its inputs

typedef struct {
    size_t first; // of its inputs, in the translation's lookups
    bool *is_on;
} Argument;

typedef struct {
    Translator *translator;
    uint32_t number;
    uint32_t width;
    EntrySet set;
    uint32_t first_fixed;
    VEC(Argument) arguments;
    bool *is_on; // of the lookup gate at hand
} TableWork;

static Scalar entry_part(const TableWork *work, size_t entry, uint32_t part) {
    Scalar scalar;
    memcpy(&scalar, work->set.entries.items + (entry * work->width + part) * BRIDGE_LIMBS,
           sizeof scalar);
    return scalar;
}

static bool add_columns(TableWork *work) {
    Translator *translator = work->translator;
    Translation *result = translator->result;
    const size_t count = work->set.entries.count / work->set.entry_limbs;
    if (!count) {
        return CHECK_VIOLATED(&translator->subject, "lookup table %u is in use, but is empty",
                              work->number + 1);
    }
    translator->most_entries = count > translator->most_entries ? count : translator->most_entries;
    work->first_fixed = (uint32_t)result->fixed.count;
    for (uint32_t part = 0; part < work->width; part++) {
        Scalar *column = malloc(count * sizeof *column);
        if (!column || !VEC_PUSH(&result->fixed, (BridgeList){column, count})) {
            free(column);
            return diag_out_of_memory(translator->subject.diag);
        }
        for (size_t entry = 0; entry < count; entry++) {
            column[entry] = entry_part(work, entry, part);
        }
    }
    return true;
}

// Gives the argument the rows of the gate at hand, unless it has any of them already.
static bool claim_rows(const TableWork *work, Argument argument) {
    const uint32_t rows = work->translator->subject.table->rows;
    for (uint32_t row = 0; row < rows; row++) {
        if (argument.is_on[row] && work->is_on[row]) {
            return false;
        }
    }
    for (uint32_t row = 0; row < rows; row++) {
        argument.is_on[row] |= work->is_on[row];
    }
    return true;
}

// s * (x - e)
static uint32_t departure(const TableWork *work, Lookup lookup, uint32_t part, Cell selector) {
    Translator *translator = work->translator;
    const uint32_t input = translate_expression(translator, lookup.inputs.first + part, &selector);
    const Scalar first = entry_part(work, 0, part);
    return scalar_is(first, 0)
               ? input
               : node_difference(
                     translator, input,
                     node_scaled(translator, translate_cell(translator, selector), first));
}

static void add_argument(TableWork *work, Lookup lookup, Cell selector) {
    Translator *translator = work->translator;
    Translation *result = translator->result;
    const Argument argument = {result->lookups.count,
                               calloc(translator->subject.table->rows, sizeof(bool))};
    if (!argument.is_on || !VEC_PUSH(&work->arguments, argument)) {
        free(argument.is_on);
        diag_out_of_memory(translator->subject.diag);
        return;
    }
    claim_rows(work, argument);
    const uint32_t number = result->lookups.count ? VEC_LAST(&result->lookups).argument + 1 : 0;
    for (uint32_t part = 0; part < work->width; part++) {
        const Scalar first = entry_part(work, 0, part);
        uint32_t input = departure(work, lookup, part, selector);
        if (!scalar_is(first, 0)) {
            input = node_sum(translator, input, node_scalar(translator, first));
        }
        translator_got(
            translator,
            VEC_PUSH(&result->lookups, (BridgeLookup){number, input, work->first_fixed + part}));
    }
}

static void add_lookup(TableWork *work, Lookup lookup, Cell selector) {
    if (!work->arguments.count && !add_columns(work)) {
        return;
    }
    for (size_t i = 0; i < work->arguments.count; i++) {
        if (claim_rows(work, work->arguments.items[i])) {
            BridgeLookup *parts =
                work->translator->result->lookups.items + work->arguments.items[i].first;
            for (uint32_t part = 0; part < work->width; part++) {
                parts[part].input = node_sum(work->translator, parts[part].input,
                                             departure(work, lookup, part, selector));
            }
            return;
        }
    }
    add_argument(work, lookup, selector);
}

// Adds those of the gate's lookups that use the table.
static void add_gate(TableWork *work, size_t number) {
    Translator *translator = work->translator;
    const LookupGate gate = translator->subject.circuit->lookup_gates.items[number];
    const Lookup *lookups = translator->subject.circuit->lookups.items + gate.lookups.first;
    SelectorRule rule = {.name = "lookup gate",
                         .number = number,
                         .selector = gate.selector,
                         .is_boolean = true,
                         .end_row = translator->subject.table->rows};
    bool uses_table = false;
    for (uint32_t i = 0; i < gate.lookups.count; i++) {
        translate_reach(translator, lookups[i].inputs, &rule);
        uses_table |= lookups[i].table == work->number;
    }
    if (!uses_table || !translate_selector(translator, rule, work->is_on)) {
        return;
    }
    for (uint32_t i = 0; i < gate.lookups.count && translator_ok(translator); i++) {
        if (lookups[i].table == work->number) {
            add_lookup(work, lookups[i], plonk_cell(COLUMN_SELECTOR, gate.selector, 0));
        }
    }
}

static void add_table(Translator *translator, uint32_t number) {
    const Circuit *circuit = translator->subject.circuit;
    TableWork work = {.translator = translator,
                      .number = number,
                      .width = circuit->tables.items[number].width,
                      .is_on = malloc(translator->subject.table->rows * sizeof(bool))};
    if (translator_got(translator, work.is_on) &&
        entries_collect(&work.set, &translator->subject, number)) {
        for (size_t i = 0; i < circuit->lookup_gates.count && translator_ok(translator); i++) {
            add_gate(&work, i);
        }
    }
    for (size_t i = 0; i < work.arguments.count; i++) {
        free(work.arguments.items[i].is_on);
    }
    VEC_FREE(&work.arguments);
    entries_free(&work.set);
    free(work.is_on);
}

void translate_lookups(Translator *translator) {
    const size_t tables = translator->subject.circuit->tables.count;
    for (uint32_t number = 0; number < tables && translator_ok(translator); number++) {
        add_table(translator, number);
    }
    for (size_t i = 0; i < translator->result->lookups.count; i++) {
        node_use(translator, translator->result->lookups.items[i].input, ARGUMENT_DEGREE);
    }
}

void translate_fill_tables(Translator *translator) {
    Translation *result = translator->result;
    const size_t rows = result->circuit.usable_rows;
    for (size_t i = 0; i < result->lookups.count && translator_ok(translator); i++) {
        BridgeList *column = &result->fixed.items[result->lookups.items[i].fixed];
        Scalar *elements = realloc((void *)column->items, rows * sizeof *elements);
        if (!elements) {
            diag_out_of_memory(translator->subject.diag);
            return;
        }
        for (size_t row = column->count; row < rows; row++) {
            elements[row] = elements[0];
        }
        *column = (BridgeList){elements, rows};
    }
}
