// Each thread takes the next line and assigns it alone, so memory does not grow with the batch.
#include "cli/batch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/batch_folder.h"
#include "cli/batch_plan.h"
#include "cli/summary.h"

typedef enum { WRITTEN, KEPT, FAILED, BLANK, STOPPED, OUTCOMES } Outcome;

typedef struct {
    Session *session;
    Folder folder;
    pthread_mutex_t reading; // a pipe may keep this one waiting
    LineReader reader;
    pthread_mutex_t counting; // of the rest, and of the session's error
    uint64_t counts[OUTCOMES];
    assigner_status worst;
} Batch;

static bool assign_line(const Batch *batch, const Line *line, assigner_assignment **assignment,
                        assigner_error *error) {
    const char *path = batch->reader.path;
    assigner_assignment_options options = {.threads = 1,
                                           .printer = {progress_print, &batch->session->progress}};
    const char *public_text = line->public_text ? line->public_text : "[]";
    const char *private_text = line->private_text ? line->private_text : "[]";
    options.public_inputs = (assigner_json){path, public_text, strlen(public_text)};
    options.private_inputs = (assigner_json){path, private_text, strlen(private_text)};
    return assigner_plan_assign(assignment, batch->folder.plan, &options, error) == ASSIGNER_OK;
}

// Trouble with the folder would repeat on every line, so it stops the batch.
static Outcome do_line(const Batch *batch, Line *line, assigner_error *error) {
    bool is_blank = line_is_blank(line);
    bool is_split = !is_blank && line_split(line, batch->reader.path, error);
    if (is_split && folder_has_line(&batch->folder, line)) {
        return KEPT;
    }
    if (!folder_remove_line(&batch->folder, line, error)) {
        return STOPPED;
    }
    assigner_assignment *assignment = NULL;
    if (!is_split || !assign_line(batch, line, &assignment, error)) {
        return is_blank ? BLANK : FAILED;
    }
    bool is_written = folder_write_line(&batch->folder, line, assignment, error);
    assigner_assignment_free(assignment);
    return is_written ? WRITTEN : STOPPED;
}

// Returns whether to go on.
static bool record(Batch *batch, Outcome outcome, const assigner_error *error) {
    (void)pthread_mutex_lock(&batch->counting);
    if (batch->counts[outcome]++ == 0 && outcome == STOPPED) {
        batch->session->error = *error;
    }
    batch->worst = error->status > batch->worst ? error->status : batch->worst;
    bool goes_on = !batch->counts[STOPPED];
    (void)pthread_mutex_unlock(&batch->counting);
    return goes_on;
}

static bool take_line(Batch *batch, Line *line, double *fraction, assigner_error *error) {
    LineReader *reader = &batch->reader;
    (void)pthread_mutex_lock(&batch->reading);
    bool found = lines_next(reader, batch->session->request->shard, line, error);
    *fraction = reader->bytes <= reader->file_size && found
                    ? (double)reader->bytes / (double)reader->file_size
                    : -1;
    (void)pthread_mutex_unlock(&batch->reading);
    if (error->status != ASSIGNER_OK) {
        record(batch, STOPPED, error);
    }
    return found;
}

static void *work(void *context) {
    Batch *batch = context;
    Progress *progress = &batch->session->progress;
    Line line = {0};
    assigner_error error = {0};
    double fraction = 0;
    for (bool goes_on = true; goes_on && take_line(batch, &line, &fraction, &error);) {
        Outcome outcome = do_line(batch, &line, &error);
        if (outcome == FAILED) {
            line_locate_error(&line, batch->reader.path, &error);
            progress_message(progress, error.message);
        }
        progress_advance(progress, fraction);
        goes_on = record(batch, outcome, &error);
        error.status = ASSIGNER_OK;
    }
    line_free(&line);
    return NULL;
}

// If threads cannot be had, fewer do the work.
static void work_together(Batch *batch) {
    unsigned wanted = batch->session->request->options.threads;
    size_t helpers = (wanted ? wanted : assigner_core_count()) - 1;
    pthread_t *threads = calloc(helpers + 1, sizeof *threads);
    size_t started = 0;
    while (threads && started < helpers &&
           pthread_create(&threads[started], NULL, work, batch) == 0) {
        started++;
    }
    work(batch);
    while (started) {
        (void)pthread_join(threads[--started], NULL);
    }
    free(threads);
}

static void conclude(const Batch *batch) {
    Session *session = batch->session;
    const uint64_t *counts = batch->counts;
    progress_stop(&session->progress);
    if (summary_is_wanted(session->request)) {
        (void)fprintf(stderr,
                      "assigner: %" PRIu64 " lines assigned, %" PRIu64 " done before, %" PRIu64
                      " failed, in %.2f s\n",
                      counts[WRITTEN], counts[KEPT], counts[FAILED],
                      progress_seconds(&session->progress));
    }
    if (counts[FAILED]) {
        set_error(&session->error, batch->worst,
                  "%s: error: %" PRIu64 " of %" PRIu64 " lines failed", batch->reader.path,
                  counts[FAILED], counts[WRITTEN] + counts[KEPT] + counts[FAILED]);
    }
}

void batch_run(Session *session) {
    const Request *request = session->request;
    assigner_error *error = &session->error;
    Batch batch = {.session = session,
                   .reading = PTHREAD_MUTEX_INITIALIZER,
                   .counting = PTHREAD_MUTEX_INITIALIZER};
    if (lines_open(&batch.reader, request->batch, error) && folder_create(request, error) &&
        (request->plan ? session_load_plan(session) : batch_make_plan(session))) {
        batch.folder = (Folder){request, session->plan};
        progress_begin(&session->progress, "assigning");
        work_together(&batch);
        if (!batch.counts[STOPPED] && folder_sweep(&batch.folder, batch.reader.lines, error)) {
            conclude(&batch);
        }
    }
    lines_close(&batch.reader);
}
