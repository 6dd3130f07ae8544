// Writing what comes of assigning a plan.
#include "api/plan_handles.h"
#include "plan/assignment_files.h"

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
