// Assigning a plan, and writing what comes of it.
#include "api/plan_handles.h"
#include "plan/assignment_files.h"

struct assigner_assignment {
    Assignment state;
    unsigned threads;
    const char *sources[3]; // the files that no output may replace, or NULL
};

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

static bool is_among(const char *path, const char *const *others, size_t count) {
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found = found || (others[i] && file_same(path, others[i]));
    }
    return found;
}

static bool write_file(const assigner_assignment *assignment, const char *const *paths,
                       size_t index, Output *output, Diag *diag) {
    const char *path = paths[index];
    bool is_input = is_among(path, assignment->sources, COUNT_OF(assignment->sources));
    if (is_input || is_among(path, paths, index)) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = path},
                         "this output would replace %s; give it another name",
                         is_input ? "an input" : "another output");
    }
    AssignedFile file;
    assigned_file_init(&file, assignment->state.plan, &assignment->state, index);
    return output_open(output, path, OUTPUT_PRIVATE, diag) &&
           image_write(output, &file.image, assignment->threads, diag);
}

assigner_status assigner_assignment_write(assigner_assignment *assignment, const char *const *paths,
                                          assigner_error *error) {
    size_t count = assignment->state.plan->description.files.count;
    Output *outputs = calloc(count, sizeof *outputs);
    *error = (assigner_error){0};
    bool done = outputs || diag_out_of_memory(error);
    for (size_t i = 0; done && i < count; i++) {
        done = !paths[i] || write_file(assignment, paths, i, &outputs[i], error);
    }
    done = done && output_commit(outputs, count, error);
    for (size_t i = 0; outputs && i < count; i++) {
        output_close(&outputs[i]);
    }
    free(outputs);
    return done ? ASSIGNER_OK : error->status;
}

assigner_status assigner_assignment_copy(assigner_assignment *assignment, size_t file, void *bytes,
                                         assigner_error *error) {
    size_t count = assignment->state.plan->description.files.count;
    *error = (assigner_error){0};
    if (file >= count) {
        diag_report(error, ASSIGNER_BAD_INPUT, NOWHERE, "there is no file %zu: the plan has %zu",
                    file, count);
        return error->status;
    }
    AssignedFile assigned;
    assigned_file_init(&assigned, assignment->state.plan, &assignment->state, file);
    image_read(&assigned.image, 0, image_size(&assigned.image), bytes);
    return ASSIGNER_OK;
}
