// Which files a receipt vouches for, and replacing them together with it.
#include "assigner/receipt.h"

#include <string.h>
#include <sys/stat.h>

#include "api/handles.h"
#include "api/receipt_text.h"
#include "plan/run/assignment_files.h"
#include "support/file_mark.h"
#include "support/file_view.h"

// Starts with only `receipt` set.
typedef struct {
    const assigner_receipt *receipt;
    size_t count;    // of the witness's files
    PathList paths;  // theirs, and then the receipt's
    Output *outputs; // likewise; NULL when removing
    Seal *seals;     // of the new files
    assigner_receipt_outcome outcome;
} Job;

static bool add_path(PathList *paths, const char *stem, const char *extension, size_t index,
                     size_t count, Diag *diag) {
    Text path = {0};
    text_printf(&path, "%s.%s", stem, extension);
    if (count > 1) {
        text_printf(&path, "%zu", index);
    }
    bool done = path.failed ? diag_out_of_memory(diag) : path_list_add(paths, path.items, diag);
    text_free(&path);
    return done;
}

static bool job_start(Job *job, Diag *diag) {
    const assigner_receipt *receipt = job->receipt;
    const char *extension = assigner_plan_is_r1cs(receipt->plan) ? "wtns" : "tbl";
    bool done = true;
    job->count = assigner_plan_file_count(receipt->plan);
    for (size_t i = 0; done && i < job->count; i++) {
        done = add_path(&job->paths, receipt->stem, extension, i, job->count, diag);
    }
    return done && add_path(&job->paths, receipt->stem, "json", 0, 1, diag);
}

static void job_free(Job *job) {
    for (size_t i = 0; job->outputs && i <= job->count; i++) {
        output_close(&job->outputs[i]);
    }
    path_list_free(&job->paths);
    free(job->outputs);
    free(job->seals);
}

static const char *receipt_path(const Job *job) {
    return job->paths.items[job->count];
}

assigner_receipt_state assigner_receipt_examine(const assigner_receipt *receipt) {
    Job job = {.receipt = receipt};
    Diag ignored = {0};
    StoredReceipt stored = {0};
    if (job_start(&job, &ignored)) {
        stored = receipt_read(receipt_path(&job), receipt);
    }
    bool is_current = stored.has_same_job && !stored.has_times;
    for (size_t i = 0; is_current && i < job.count; i++) {
        is_current = seal_fits(&stored, i, job.paths.items[i]);
    }
    VEC_FREE(&stored.seals);
    job_free(&job);
    if (stored.kind != RECEIPT_READABLE) {
        return ASSIGNER_RECEIPT_MISSING;
    }
    if (!stored.has_same_plan) {
        return ASSIGNER_RECEIPT_OTHER_PLAN;
    }
    return is_current ? ASSIGNER_RECEIPT_CURRENT : ASSIGNER_RECEIPT_UNCONFIRMED;
}

static bool is_regular(const char *path, struct stat *status) {
    return lstat(path, status) == 0 && S_ISREG(status->st_mode);
}

static void drop_last(PathList *paths) {
    free(paths->items[--paths->count]);
}

// A batch marks a witness as its receipt's, which no other run does.
static bool has_batch_mark(const Job *job, const char *path) {
    return file_has_mark(path, receipt_path(job));
}

// Another plan's receipt does not say whether it had tables, so the file must show that it is the
// one. Times do not survive copying, so a receipt with times also vouches for the only candidate.
static bool list_other_plans_file(const Job *job, const StoredReceipt *stored, size_t index,
                                  PathList *paths, Diag *diag) {
    static const char *const EXTENSIONS[] = {"tbl", "wtns"};
    PathList found = {0};
    struct stat status;
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(EXTENSIONS); i++) {
        done =
            add_path(&found, job->receipt->stem, EXTENSIONS[i], index, stored->seals.count, diag);
        if (done && !is_regular(VEC_LAST(&found), &status)) {
            drop_last(&found);
        }
    }
    for (size_t i = 0; done && i < found.count; i++) {
        const char *path = found.items[i];
        if ((stored->has_times && found.count == 1) || has_batch_mark(job, path) ||
            seal_fits(stored, index, path)) {
            done = path_list_add(paths, path, diag);
        }
    }
    path_list_free(&found);
    return done;
}

// This plan's receipt names its files, damaged or not.
static bool list_vouched(const Job *job, const StoredReceipt *stored, PathList *paths, Diag *diag) {
    const size_t count = stored->kind == RECEIPT_READABLE ? stored->seals.count : 0;
    struct stat status;
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        if (!stored->has_same_plan) {
            done = list_other_plans_file(job, stored, i, paths, diag);
        } else if (is_regular(job->paths.items[i], &status)) {
            done = path_list_add(paths, job->paths.items[i], diag);
        }
    }
    return done;
}

static bool take_out(PathList *paths, const char *path) {
    for (size_t i = 0; i < paths->count; i++) {
        if (strcmp(paths->items[i], path) == 0) {
            free(paths->items[i]);
            paths->items[i] = paths->items[--paths->count];
            return true;
        }
    }
    return false;
}

static bool obstruct(Job *job, const char *path, Diag *diag) {
    job->outcome = ASSIGNER_RECEIPT_OBSTRUCTED;
    return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = path},
                     "no batch is known to have written this, so it is not replaced; move it away");
}

static bool holds_only_zeros(const char *path) {
    enum { PIECE = 1 << 17 };
    FileView file = {0};
    Diag ignored = {0};
    bool is_zero = file_view_open(&file, path, &ignored);
    for (size_t at = 0; is_zero && at < file.size; at += PIECE) {
        size_t size = file.size - at < PIECE ? file.size - at : PIECE;
        const uint8_t *bytes = file_view_at(&file, at, size);
        is_zero = bytes && !*bytes && memcmp(bytes, bytes + 1, size - 1) == 0;
    }
    file_view_close(&file);
    return is_zero;
}

static bool has_new_bytes(const Job *job, size_t index) {
    return job->seals &&
           strcmp(seal_of_contents(job->paths.items[index]).text, job->seals[index].text) == 0;
}

// A kill or a power cut may leave a witness without its receipt. So may a user, whose file it is.
static bool may_replace(const Job *job, size_t index) {
    const char *path = job->paths.items[index];
    struct stat status;
    return lstat(path, &status) != 0 ||
           (S_ISREG(status.st_mode) &&
            (has_batch_mark(job, path) || holds_only_zeros(path) || has_new_bytes(job, index)));
}

// Lists the old files that the new ones do not replace.
static bool clear_way(Job *job, const StoredReceipt *stored, PathList *paths, Diag *diag) {
    bool done = (stored->kind != RECEIPT_FOREIGN || obstruct(job, receipt_path(job), diag)) &&
                list_vouched(job, stored, paths, diag);
    for (size_t i = 0; done && i < job->count; i++) {
        const char *path = job->paths.items[i];
        done = take_out(paths, path) || may_replace(job, i) || obstruct(job, path, diag);
    }
    return done;
}

assigner_status assigner_receipt_check_names(const assigner_receipt *receipt,
                                             assigner_error *error) {
    Job job = {.receipt = receipt};
    StoredReceipt stored = {0};
    PathList paths = {0};
    *error = (assigner_error){0};
    bool done = job_start(&job, error);
    if (done) {
        stored = receipt_read(receipt_path(&job), receipt);
        done = clear_way(&job, &stored, &paths, error);
    }
    path_list_free(&paths);
    VEC_FREE(&stored.seals);
    job_free(&job);
    return done ? ASSIGNER_OK : error->status;
}

// A receipt with times cannot confirm its witness, but the new files can.
static bool is_there_already(const Job *job, const StoredReceipt *stored) {
    bool is_same = stored->has_same_job && stored->has_times;
    for (size_t i = 0; is_same && i < job->count; i++) {
        is_same = has_new_bytes(job, i);
    }
    return is_same;
}

static bool list_for_writing(void *context, PathList *paths, Diag *diag) {
    Job *job = context;
    StoredReceipt stored = receipt_read(receipt_path(job), job->receipt);
    bool done = clear_way(job, &stored, paths, diag);
    if (done && is_there_already(job, &stored)) {
        job->outcome = ASSIGNER_RECEIPT_KEPT;
        for (size_t i = 0; i < job->count; i++) {
            output_close(&job->outputs[i]);
        }
    }
    VEC_FREE(&stored.seals);
    return done;
}

// A pipe or a device would be written to at once, before the commit can object.
static bool open_output(Job *job, size_t index, Diag *diag) {
    const char *path = job->paths.items[index];
    struct stat status;
    return (lstat(path, &status) != 0 || S_ISREG(status.st_mode) || obstruct(job, path, diag)) &&
           output_open(&job->outputs[index], path, OUTPUT_PRIVATE, diag);
}

static bool write_witness(Job *job, const Assignment *assignment, size_t index, Diag *diag) {
    AssignedFile file;
    uint64_t checksum = 0;
    assigned_file_init(&file, assignment->plan, assignment, index);
    bool done = open_output(job, index, diag) &&
                image_write_summed(&job->outputs[index], &file.image, &checksum, diag);
    job->outputs[index].family = receipt_path(job);
    job->seals[index] = seal_of_checksum(checksum);
    return done;
}

static bool write_files(Job *job, const assigner_assignment *assignment, Diag *diag) {
    job->outputs = calloc(job->count + 1, sizeof *job->outputs);
    job->seals = calloc(job->count + 1, sizeof *job->seals);
    bool done = (job->outputs && job->seals) || diag_out_of_memory(diag);
    for (size_t i = 0; done && i < job->count; i++) {
        done = write_witness(job, &assignment->state, i, diag);
    }
    if (!done || !open_output(job, job->count, diag)) {
        return false;
    }
    Text text = {0};
    receipt_spell(&text, job->receipt, job->seals, assignment);
    output_write(&job->outputs[job->count], text.items, text.count);
    done = !text.failed || diag_out_of_memory(diag);
    text_free(&text);
    return done;
}

static bool suits(const assigner_receipt *receipt, const assigner_assignment *assignment,
                  Diag *diag) {
    return (receipt->inputs && assignment->state.plan == &receipt->plan->stored) ||
           DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = receipt->stem},
                     "a receipt needs the inputs, and an assignment of its own plan");
}

assigner_status assigner_receipt_write(const assigner_receipt *receipt,
                                       const assigner_assignment *assignment,
                                       assigner_receipt_outcome *outcome, assigner_error *error) {
    Job job = {.receipt = receipt, .outcome = ASSIGNER_RECEIPT_WRITTEN};
    *error = (assigner_error){0};
    bool done = suits(receipt, assignment, error) && job_start(&job, error) &&
                write_files(&job, assignment, error) &&
                output_commit_replacing(job.outputs, job.count + 1,
                                        &(Leftovers){list_for_writing, &job, NULL}, error);
    *outcome = done || job.outcome == ASSIGNER_RECEIPT_OBSTRUCTED ? job.outcome
                                                                  : ASSIGNER_RECEIPT_UNWRITTEN;
    job_free(&job);
    return error->status;
}

// The receipt is listed last, so that it goes first.
static bool list_for_removing(void *context, PathList *paths, Diag *diag) {
    const Job *job = context;
    StoredReceipt stored = receipt_read(receipt_path(job), job->receipt);
    bool done = stored.kind != RECEIPT_READABLE || (list_vouched(job, &stored, paths, diag) &&
                                                    path_list_add(paths, receipt_path(job), diag));
    VEC_FREE(&stored.seals);
    return done;
}

assigner_status assigner_receipt_remove(const assigner_receipt *receipt, assigner_error *error) {
    Job job = {.receipt = receipt};
    Output none = {0};
    *error = (assigner_error){0};
    bool done = job_start(&job, error) &&
                output_commit_replacing(
                    &none, 0, &(Leftovers){list_for_removing, &job, receipt_path(&job)}, error);
    job_free(&job);
    return done ? ASSIGNER_OK : error->status;
}
