// Each thread takes the next line and assigns it alone, so memory does not grow with the batch.
#include "cli/batch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/batch_folder.h"
#include "cli/signals.h"
#include "cli/summary.h"

typedef enum { WRITTEN, KEPT, FAILED, BLANK, STRAY, STOPPED, OUTCOMES } Outcome;

typedef struct {
    Session *session;
    Folder folder;
    SignalGate gate;
    pthread_mutex_t reading; // a pipe may keep this one waiting
    LineReader reader;
    pthread_mutex_t counting; // of the rest, and of the session's error
    uint64_t counts[OUTCOMES];
    LineTally strays; // receipts of earlier batches, for lines that this one does not have
    assigner_status worst;
} Batch;

static bool assign_line(const Batch *batch, const Line *line, assigner_assignment **assignment,
                        assigner_error *error) {
    const char *path = batch->reader.path;
    assigner_assignment_options options = {.threads = 1,
                                           .printer = {progress_print, &batch->session->progress}};
    options.inputs = (assigner_json){path, line->text, line->size};
    return (line_shows_what_is_public(line) || session_say_what_is_public(batch->session, error)) &&
           assigner_plan_assign(assignment, batch->folder.plan, &options, error) == ASSIGNER_OK;
}

// Trouble with the folder would repeat on every line, so it stops the batch.
static Outcome write_line(const assigner_receipt *receipt, const assigner_assignment *assignment,
                          assigner_error *error) {
    static const Outcome OUTCOME_OF[] = {[ASSIGNER_RECEIPT_WRITTEN] = WRITTEN,
                                         [ASSIGNER_RECEIPT_KEPT] = KEPT,
                                         [ASSIGNER_RECEIPT_UNWRITTEN] = STOPPED,
                                         [ASSIGNER_RECEIPT_OBSTRUCTED] = FAILED};
    assigner_receipt_outcome outcome = ASSIGNER_RECEIPT_UNWRITTEN;
    assigner_receipt_write(receipt, assignment, &outcome, error);
    return OUTCOME_OF[outcome];
}

// The witness of what the line used to say must not pass for its result.
static Outcome withdraw_line(const assigner_receipt *receipt, assigner_error *error) {
    assigner_error trouble;
    if (assigner_receipt_remove(receipt, &trouble) == ASSIGNER_OK) {
        return FAILED;
    }
    *error = trouble;
    return STOPPED;
}

static Outcome do_line(Batch *batch, Line *line, assigner_error *error) {
    if (line_is_blank(line)) {
        return folder_state(&batch->folder, line->number) == ASSIGNER_RECEIPT_MISSING ? BLANK
                                                                                      : STRAY;
    }
    char stem[PATH_MAX];
    assigner_receipt receipt = folder_receipt(&batch->folder, stem, line->number, line->text);
    bool is_whole = line_is_whole(line, batch->reader.path, error);
    if (is_whole && assigner_receipt_examine(&receipt) == ASSIGNER_RECEIPT_CURRENT) {
        return KEPT;
    }
    assigner_assignment *assignment = NULL;
    bool is_assigned = is_whole && assign_line(batch, line, &assignment, error);
    GateWriter writer;
    gate_enter(&batch->gate, &writer);
    Outcome outcome =
        is_assigned ? write_line(&receipt, assignment, error) : withdraw_line(&receipt, error);
    gate_leave(&batch->gate, &writer);
    assigner_assignment_free(assignment);
    return outcome;
}

// Returns whether to go on.
static bool record(Batch *batch, const Line *line, Outcome outcome, const assigner_error *error) {
    (void)pthread_mutex_lock(&batch->counting);
    if (batch->counts[outcome]++ == 0 && outcome == STOPPED) {
        batch->session->error = *error;
    }
    if (outcome == STRAY) {
        line_tally_add(&batch->strays, line->number);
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
    found = lines_are_unchanged(reader, error) && found;
    *fraction = found ? lines_fraction(reader) : -1;
    (void)pthread_mutex_unlock(&batch->reading);
    if (error->status != ASSIGNER_OK) {
        record(batch, line, STOPPED, error);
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
            line_locate_error(&line, batch->reader.path, "witness", &error);
            progress_message(progress, &error);
        }
        progress_advance(progress, fraction);
        goes_on = record(batch, &line, outcome, &error);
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
    gate_open(&batch->gate);
    while (threads && started < helpers &&
           pthread_create(&threads[started], NULL, work, batch) == 0) {
        started++;
    }
    work(batch);
    while (started) {
        (void)pthread_join(threads[--started], NULL);
    }
    gate_close(&batch->gate);
    free(threads);
}

static void warn_of_strays(const Batch *batch) {
    assigner_error warning = {0};
    add_line(&warning, ASSIGNER_SEVERITY_WARNING, IN_FILE(batch->folder.request->out_dir),
             "an earlier batch's files remain for lines that this one lacks (%" PRIu64
             " of them, from line-%" PRIu64 ".json on); they are not this batch's results",
             batch->strays.count, batch->strays.first);
    progress_note(&batch->session->progress, assigner_error_diagnostic(&warning, 0));
}

static void conclude(const Batch *batch) {
    Session *session = batch->session;
    const uint64_t *counts = batch->counts;
    progress_stop(&session->progress);
    if (batch->strays.count) {
        warn_of_strays(batch);
    }
    if (summary_is_wanted(session->request)) {
        (void)fprintf(stderr,
                      "assigner: %" PRIu64 " lines assigned, %" PRIu64 " done before, %" PRIu64
                      " failed, in %.2f s\n",
                      counts[WRITTEN], counts[KEPT], counts[FAILED],
                      progress_seconds(&session->progress));
    }
    if (counts[FAILED]) {
        set_error(&session->error, batch->worst, IN_FILE(batch->reader.path),
                  "%" PRIu64 " of %" PRIu64 " lines failed", counts[FAILED],
                  counts[WRITTEN] + counts[KEPT] + counts[FAILED]);
    }
}

static void fill_folder(Batch *batch) {
    Session *session = batch->session;
    batch->folder = (Folder){.request = session->request, .plan = session->plan};
    (void)clock_gettime(CLOCK_REALTIME, &batch->folder.start);
    progress_begin(&session->progress, "assigning");
    work_together(batch);
    if (!batch->counts[STOPPED] &&
        folder_conclude(&batch->folder, batch->reader.lines, &batch->strays, &session->error)) {
        conclude(batch);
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
        int claim = batch_claim_folder(session);
        if (request->plan || batch_write_circuit(session)) {
            fill_folder(&batch);
        }
        if (claim >= 0) {
            (void)close(claim);
        }
    }
    lines_close(&batch.reader);
}
