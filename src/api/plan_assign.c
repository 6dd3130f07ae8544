// Assigning a plan.
#include "api/plan_handles.h"
#include "plan/assignment_files.h"

static bool open_json(assigner_assignment *assignment, size_t index, assigner_json json,
                      InputFile *file, Text *contents) {
    Diag *diag = &assignment->state.diag;
    *file = (InputFile){json.text && !json.name ? "inputs" : json.name, json.text, json.size};
    if (json.text || !json.name) {
        return true;
    }
    if (!file_read(contents, json.name, INPUT_MAX_FILE_BYTES, diag)) {
        return false;
    }
    *file = (InputFile){json.name, text_string(contents), contents->count};
    assignment->sources[index] = arena_text(&assignment->state.arena, json.name, strlen(json.name));
    return assignment->sources[index] || diag_out_of_memory(diag);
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
    self->threads = chosen.threads;
    self->sources[2] = plan->words ? NULL : plan->stored.name;
    InputFile files[2];
    Text contents[2] = {0};
    if (!open_json(self, 0, chosen.public_inputs, &files[0], &contents[0]) ||
        !open_json(self, 1, chosen.private_inputs, &files[1], &contents[1]) ||
        !assignment_run(&self->state, files[0], files[1], chosen.printer)) {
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
