#include "halo2/translator.h"

enum {
    // A lookup needs this degree anyway. Without one, it still lets one product of the permutation
    // cover three columns instead of one.
    LEAST_DEGREE = 5,
    MOST_HEIGHT_BITS = 28,
};

static void add_gate(Translator *translator, size_t number, bool *is_on) {
    const Gate gate = translator->subject.circuit->gates.items[number];
    SelectorRule rule = {.name = "gate",
                         .number = number,
                         .selector = gate.selector,
                         .end_row = translator->subject.table->rows};
    translate_reach(translator, gate.constraints, &rule);
    if (!translate_selector(translator, rule, is_on)) {
        return;
    }
    for (uint32_t i = 0; i < gate.constraints.count; i++) {
        const uint32_t value = translate_expression(translator, gate.constraints.first + i, NULL);
        const uint32_t selector =
            translate_cell(translator, plonk_cell(COLUMN_SELECTOR, gate.selector, 0));
        const uint32_t constraint = node_product(translator, value, selector);
        node_use(translator, constraint, 0);
        translator_got(translator, VEC_PUSH(&translator->result->constraints, constraint));
    }
}

static void add_gates(Translator *translator) {
    bool *is_on = malloc(translator->subject.table->rows * sizeof *is_on);
    const size_t count = translator->subject.circuit->gates.count;
    for (size_t i = 0; translator_got(translator, is_on) && i < count; i++) {
        add_gate(translator, i, is_on);
    }
    free(is_on);
}

// halo2 opens a copied column at rotation 0, so that counts among its rotations.
static BridgeCell copied_cell(Translator *translator, Cell cell) {
    const uint32_t node = translate_cell(translator, plonk_cell(cell.kind, cell.column, 0));
    if (!translator_ok(translator)) {
        return (BridgeCell){0};
    }
    translator->result->copied_columns += !translator->measures.items[node].is_copied;
    translator->measures.items[node].is_copied = true;
    const BridgeNode column = translator->result->nodes.items[node];
    return (BridgeCell){column.kind, column.left, (uint32_t)cell.row};
}

static void add_copies(Translator *translator) {
    const Circuit *circuit = translator->subject.circuit;
    for (size_t i = 0; i < circuit->copies.count && translator_ok(translator); i++) {
        const BridgeCell first = copied_cell(translator, circuit->copies.items[i].first);
        const BridgeCell second = copied_cell(translator, circuit->copies.items[i].second);
        translator_got(translator,
                       VEC_PUSH(&translator->result->copies, (BridgeCopy){first, second}));
    }
}

// A proof opens an advice column at each of its q rotations, and at one more point when it joins
// the openings; a product or a sorted column, at no more than 3 + 1. halo2 ends each with max(3, q)
// + 2 random cells or more, so those values are uniform whatever the witness. One further row
// closes its products. The bridge compares this count with halo2's own.
//
// Two rotations of a column must also not meet around the height, or they would be one point.
static void choose_height(Translator *translator) {
    const Table *table = translator->subject.table;
    uint64_t rotations = 3;
    uint64_t widest = 0;
    for (size_t i = 0; i < translator->result->outline.witnesses.count; i++) {
        const WitnessUse use = translator->uses[translator->result->outline.witnesses.items[i]];
        const uint64_t width = (uint64_t)((int64_t)use.greatest - use.least);
        rotations = use.rotations > rotations ? use.rotations : rotations;
        widest = width > widest ? width : widest;
    }
    const uint64_t reserved = rotations + 3;
    uint64_t rows = table->rows > 2 ? table->rows : 2; // the fewest that halo2 takes
    rows = translator->most_entries > rows ? translator->most_entries : rows;
    uint32_t bits = 0;
    while ((uint64_t)1 << bits < rows + reserved || (uint64_t)1 << bits <= widest) {
        bits++;
    }
    if (bits > MOST_HEIGHT_BITS) {
        diag_report(translator->subject.diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                    "a proof would need 2^%u rows, and the limit is 2^%d", bits, MOST_HEIGHT_BITS);
        return;
    }
    translator->result->circuit.height_bits = bits;
    translator->result->circuit.usable_rows = (uint32_t)(((uint64_t)1 << bits) - reserved);
}

// A circuit that gives no lengths may read its public columns on any usable row.
static void add_outline(const Translator *translator) {
    const Circuit *circuit = translator->subject.circuit;
    const Table *table = translator->subject.table;
    Outline *outline = &translator->result->outline;
    outline->rows = table->rows;
    outline->has_public_sizes = circuit->public_sizes.count;
    for (size_t kind = 0; kind < COLUMN_KINDS; kind++) {
        outline->columns[kind] = table->columns[kind];
    }
    for (size_t i = 0; i < table->columns[COLUMN_PUBLIC] && translator_ok(translator); i++) {
        const uint32_t size =
            circuit->public_sizes.count ? (uint32_t)circuit->public_sizes.items[i] : table->rows;
        translator_got(translator, VEC_PUSH(&outline->public_sizes, size));
    }
}

static void finish(const Translator *translator) {
    Translation *result = translator->result;
    BridgeCircuit *circuit = &result->circuit;
    circuit->degree = circuit->degree > LEAST_DEGREE ? circuit->degree : LEAST_DEGREE;
    circuit->advice_columns = (uint32_t)result->outline.witnesses.count;
    circuit->instance_columns = (uint32_t)result->outline.public_sizes.count;
    circuit->scalars = BRIDGE_LIST(&result->scalars);
    circuit->nodes = BRIDGE_LIST(&result->nodes);
    circuit->constraints = BRIDGE_LIST(&result->constraints);
    circuit->lookups = BRIDGE_LIST(&result->lookups);
    circuit->copies = BRIDGE_LIST(&result->copies);
    circuit->fixed = BRIDGE_LIST(&result->fixed);
}

bool translate(Translation *translation, const Circuit *circuit, const Table *fixed, Diag *diag) {
    Translator translator = {.result = translation, .subject = {circuit, fixed, NOWHERE, diag, 1}};
    if (!bridge_find_field(&translation->circuit.field, circuit->field, diag) ||
        !check_shape(&translator.subject)) {
        return false;
    }
    translator.uses = calloc((size_t)fixed->columns[COLUMN_WITNESS] + 1, sizeof(WitnessUse));
    if (translator_got(&translator, translator.uses)) {
        add_outline(&translator);
        add_gates(&translator);
        translate_lookups(&translator);
        add_copies(&translator);
        choose_height(&translator);
        translate_fill_tables(&translator);
    }
    if (translator_ok(&translator)) {
        finish(&translator);
    }
    free(translator.uses);
    VEC_FREE(&translator.measures);
    INTERN_FREE(&translator.leaves);
    hash_free(&translator.fixed_index);
    return diag_ok(diag);
}

void outline_free(Outline *outline) {
    VEC_FREE(&outline->witnesses);
    VEC_FREE(&outline->public_sizes);
}

void translation_free(Translation *translation) {
    for (size_t i = 0; i < translation->fixed.count; i++) {
        free((void *)translation->fixed.items[i].items);
    }
    outline_free(&translation->outline);
    VEC_FREE(&translation->scalars);
    VEC_FREE(&translation->nodes);
    VEC_FREE(&translation->constraints);
    VEC_FREE(&translation->lookups);
    VEC_FREE(&translation->copies);
    VEC_FREE(&translation->fixed);
}
