// Assigning a plan.
#include "api/handles.h"

static bool open_source(assigner_assignment *assignment, assigner_json json, InputFile *file,
                        Text *contents) {
    sources_add(&assignment->sources, json.text ? NULL : json.name);
    return open_json(file, contents, json, &assignment->state.diag);
}

static bool open_inputs(assigner_assignment *assignment, const assigner_assignment_options *options,
                        AssignmentInputs *files, Text contents[2]) {
    if (!json_is_given(options->inputs)) {
        return open_source(assignment, options->public_inputs, &files->public_file, &contents[0]) &&
               open_source(assignment, options->private_inputs, &files->private_file, &contents[1]);
    }
    return json_is_given(options->public_inputs) || json_is_given(options->private_inputs)
               ? inputs_refuse_both_forms(&assignment->state.diag)
               : open_source(assignment, options->inputs, &files->single_file, &contents[0]);
}

assigner_status assigner_plan_assign(assigner_assignment **assignment, const assigner_plan *plan,
                                     const assigner_assignment_options *options,
                                     assigner_error *error) {
    const assigner_assignment_options chosen =
        options ? *options : (assigner_assignment_options){0};
    assigner_assignment *self = *assignment = calloc(1, sizeof *self);
    *error = (assigner_error){0};
    if (!self) {
        diag_out_of_memory(error);
        return error->status;
    }
    self->state.plan = &plan->stored;
    self->state.threads = chosen.threads;
    sources_add(&self->sources, plan->is_from_file ? plan->stored.name : NULL);
    AssignmentInputs files = {0};
    Text contents[2] = {0};
    if (!open_inputs(self, &chosen, &files, contents) ||
        !assignment_run(&self->state, files, chosen.printer)) {
        *error = self->state.diag;
        assigner_assignment_free(self);
        *assignment = NULL;
    }
    text_free(&contents[0]);
    text_free(&contents[1]);
    return error->status;
}

void assigner_assignment_free(assigner_assignment *assignment) {
    if (assignment) {
        assignment_free(&assignment->state);
        text_free(&assignment->sources);
    }
    free(assignment);
}

size_t assigner_assignment_result_count(const assigner_assignment *assignment) {
    return assignment->state.results.count;
}

const char *assigner_assignment_result(const assigner_assignment *assignment, size_t index,
                                       assigner_base base) {
    return result_text(&assignment->state.results, index, base);
}

assigner_status assigner_assignment_result_json(const assigner_assignment *assignment,
                                                assigner_base base, assigner_printer printer,
                                                assigner_error *error) {
    *error = (assigner_error){0};
    results_print_json(&assignment->state.results, &assignment->state.plan->description.entry, base,
                       printer, error);
    return error->status;
}

assigner_status assigner_plan_privacy(const assigner_plan *plan, assigner_printer printer,
                                      assigner_error *error) {
    *error = (assigner_error){0};
    inputs_print_privacy(&plan->stored.description.entry, printer, error);
    return error->status;
}
