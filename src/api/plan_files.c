// Writing what comes of assigning a plan.
#include "api/handles.h"

// What assigner_prover_path would have made this name from, if anything.
static bool find_family(Text *family, const char *path, size_t prover, size_t count) {
    char number[sizeof "18446744073709551615"] = "";
    if (count > 1) {
        (void)snprintf(number, sizeof number, "%zu", prover);
    }
    size_t length = strlen(path);
    size_t digits = strlen(number);
    if (length > digits && strcmp(path + length - digits, number) == 0) {
        text_append(family, path, length - digits);
    }
    return !family->failed;
}

static bool write_file(const assigner_assignment *assignment, const char *const *paths,
                       size_t index, Output *output, Diag *diag) {
    AssignedFile file;
    assigned_file_init(&file, assignment->state.plan, &assignment->state, index);
    bool done =
        output_open_among(output, paths, index, &assignment->sources, OUTPUT_PRIVATE, diag) &&
        image_write(output, &file.image, assignment->state.threads, diag);
    output_flush(output); // the next may go to the same stream
    return done;
}

assigner_status assigner_assignment_write(assigner_assignment *assignment, const char *const *paths,
                                          assigner_error *error) {
    const Description *description = &assignment->state.plan->description;
    size_t count = description->files.count;
    Output *outputs = calloc(count, sizeof *outputs);
    Text *families = calloc(count, sizeof *families);
    *error = (assigner_error){0};
    bool done = (outputs && families) || diag_out_of_memory(error);
    for (size_t i = 0; done && i < count; i++) {
        if (paths[i]) {
            done = write_file(assignment, paths, i, &outputs[i], error) &&
                   (description->is_r1cs || find_family(&families[i], paths[i], i, count) ||
                    diag_out_of_memory(error));
            outputs[i].family = families[i].items;
        }
    }
    done = done && parts_commit(outputs, count, count, error);
    for (size_t i = 0; outputs && families && i < count; i++) {
        output_close(&outputs[i]);
        text_free(&families[i]);
    }
    free(outputs);
    free(families);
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
