// Inputs for a plan: they must have the lengths and the pinned values that it was made for.
#include <inttypes.h>

#include "inputs/reader.h"
#include "plan/run/assignment.h"

typedef struct {
    Assignment *assignment;
    Inputs inputs;
    InputFile files[2]; // public, private
    Text name;
} Given;

// Names the parameter, and returns its file.
static Place blame(Given *given, uint32_t parameter) {
    const IrFunction *entry = &given->assignment->plan->description.entry;
    name_parameter(&given->name, entry, parameter);
    return (Place){.file = given->files[entry->parameters[parameter].is_private].name};
}

static bool has_lengths(Given *given) {
    const Plan *plan = given->assignment->plan;
    const Description *description = &plan->description;
    Diag *diag = &given->assignment->diag;
    for (uint32_t i = 0; i < description->entry.parameter_count; i++) {
        uint64_t count = given->inputs.arguments.items[i].count;
        if (count != description->counts[i]) {
            Place place = blame(given, i);
            return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, place,
                             "%s has length %" PRIu64 ", but the plan's circuit is for length "
                             "%" PRIu64 "; another length needs another plan",
                             text_string(&given->name), count, description->counts[i]);
        }
    }
    return given->inputs.leaves.count == description->leaf_count ||
           DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = plan->name},
                     "the plan is damaged: its inputs do not suit its parameters");
}

static bool has_closing_zeros(Given *given) {
    const Description *description = &given->assignment->plan->description;
    for (uint32_t i = 0; description->is_string && i < description->entry.parameter_count; i++) {
        InputArgument argument = given->inputs.arguments.items[i];
        if (description->is_string[i] &&
            mpz_sgn(given->inputs.leaves.items[argument.first_leaf + argument.count - 1].value)) {
            Place place = blame(given, i);
            return DIAG_FAIL(&given->assignment->diag, ASSIGNER_BAD_INPUT, place,
                             "%s is a string in the plan's circuit, so its last byte must be zero; "
                             "for other bytes, save a plan from hex or from an array",
                             text_string(&given->name));
        }
    }
    return true;
}

static bool has_pinned_values(Given *given) {
    const Description *description = &given->assignment->plan->description;
    for (size_t i = 0; i < description->pinned.count; i++) {
        NumView view;
        const PinnedLeaf *pinned = &description->pinned.items[i];
        const InputLeaf *leaf = &given->inputs.leaves.items[pinned->leaf];
        if (mpz_cmp(leaf->value, num_view(&view, pinned->value)) != 0) {
            Place place = blame(given, leaf->parameter);
            return DIAG_FAIL(&given->assignment->diag, ASSIGNER_BAD_INPUT, place,
                             "%s is pinned, and the plan's circuit is for another value; save a "
                             "plan for this one, or one with --max-iterations",
                             text_string(&given->name));
        }
    }
    return true;
}

static bool suits_plan(Given *given) {
    return has_lengths(given) && has_closing_zeros(given) && has_pinned_values(given);
}

bool assignment_accepts(Assignment *assignment, const Inputs *inputs) {
    Given given = {.assignment = assignment, .inputs = *inputs};
    bool suits = suits_plan(&given);
    text_free(&given.name);
    return suits;
}

bool inputs_cut(NumList *values, const Inputs *inputs, const InputPart *parts, size_t count,
                NumPool *numbers) {
    if (!VEC_RESIZE(values, count)) {
        return diag_out_of_memory(numbers->diag);
    }
    for (size_t i = 0; i < count; i++) {
        Num whole = num_from_mpz(numbers, inputs->leaves.items[parts[i].leaf].value);
        values->items[i] = num_bits(numbers, whole, parts[i].offset, parts[i].bits);
    }
    return diag_ok(numbers->diag);
}

bool assignment_take_inputs(Assignment *assignment, const Inputs *inputs) {
    const Description *description = &assignment->plan->description;
    return inputs_cut(&assignment->inputs, inputs, description->parts.items,
                      description->parts.count, &assignment->numbers);
}

bool assignment_read_inputs(Assignment *assignment, AssignmentInputs files) {
    const Description *description = &assignment->plan->description;
    const IrModule module = {
        .byte_type = description->byte_type, .function_count = 1, .functions = &description->entry};
    const IrFunction *entry = &description->entry;
    Given given = {.assignment = assignment, .files = {files.public_file, files.private_file}};
    bool done = false;
    if (files.single_file.bytes) {
        given.files[0] = given.files[1] = files.single_file;
        done = inputs_read_single(&given.inputs, &module, entry, files.single_file, NEEDS_ALL,
                                  &assignment->diag);
    } else {
        done = inputs_read(&given.inputs, &module, entry, files.public_file, files.private_file,
                           &assignment->diag);
    }
    done = done && suits_plan(&given) && assignment_take_inputs(assignment, &given.inputs);
    inputs_free(&given.inputs);
    text_free(&given.name);
    return done;
}
