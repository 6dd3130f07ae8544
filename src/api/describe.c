// The results and the notes of a run, as text.
#include <string.h>

#include "api/handles.h"

// Enough digits to read the same value back.
static void describe_float(Text *text, const IrType *type, uint64_t pattern) {
    double wide = 0;
    float narrow = 0;
    uint32_t low = (uint32_t)pattern;
    memcpy(&wide, &pattern, sizeof wide);
    memcpy(&narrow, &low, sizeof narrow);
    text_printf(text, "%.*g", type->bits == 64 ? 17 : 9, type->bits == 64 ? wide : narrow);
}

void describe_leaf(Text *text, NumPool *numbers, const IrType *type, Num value, bool is_signed,
                   assigner_base base) {
    if (type->kind == IR_TYPE_FLOAT && base == ASSIGNER_DECIMAL &&
        (type->bits == 32 || type->bits == 64)) {
        describe_float(text, type, num_low_u64(value));
        return;
    }
    NumView view;
    int radix = base == ASSIGNER_HEX ? 16 : 10;
    bool is_negatable = is_signed && type->kind == IR_TYPE_INTEGER;
    mpz_srcptr number =
        num_view(&view, is_negatable ? num_signed(numbers, value, type->bits) : value);
    char *digits = malloc(mpz_sizeinbase(number, radix) + 2);
    text->failed = text->failed || !digits;
    if (digits) {
        text_printf(text, "%s", mpz_get_str(digits, radix, number));
    }
    free(digits);
}

void describe_parameter(Text *text, const IrFunction *function, uint32_t parameter) {
    const char *name = function->parameters[parameter].name;
    if (name) {
        text_printf(text, "%s", name);
    } else {
        text_printf(text, "%%%u", parameter);
    }
}

static const char *keep_text(assigner_run *run, Text *text) {
    const char *kept = text->failed ? NULL : arena_text(&run->arena, text->items, text->count);
    text->count = 0;
    if (!kept) {
        diag_out_of_memory(&run->diag);
    }
    return kept;
}

static void describe_results(assigner_run *run, Text *text) {
    NumPool *numbers = &run->numbers;
    const Wire *wire = run->result_wires.items;
    for (size_t i = 0; i < run->execution.results.count && diag_ok(&run->diag); i++) {
        ResultLeaf leaf = run->execution.results.items[i];
        Num value = NUM_ZERO;
        for (uint32_t part = 0; part < leaf.parts; part++) {
            Limb element[FIELD_MAX_LIMBS];
            values_get(&run->values, *wire++, element);
            Num number = element_to_num(run->field, numbers, element);
            value = num_add(numbers, value, num_shift_left(numbers, number, part * leaf.part_bits));
        }
        ResultText result;
        describe_leaf(text, numbers, leaf.type, value, leaf.is_signed, ASSIGNER_DECIMAL);
        result.decimal = keep_text(run, text);
        describe_leaf(text, numbers, leaf.type, value, leaf.is_signed, ASSIGNER_HEX);
        result.hex = keep_text(run, text);
        (void)(VEC_PUSH(&run->results, result) || diag_out_of_memory(&run->diag));
    }
}

static void add_note(assigner_run *run, Text *text) {
    const char *note = keep_text(run, text);
    (void)(VEC_PUSH(&run->notes, note) || diag_out_of_memory(&run->diag));
}

static void describe_pins(assigner_run *run, Text *text) {
    for (size_t i = 0; i < run->execution.pins.count; i++) {
        Pin pin = run->execution.pins.items[i];
        Diag note = {0};
        describe_parameter(text, run->execution.job.entry, pin.parameter);
        diag_note(&note, pin.place,
                  "%s depends on the public input '%s', which is pinned: the circuit serves only "
                  "this value, unless you give --max-iterations",
                  pin.reason, keep_text(run, text));
        text_printf(text, "%s", note.message);
        add_note(run, text);
    }
}

bool run_describe(assigner_run *run) {
    Text text = {0};
    if (!run->options.circuit_only) {
        describe_results(run, &text);
    }
    describe_pins(run, &text);
    if (run->options.keep_profile && describe_profile(run, &text)) {
        add_note(run, &text);
    }
    text_free(&text);
    return diag_ok(&run->diag);
}

size_t assigner_run_result_count(const assigner_run *run) {
    return run->results.count;
}

const char *assigner_run_result(const assigner_run *run, size_t index, assigner_base base) {
    if (index >= run->results.count) {
        return NULL;
    }
    return base == ASSIGNER_HEX ? run->results.items[index].hex : run->results.items[index].decimal;
}

size_t assigner_run_note_count(const assigner_run *run) {
    return run->notes.count;
}

const char *assigner_run_note(const assigner_run *run, size_t index) {
    return index < run->notes.count ? run->notes.items[index] : NULL;
}
