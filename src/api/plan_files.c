// Writing what comes of assigning a plan.
#include "api/parts.h"
#include "api/plan_handles.h"
#include "plan/run/assignment_files.h"

static bool is_among(const char *path, const char *const *others, size_t count) {
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found = found || (others[i] && file_same(path, others[i]));
    }
    return found;
}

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
    const char *path = paths[index];
    bool is_input = is_among(path, assignment->sources, COUNT_OF(assignment->sources));
    if (is_input || is_among(path, paths, index)) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = path},
                         "this output would replace %s; give it another name",
                         is_input ? "an input" : "another output");
    }
    AssignedFile file;
    assigned_file_init(&file, assignment->state.plan, &assignment->state, index);
    bool done = output_open(output, path, OUTPUT_PRIVATE, diag) &&
                image_write(output, &file.image, assignment->threads, diag);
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
