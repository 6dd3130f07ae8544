#include <inttypes.h>
#include <sys/stat.h>

#include "cli/batch.h"
#include "cli/batch_lines.h"

// The lines as samples. Every shard reads them all, so that all fit one budget.
typedef struct {
    Session *session;
    LineReader reader;
    Line line;
    assigner_error trouble;       // in reading the file
    assigner_error first_refusal; // of a line
    uint64_t counted;
    bool has_ended;
} Samples;

static void keep_refusal(Samples *samples, assigner_error cause) {
    if (samples->first_refusal.status == ASSIGNER_OK) {
        line_locate_error(&samples->line, samples->reader.path, "result", &cause);
        samples->first_refusal = cause;
    }
}

static bool next_sample(void *context, assigner_json *sample) {
    Samples *samples = context;
    Line *line = &samples->line;
    while (lines_next(&samples->reader, (Shard){0, 1}, line, &samples->trouble)) {
        assigner_error cause;
        if (line_is_blank(line)) {
            continue;
        }
        if (line_is_whole(line, samples->reader.path, &cause)) {
            *sample = (assigner_json){samples->reader.path, line->text, line->size};
            samples->counted++;
            return true;
        }
        keep_refusal(samples, cause);
    }
    samples->has_ended = true;
    return false;
}

// The batch reports the line in its turn. But by then it may outrun the budget before it fails.
static void reject_sample(void *context, const assigner_error *cause) {
    Samples *samples = context;
    Session *session = samples->session;
    Shard shard = session->request->shard;
    samples->counted--;
    keep_refusal(samples, *cause);
    if (cause->status != ASSIGNER_BAD_INPUT &&
        (samples->line.number - 1) % shard.count == shard.index) {
        assigner_error note = {0};
        add_line(&note, ASSIGNER_SEVERITY_NOTE,
                 (assigner_place){samples->reader.path, samples->line.number, 0},
                 "the budget is not fitted to this line: %s",
                 assigner_error_diagnostic(cause, 0).text);
        progress_note(&session->progress, assigner_error_diagnostic(&note, 0));
    }
}

static bool run_on_line(Session *session, assigner_options options, const Line *line) {
    options.inputs = session->request->batch;
    options.inputs_text = line->text;
    return session_run(session, options);
}

// Every shard reads from the top, so that all build one circuit. If no line is usable, the error
// that asked for inputs stands.
static bool run_on_first_line(Session *session, assigner_options options) {
    const char *path = session->request->batch;
    assigner_error original = session->error;
    LineReader reader;
    Line line = {0};
    session->error = (assigner_error){0};
    bool is_open = lines_open(&reader, path, &session->error);
    while (is_open && lines_next(&reader, (Shard){0, 1}, &line, &session->error)) {
        if ((line_is_whole(&line, path, &session->error) && run_on_line(session, options, &line)) ||
            !is_about_file(&session->error, path)) {
            break;
        }
        session->error = original;
    }
    if (session->run) {
        progress_note(
            &session->progress,
            (assigner_diagnostic){ASSIGNER_SEVERITY_NOTE,
                                  {path, line.number, 0},
                                  "the circuit has this line's lengths and pinned inputs"});
    } else if (session->error.status == ASSIGNER_OK) {
        session->error = original;
    }
    line_free(&line);
    lines_close(&reader);
    return session->run != NULL;
}

static bool can_reread(const Request *request) {
    struct stat status;
    return stat(request->batch, &status) == 0 && S_ISREG(status.st_mode);
}

// Whether the run may have failed for want of lengths or pinned inputs, which a line has.
static bool line_may_help(const Session *session) {
    return session->error.status == ASSIGNER_BAD_INPUT && !request_has_inputs(session->request) &&
           can_reread(session->request);
}

static bool build_circuit(Session *session) {
    assigner_options options = session->request->options;
    return session_run(session, options) ||
           (line_may_help(session) && run_on_first_line(session, options));
}

static bool fit_circuit(Session *session) {
    Samples samples = {.session = session};
    assigner_options options = session->request->options;
    options.samples = (assigner_samples){next_sample, reject_sample, &samples};
    bool done = lines_open(&samples.reader, session->request->batch, &session->error) &&
                (session_run(session, options) || (!samples.has_ended && line_may_help(session) &&
                                                   run_on_first_line(session, options)));
    if (samples.trouble.status != ASSIGNER_OK) {
        session->error = samples.trouble;
        done = false;
    } else if (samples.has_ended && !samples.counted) {
        add_lines(&session->error, &samples.first_refusal);
    }
    line_free(&samples.line);
    lines_close(&samples.reader);
    return done;
}

static bool spares_batch(Session *session) {
    const assigner_outputs *outputs = &session->request->outputs;
    const char *paths[] = {outputs->circuit, outputs->fixed_table, outputs->r1cs, outputs->symbols,
                           outputs->profile, outputs->stats,       outputs->plan, outputs->report,
                           outputs->budget,  outputs->wasm};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        if (paths[i] && is_same_file(session->request->batch, paths[i])) {
            return set_error(&session->error, ASSIGNER_BAD_INPUT, IN_FILE(paths[i]),
                             "this output would replace an input; give it another name");
        }
    }
    return true;
}

bool batch_make_plan(Session *session) {
    const Request *request = session->request;
    bool fits = request_fits_budget(request);
    if (fits && !can_reread(request)) {
        return set_error(&session->error, ASSIGNER_BAD_INPUT, IN_FILE(request->batch),
                         "--budget fit reads the lines twice, so they must be in a regular file");
    }
    return spares_batch(session) && session_compile(session) &&
           (fits ? fit_circuit(session) : build_circuit(session)) &&
           assigner_plan_make(&session->plan, session->run, &session->error) == ASSIGNER_OK;
}
