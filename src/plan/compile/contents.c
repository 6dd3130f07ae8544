// Compiles each unit with the arrays of cells that lie in its blocks, and then the top with its own
// arrays and the spans of the files.
#include "plan/compile/make.h"

// What walks go through. Spans that share one name the same memory.
typedef struct {
    const void *items;
    uint32_t length;
    uint32_t unit_plus_one;
    CellSpan whole;
    uint32_t number;        // in the plan, once it is compiled
    uint32_t next_plus_one; // of the same unit
} SourceArray;

typedef VEC(CellRun) CellList;

typedef struct {
    CompiledPlan *compiled;
    const PlanSource *source;
    Diag *diag;
    VEC(CellSpan) spans; // in the plan's order: the results, and then each file
    INTERNED(SourceArray) arrays;
    uint32_t *first_arrays; // by unit_plus_one: an array's index plus one
    CompiledUnit *callees;
} Maker;

static const void *items_of(const CellSpan *span) {
    if (span->wires) {
        return span->wires;
    }
    return span->cells ? (const void *)span->cells : span->constants;
}

static bool is_walk(const CellSpan *span) {
    return span->walk.length && items_of(span);
}

static SourceArray *array_of(Maker *maker, const CellSpan *span) {
    SourceArray array = {.items = items_of(span),
                         .length = span->walk.length,
                         .unit_plus_one = span->constants ? 0 : span->walk.unit + 1,
                         .whole = *span};
    array.whole.count = array.length;
    return INTERN(&maker->arrays, &array, items, unit_plus_one);
}

static bool gather_spans(Maker *maker) {
    const PlanSource *source = maker->source;
    CellSpan results = {source->results->count, .wires = source->results->items};
    bool done = !results.count || VEC_PUSH(&maker->spans, results);
    for (size_t i = 0; i < source->provers->count; i++) {
        const FileCells *file = source->provers->items[i].cells;
        for (size_t k = 0; done && k < file->spans.count; k++) {
            const CellSpan *span = &file->spans.items[k];
            done = VEC_PUSH(&maker->spans, *span) && (!is_walk(span) || array_of(maker, span));
        }
    }
    for (size_t i = maker->arrays.count; done && i-- > 0;) {
        SourceArray *array = &maker->arrays.items[i];
        array->next_plus_one = maker->first_arrays[array->unit_plus_one];
        maker->first_arrays[array->unit_plus_one] = (uint32_t)i + 1;
    }
    return done || diag_out_of_memory(maker->diag);
}

// The unit's first array, or the one after `array`. NULL after the last.
static SourceArray *next_array(const Maker *maker, size_t unit_plus_one, const SourceArray *array) {
    uint32_t next = array ? array->next_plus_one : maker->first_arrays[unit_plus_one];
    return next ? &maker->arrays.items[next - 1] : NULL;
}

static void keep_span(Compiler *compiler, const CellSpan *span) {
    for (size_t i = 0; span->wires && i < span->count; i++) {
        compiler_keep(compiler, span->wires[i]);
    }
    for (size_t i = 0; span->cells && i < span->count; i++) {
        if (span->cells[i].wire_plus_one) {
            compiler_keep(compiler, span->cells[i].wire_plus_one - 1);
        }
    }
}

static CellRun cell_at(Compiler *compiler, const CellSpan *span, size_t index) {
    if (span->wires) {
        return compiler_wire_cell(compiler, span->wires[index], 0);
    }
    if (span->cells && span->cells[index].wire_plus_one) {
        WireCell cell = span->cells[index];
        return compiler_wire_cell(compiler, cell.wire_plus_one - 1, cell.shift);
    }
    return compiler_constant_cell(compiler, span->constants ? span->constants[index] : NUM_ZERO);
}

static void list_array_cells(Maker *maker, Compiler *compiler, size_t unit_plus_one,
                             CellList *cells) {
    for (SourceArray *array = NULL; (array = next_array(maker, unit_plus_one, array));) {
        for (size_t i = 0; i < array->length; i++) {
            COMPILER_PUSH(maker, cells, cell_at(compiler, &array->whole, i));
        }
    }
}

static void add_arrays(Maker *maker, size_t unit_plus_one, const CellList *cells) {
    CompiledPlan *compiled = maker->compiled;
    RunWriter writer = {.runs = &compiled->runs, .longest = LONGEST_ARRAY_RUN, .diag = maker->diag};
    size_t next = 0;
    for (SourceArray *array = NULL; (array = next_array(maker, unit_plus_one, array));) {
        size_t first_run = compiled->runs.count;
        for (size_t i = 0; i < array->length && next < cells->count; i++) {
            runs_add(&writer, cells->items[next++]);
        }
        runs_end(&writer);
        array->number = (uint32_t)compiled->contents.arrays.count;
        COMPILER_PUSH(maker, &compiled->contents.arrays,
                      (CellArray){.unit_plus_one = array->unit_plus_one,
                                  .run_count = (uint32_t)(compiled->runs.count - first_run)});
    }
}

static void mark_bits(uint32_t *places, uint32_t word, uint32_t bits) {
    for (uint32_t i = 0; i < words_for(bits); i++) {
        places[word + i] = 1;
    }
}

// Selects the words that are marked, and replaces each mark with the word's place among those.
static void select_marked(Maker *maker, Selection *selection, uint32_t *places, uint64_t count) {
    for (uint64_t word = 0; word < count;) {
        WordRange range = {0};
        for (; word < count && !places[word]; word++) {
            range.skipped++;
        }
        for (; word < count && places[word]; word++, range.taken++) {
            places[word] = (uint32_t)selection->size++;
        }
        if (range.taken) {
            COMPILER_PUSH(maker, &selection->ranges, range);
        }
    }
}

// Moves the cells from the frame to the block.
static void select_kept(Maker *maker, const Compiler *compiler, CellList *cells, uint32_t *places,
                        Selection *kept) {
    for (size_t i = 0; i < cells->count; i++) {
        CellRun cell = cells->items[i];
        if (cell.kind != CELLS_NUMBERS) {
            mark_bits(places, cell.word,
                      cell.kind >= CELLS_PLAIN ? compiler->field->bits : cell.shift + cell.detail);
        }
    }
    select_marked(maker, kept, places, compiler->top);
    for (size_t i = 0; i < cells->count; i++) {
        CellRun *cell = &cells->items[i];
        cell->word = cell->kind == CELLS_NUMBERS ? cell->word : places[cell->word];
    }
}

static void select_outputs(Maker *maker, const Compiler *compiler, CompiledUnit *callee,
                           uint32_t *places, Selection *outputs) {
    const Steps *steps = compiler->steps;
    for (size_t i = 0; i < steps->outputs.count; i++) {
        Slice slice = compiler->bindings[steps->outputs.items[i].wire].slice;
        mark_bits(places, slice.word, slice.width ? (uint32_t)slice.shift + slice.width : 0);
    }
    select_marked(maker, outputs, places, compiler->top);
    for (size_t i = 0; i < steps->outputs.count; i++) {
        Binding output = compiler->bindings[steps->outputs.items[i].wire];
        output.slice.word = output.slice.width ? places[output.slice.word] : 0;
        COMPILER_PUSH(maker, &callee->outputs, output);
    }
    callee->output_size = outputs->size;
}

static void store_unit(Maker *maker, Compiler *compiler, size_t number) {
    CompiledPlan *compiled = maker->compiled;
    const UnitCircuit *circuit = &maker->source->units->items[number];
    UnitCode *unit = &compiled->contents.units.items[number];
    CellList cells = {0};
    list_array_cells(maker, compiler, number + 1, &cells);
    uint32_t *places = calloc(2 * compiler->top, sizeof *places);
    size_t start = compiled->unit_code.count;
    if (!places || !VEC_RESIZE(&compiled->unit_code, start + compiler->code.count)) {
        diag_out_of_memory(maker->diag);
    } else if (diag_ok(maker->diag)) {
        memcpy(compiled->unit_code.items + start, compiler->code.items,
               compiler->code.count * sizeof(uint64_t));
        unit->code = (Code){.count = compiler->code.count,
                            .input_count = circuit->steps.ports.count,
                            .message_count = (size_t)circuit->failure_count + 1};
        unit->instance_count = circuit->instance_count;
        select_kept(maker, compiler, &cells, places, &unit->kept);
        select_outputs(maker, compiler, &maker->callees[number], places + compiler->top,
                       &unit->outputs);
        add_arrays(maker, number + 1, &cells);
    }
    free(places);
    VEC_FREE(&cells);
}

// Its place in a call's table.
static uint32_t unit_message_of(void *circuit, uint32_t failure) {
    return failure == FAILURE_INTERNAL ? ((const UnitCircuit *)circuit)->failure_count : failure;
}

static bool compile_unit(Maker *maker, size_t number) {
    UnitCircuit *circuit = &maker->source->units->items[number];
    const Steps *steps = &circuit->steps;
    uint32_t *widths = calloc(steps->ports.count + 1, sizeof *widths);
    if (!widths) {
        return diag_out_of_memory(maker->diag);
    }
    for (size_t i = 0; i < steps->ports.count; i++) {
        widths[i] = steps->ports.items[i].bits;
    }
    Compiler compiler = {.steps = steps,
                         .field = maker->source->field,
                         .numbers = maker->source->numbers,
                         .input_widths = widths,
                         .message_of = unit_message_of,
                         .message_context = circuit};
    if (compiler_begin(&compiler)) {
        for (size_t i = 0; i < steps->outputs.count; i++) {
            compiler_keep(&compiler, steps->outputs.items[i].wire);
        }
        for (SourceArray *array = NULL; (array = next_array(maker, number + 1, array));) {
            keep_span(&compiler, &array->whole);
        }
        if (compiler_run(&compiler)) {
            store_unit(maker, &compiler, number);
        }
    }
    compiler_free(&compiler);
    free(widths);
    return diag_ok(maker->diag);
}

// Neighbours that are no walks are joined.
static void add_span(Maker *maker, StoredSpan span) {
    StoredSpanList *spans = &maker->compiled->contents.spans;
    if (span.kind != SPAN_WALK && spans->count && VEC_LAST(spans).kind == span.kind) {
        VEC_LAST(spans).count += span.count;
    } else {
        COMPILER_PUSH(maker, spans, span);
    }
}

static void add_spans(Maker *maker, Compiler *compiler) {
    RunWriter writer = {
        .runs = &maker->compiled->runs, .longest = LONGEST_RUN, .diag = maker->diag};
    for (size_t i = 0; i < maker->spans.count && diag_ok(maker->diag); i++) {
        const CellSpan *span = &maker->spans.items[i];
        StoredSpan stored = {.kind = items_of(span) ? SPAN_RUNS : SPAN_ZEROS, .count = span->count};
        if (is_walk(span)) {
            stored.kind = SPAN_WALK;
            stored.array = array_of(maker, span)->number;
            stored.walk = span->walk;
        }
        for (size_t k = 0; stored.kind == SPAN_RUNS && k < span->count; k++) {
            runs_add(&writer, cell_at(compiler, span, k));
        }
        add_span(maker, stored);
    }
    runs_end(&writer);
}

static void store_top(Maker *maker, Compiler *compiler) {
    CompiledPlan *compiled = maker->compiled;
    CellList cells = {0};
    list_array_cells(maker, compiler, 0, &cells);
    add_arrays(maker, 0, &cells);
    VEC_FREE(&cells);
    add_spans(maker, compiler);
    compiled->top_code = compiler->code;
    compiler->code = (WordList){0};
    // The blocks count towards the limit on memory.
    for (size_t i = 0; i < compiled->contents.units.count; i++) {
        const UnitCode *unit = &compiled->contents.units.items[i];
        emit_end(compiler, unit->instance_count * unit->kept.size + (uint64_t)2 * SPARE_WORDS);
    }
}

static bool compile_top(Maker *maker, Messages *messages) {
    const PlanSource *source = maker->source;
    uint32_t *widths = calloc(source->execution->inputs.count + 1, sizeof *widths);
    if (!widths) {
        return diag_out_of_memory(maker->diag);
    }
    for (size_t i = 0; i < source->execution->inputs.count; i++) {
        widths[i] = source->execution->inputs.items[i].bits;
    }
    Compiler compiler = {.steps = source->steps,
                         .field = source->field,
                         .numbers = source->numbers,
                         .input_widths = widths,
                         .message_of = messages_find,
                         .message_context = messages,
                         .callees = maker->callees,
                         .first_message_of = messages_find_table};
    if (compiler_begin(&compiler)) {
        for (size_t i = 0; i < maker->spans.count; i++) {
            if (!is_walk(&maker->spans.items[i])) {
                keep_span(&compiler, &maker->spans.items[i]);
            }
        }
        if (compiler_run(&compiler)) {
            store_top(maker, &compiler);
        }
    }
    compiler_free(&compiler);
    free(widths);
    return diag_ok(maker->diag);
}

bool plan_compile(CompiledPlan *compiled, Messages *messages) {
    const PlanSource *source = compiled->source;
    size_t unit_count = source->units->count;
    Maker maker = {.compiled = compiled,
                   .source = source,
                   .diag = source->numbers->diag,
                   .first_arrays = calloc(unit_count + 1, sizeof(uint32_t)),
                   .callees = calloc(unit_count + 1, sizeof(CompiledUnit))};
    bool done =
        maker.first_arrays && maker.callees && VEC_RESIZE(&compiled->contents.units, unit_count);
    done = done ? gather_spans(&maker) : diag_out_of_memory(maker.diag);
    for (size_t i = 0; done && i < unit_count; i++) {
        done = compile_unit(&maker, i);
    }
    done = done && compile_top(&maker, messages);
    for (size_t i = 0; maker.callees && i < unit_count; i++) {
        VEC_FREE(&maker.callees[i].outputs);
        VEC_FREE(&maker.callees[i].calls);
        VEC_FREE(&maker.callees[i].wires);
    }
    free(maker.callees);
    free(maker.first_arrays);
    INTERN_FREE(&maker.arrays);
    VEC_FREE(&maker.spans);
    return done;
}

void compiled_plan_free(CompiledPlan *compiled) {
    PlanContents *contents = &compiled->contents;
    for (size_t i = 0; i < contents->units.count; i++) {
        VEC_FREE(&contents->units.items[i].outputs.ranges);
        VEC_FREE(&contents->units.items[i].kept.ranges);
    }
    VEC_FREE(&contents->units);
    VEC_FREE(&contents->arrays);
    VEC_FREE(&contents->spans);
    VEC_FREE(&compiled->unit_code);
    VEC_FREE(&compiled->top_code);
    VEC_FREE(&compiled->runs);
}
