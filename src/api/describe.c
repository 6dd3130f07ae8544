// The results and the notes of a run, as text.
#include <stdio.h>

#include "api/handles.h"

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

bool run_add_note(assigner_run *run, assigner_severity severity, Place place, const char *format,
                  ...) {
    char text[ASSIGNER_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    Diag *note = ARENA_NEW(&run->arena, Diag, 1);
    if (!note) {
        return diag_out_of_memory(&run->diag);
    }
    diag_add(note, (assigner_diagnostic){severity, {place.file, place.line, place.column}, text});
    return VEC_PUSH(&run->notes, (RunNote){diag_get(note, 0), note->message}) ||
           diag_out_of_memory(&run->diag);
}

static void describe_pins(assigner_run *run, Text *text) {
    for (size_t i = 0; i < run->circuit.execution.pins.count; i++) {
        Pin pin = run->circuit.execution.pins.items[i];
        describe_parameter(text, run->entry, pin.parameter);
        run_add_note(
            run, ASSIGNER_SEVERITY_NOTE, pin.place,
            "%s depends on the public input '%s', which is pinned: the circuit serves only "
            "this value, unless you give --max-iterations",
            pin.reason, keep_text(run, text));
    }
}

bool run_describe(assigner_run *run) {
    Text text = {0};
    describe_pins(run, &text);
    if (run->options.keep_profile && describe_profile(run, &text)) {
        const char *summary = keep_text(run, &text);
        if (!VEC_PUSH(&run->notes, (RunNote){{.text = summary}, summary})) {
            diag_out_of_memory(&run->diag);
        }
    }
    text_free(&text);
    return diag_ok(&run->diag);
}

size_t assigner_run_result_count(const assigner_run *run) {
    return run->assignment.results.count;
}

const char *assigner_run_result(const assigner_run *run, size_t index, assigner_base base) {
    return result_text(&run->assignment.results, index, base);
}

assigner_status assigner_run_result_json(assigner_run *run, assigner_base base,
                                         assigner_printer printer, assigner_error *error) {
    if (run_require_values(run, NULL)) {
        results_print_json(&run->assignment.results, run->entry, base, printer, &run->diag);
    }
    return run_take_error(run, error);
}

size_t assigner_run_note_count(const assigner_run *run) {
    return run->notes.count;
}

const char *assigner_run_note(const assigner_run *run, size_t index) {
    return index < run->notes.count ? run->notes.items[index].message : NULL;
}

assigner_diagnostic assigner_run_diagnostic(const assigner_run *run, size_t index) {
    return index < run->notes.count ? run->notes.items[index].diagnostic : (assigner_diagnostic){0};
}
