// A run's inputs, and what a circuit needs of those that were left out.
#include <string.h>

#include "api/handles.h"

bool open_json(InputFile *file, Text *contents, assigner_json json, Diag *diag) {
    *file = (InputFile){json.text && !json.name ? "inputs" : json.name, json.text, json.size};
    if (json.text || !json.name) {
        return true;
    }
    bool done = file_read(contents, json.name, INPUT_MAX_FILE_BYTES, diag);
    *file = (InputFile){json.name, text_string(contents), contents->count};
    return done;
}

static bool open_inputs(InputFile *file, Text *contents, const char *path, const char *text,
                        Diag *diag) {
    return open_json(file, contents, (assigner_json){path, text, text ? strlen(text) : 0}, diag);
}

static bool is_given(const assigner_options *options, bool is_private) {
    return is_private ? options->private_inputs || options->private_text
                      : options->public_inputs || options->public_text;
}

// To the rest of the run, the single file is both the public and the private one.
static bool take_single_file(assigner_run *run) {
    assigner_options *options = &run->options;
    if (is_given(options, false) || is_given(options, true)) {
        return inputs_refuse_both_forms(&run->diag);
    }
    options->public_text = options->private_text = options->inputs_text;
    if (options->inputs) {
        options->inputs = arena_text(&run->arena, options->inputs, strlen(options->inputs));
        options->public_inputs = options->private_inputs = options->inputs;
        return options->inputs || diag_out_of_memory(&run->diag);
    }
    return true;
}

static bool needs_values(const assigner_run *run) {
    return !run->options.circuit_only || run_fits_own_inputs(run);
}

static bool read_single_file(assigner_run *run, bool wants_private) {
    const assigner_options *options = &run->options;
    InputNeeds needs = needs_values(run) ? NEEDS_ALL : NEEDS_PRIVATE_LENGTHS;
    InputFile file = {0};
    Text contents = {0};
    bool done = take_single_file(run) &&
                open_inputs(&file, &contents, options->inputs, options->inputs_text, &run->diag) &&
                inputs_read_single(&run->inputs, run->program->module, run->entry, file,
                                   wants_private ? needs : NEEDS_PUBLIC, &run->diag);
    text_free(&contents);
    return done;
}

static bool read_files(assigner_run *run, bool wants_private) {
    const assigner_options *options = &run->options;
    if (options->inputs || options->inputs_text) {
        return read_single_file(run, wants_private);
    }
    Text contents[2] = {0};
    InputChoice public_choice = {.is_optional = !needs_values(run) && wants_private &&
                                                !run->needs_public_inputs};
    InputChoice private_choice = {.is_optional = !needs_values(run) || !wants_private};
    bool done =
        open_inputs(&public_choice.file, &contents[0], options->public_inputs, options->public_text,
                    &run->diag) &&
        (!wants_private || open_inputs(&private_choice.file, &contents[1], options->private_inputs,
                                       options->private_text, &run->diag)) &&
        inputs_read_given(&run->inputs, run->program->module, run->entry, public_choice,
                          private_choice, &run->diag);
    text_free(&contents[0]);
    text_free(&contents[1]);
    return done;
}

static bool has_lengths(assigner_run *run) {
    const IrFunction *entry = run->entry;
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        const IrParameter *parameter = &entry->parameters[i];
        if (inputs_give_length(parameter) && !is_given(&run->options, parameter->is_private)) {
            Text name = {0};
            describe_parameter(&name, entry, i);
            diag_report_code(
                &run->diag, ASSIGNER_CODE_MISSING_LENGTHS, entry->place,
                "the circuit depends on the length of '%s'; give %s a file with inputs of "
                "the right lengths%s",
                text_string(&name), parameter->is_private ? "-p" : "-i",
                parameter->is_private ? ", and any values" : "");
            text_free(&name);
            return false;
        }
    }
    return true;
}

bool run_read_inputs(assigner_run *run) {
    if (run->stated.lengths) {
        return read_files(run, false) && lengths_impose(&run->inputs, run->program->module,
                                                        run->entry, &run->stated, &run->diag);
    }
    bool done = read_files(run, true) && has_lengths(run);
    if (!done && run->diag.code == ASSIGNER_CODE_MISSING_INPUTS && run_fits_own_inputs(run)) {
        diag_note(&run->diag, NOWHERE,
                  "--budget fit runs the program on its inputs; without them, give the budget that "
                  "it has printed");
    }
    return done;
}

bool run_read_public_inputs(assigner_run *run) {
    return read_files(run, false);
}

// The zeros that stand in for absent inputs must not become part of a circuit.
bool run_has_pinned_inputs(assigner_run *run) {
    if (!run->circuit.execution.pins.count || is_given(&run->options, false)) {
        return true;
    }
    Pin pin = run->circuit.execution.pins.items[0];
    Text name = {0};
    describe_parameter(&name, run->entry, pin.parameter);
    run->diag = (Diag){0};
    diag_report(&run->diag, ASSIGNER_BAD_INPUT, pin.place,
                "%s depends on the public input '%s'; give its value with -i, or give "
                "--max-iterations",
                pin.reason, text_string(&name));
    text_free(&name);
    return false;
}
