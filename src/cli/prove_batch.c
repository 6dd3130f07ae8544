// One proof takes all the cores and much memory, so the lines are proved one after another.
#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/batch.h"
#include "cli/batch_folder.h"
#include "cli/proof_session.h"
#include "cli/summary.h"

#define PREFIX "line-"
#define PROOF_NAME PREFIX "%" PRIu64 ".proof"

typedef struct {
    Session *session;
    LineReader reader;
    uint64_t written;
    uint64_t kept;
    uint64_t failed;
    assigner_status worst;
    LineTally strays; // proofs of earlier batches, for lines that this one does not have
} Batch;

static const char *proof_path(char path[PATH_MAX], const Batch *batch, uint64_t line) {
    (void)snprintf(path, PATH_MAX, "%s/" PROOF_NAME, batch->session->request->out_dir, line);
    return path;
}

static bool assign_line(const Batch *batch, const Line *line, assigner_assignment **assignment,
                        assigner_error *error) {
    Session *session = batch->session;
    const char *path = batch->reader.path;
    assigner_assignment_options options = {.threads = session->request->options.threads,
                                           .printer = {progress_print, &session->progress},
                                           .inputs = {path, line->text, line->size}};
    return line_is_whole(line, path, error) &&
           (line_shows_what_is_public(line) || session_say_what_is_public(session, error)) &&
           assigner_plan_assign(assignment, session->plan, &options, error) == ASSIGNER_OK;
}

// An assigner_printer for a result, which ends in a newline.
static void print_result(void *line, const char *text, size_t size) {
    printf("{\"line\": %" PRIu64 ", \"result\": ", ((const Line *)line)->number);
    print_to_stdout(NULL, text, size - 1);
    puts("}");
    (void)fflush(stdout);
}

static void fail_line(Batch *batch, const Line *line, assigner_error *error) {
    line_locate_error(line, batch->reader.path, "proof", error);
    progress_message(&batch->session->progress, error);
    batch->worst = error->status > batch->worst ? error->status : batch->worst;
    batch->failed++;
}

// Trouble with the folder or the circuit would repeat on every line, so it stops the batch.
static void prove_line(Batch *batch, Line *line, const assigner_assignment *assignment,
                       const char *path) {
    Session *session = batch->session;
    assigner_proof_outcome outcome = ASSIGNER_PROOF_UNWRITTEN;
    assigner_error error;
    if (assigner_proof_update(session->key, assignment, path, &outcome, &error) == ASSIGNER_OK) {
        ++*(outcome == ASSIGNER_PROOF_KEPT ? &batch->kept : &batch->written);
        progress_print(&session->progress, "", 0); // wipes the line, which stdout may share
        assigner_assignment_result_json(assignment, session->request->base,
                                        (assigner_printer){print_result, line}, &session->error);
    } else if (outcome == ASSIGNER_PROOF_OBSTRUCTED) {
        fail_line(batch, line, &error);
    } else {
        session->error = error;
    }
}

static void do_line(Batch *batch, Line *line) {
    char path[PATH_MAX];
    assigner_assignment *assignment = NULL;
    assigner_error error = {0};
    proof_path(path, batch, line->number);
    if (line_is_blank(line)) {
        if (assigner_is_proof_file(path)) {
            line_tally_add(&batch->strays, line->number);
        }
    } else if (assign_line(batch, line, &assignment, &error)) {
        prove_line(batch, line, assignment, path);
    } else {
        // The proof of what the line used to say must not pass for its own.
        fail_line(batch, line, &error);
        assigner_proof_remove(path, &batch->session->error);
    }
    assigner_assignment_free(assignment);
}

static void tally_beyond_end(Batch *batch) {
    const Request *request = batch->session->request;
    DIR *listing = opendir(request->out_dir);
    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
        char path[PATH_MAX];
        const char *name = entry->d_name;
        uint64_t line = strncmp(name, PREFIX, strlen(PREFIX)) == 0
                            ? strtoull(name + strlen(PREFIX), NULL, 10)
                            : 0;
        if (line > batch->reader.lines &&
            (line - 1) % request->shard.count == request->shard.index &&
            strcmp(strrchr(proof_path(path, batch, line), '/') + 1, name) == 0 &&
            assigner_is_proof_file(path)) {
            line_tally_add(&batch->strays, line);
        }
    }
    if (listing) {
        (void)closedir(listing);
    }
}

static void conclude(Batch *batch) {
    Session *session = batch->session;
    progress_stop(&session->progress);
    tally_beyond_end(batch);
    if (batch->strays.count) {
        assigner_error warning = {0};
        add_line(&warning, ASSIGNER_SEVERITY_WARNING, IN_FILE(session->request->out_dir),
                 "an earlier batch's proofs remain for lines that this one lacks "
                 "(%" PRIu64 " of them, from " PROOF_NAME " on); they are not this batch's results",
                 batch->strays.count, batch->strays.first);
        progress_note(&session->progress, assigner_error_diagnostic(&warning, 0));
    }
    if (summary_is_wanted(session->request)) {
        (void)fprintf(stderr,
                      "assigner: %" PRIu64 " lines proved, %" PRIu64 " done before, %" PRIu64
                      " failed, in %.2f s\n",
                      batch->written, batch->kept, batch->failed,
                      progress_seconds(&session->progress));
    }
    if (batch->failed) {
        set_error(&session->error, batch->worst, IN_FILE(batch->reader.path),
                  "%" PRIu64 " of %" PRIu64 " lines failed", batch->failed,
                  batch->written + batch->kept + batch->failed);
    }
}

static void fill_folder(Batch *batch) {
    Session *session = batch->session;
    assigner_error *error = &session->error;
    Line line = {0};
    while (error->status == ASSIGNER_OK &&
           lines_next(&batch->reader, session->request->shard, &line, error) &&
           lines_are_unchanged(&batch->reader, error)) {
        do_line(batch, &line);
        progress_advance(&session->progress, lines_fraction(&batch->reader));
    }
    line_free(&line);
    if (error->status == ASSIGNER_OK && lines_are_unchanged(&batch->reader, error)) {
        conclude(batch);
    }
}

static bool make_key(Session *session, const char *circuit) {
    if (session->request->plan) {
        return proof_key_of_plan(session, circuit);
    }
    return proof_open_field(session) && batch_make_plan(session) && proof_key_of_run(session);
}

void prove_batch(Session *session, const char *circuit) {
    const Request *request = session->request;
    Batch batch = {.session = session};
    if (lines_open(&batch.reader, request->batch, &session->error) && make_key(session, circuit) &&
        folder_create(request, &session->error) && proof_save_budget(session)) {
        assigner_run_free(session->run);
        session->run = NULL;
        int claim = batch_claim_folder(session);
        fill_folder(&batch);
        if (claim >= 0) {
            (void)close(claim);
        }
    }
    lines_close(&batch.reader);
}
