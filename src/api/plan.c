// Loading and saving plans.
#include "api/handles.h"
#include "plan/format/file_format.h"
#include "plan/run/assignment_files.h"
#include "support/file_view.h"
#include "support/pages.h"

assigner_status plan_adopt(assigner_plan **plan, const char *name, uint64_t *words, size_t size,
                           assigner_error *error) {
    *error = (assigner_error){0};
    *plan = words ? calloc(1, sizeof **plan) : NULL;
    if (!*plan) {
        free(words);
        diag_out_of_memory(error);
        return error->status;
    }
    (*plan)->words = words;
    if (!stored_open(&(*plan)->stored, name, words, size, error)) {
        assigner_plan_free(*plan);
        *plan = NULL;
    }
    return error->status;
}

assigner_status assigner_plan_load_bytes(assigner_plan **plan, const char *name, const void *bytes,
                                         size_t size, assigner_error *error) {
    uint64_t *words = pages_allocate(size);
    if (words && size) {
        memcpy(words, bytes, size);
    }
    return plan_adopt(plan, name ? name : "plan", words, size, error);
}

// A copy, since a mapping would follow whatever is written over the file. Of a file that is no
// plan, such as a table of gigabytes, the header is enough to say so.
static uint64_t *copy_file(const char *path, size_t *size, Diag *diag) {
    FileView view;
    PlanHeader header = {0};
    uint64_t *words = NULL;
    if (file_view_open(&view, path, diag)) {
        *size = view.size < sizeof header ? view.size : sizeof header;
        if (file_view_copy(&view, 0, *size, &header)) {
            *size = memcmp(header.magic, PLAN_MAGIC, sizeof header.magic) == 0 ? view.size : *size;
            words = pages_allocate(*size);
        }
    }
    if (words && !file_view_copy(&view, 0, *size, words)) {
        free(words);
        words = NULL;
    }
    file_view_close(&view);
    return words;
}

assigner_status assigner_plan_load(assigner_plan **plan, const char *path, assigner_error *error) {
    size_t size = 0;
    *error = (assigner_error){0};
    *plan = NULL;
    uint64_t *words = copy_file(path, &size, error);
    if (diag_ok(error)) {
        plan_adopt(plan, path, words, size, error);
    }
    if (*plan) {
        (*plan)->is_from_file = true;
    }
    return error->status;
}

assigner_status assigner_plan_save(const assigner_plan *plan, const char *path,
                                   assigner_error *error) {
    Output output;
    *error = (assigner_error){0};
    bool done = output_open(&output, path, OUTPUT_PUBLIC, error);
    if (done) {
        output_write(&output, plan->stored.file, plan->stored.size);
        done = output_commit(&output, 1, error);
    }
    output_close(&output);
    return done ? ASSIGNER_OK : error->status;
}

void assigner_plan_free(assigner_plan *plan) {
    if (plan) {
        stored_close(&plan->stored);
        free(plan->words);
    }
    free(plan);
}

bool assigner_plan_is_r1cs(const assigner_plan *plan) {
    return plan->stored.description.is_r1cs;
}

size_t assigner_plan_file_count(const assigner_plan *plan) {
    return plan->stored.description.files.count;
}

uint64_t assigner_plan_file_size(const assigner_plan *plan, size_t file) {
    AssignedFile assigned;
    if (file >= assigner_plan_file_count(plan)) {
        return 0;
    }
    assigned_file_init(&assigned, &plan->stored, NULL, file);
    return image_size(&assigned.image);
}

uint64_t assigner_plan_checksum(const assigner_plan *plan) {
    return plan->stored.checksum;
}
