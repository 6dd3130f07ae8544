#include <inttypes.h>
#include <sys/stat.h>

#include "cli/batch.h"
#include "cli/batch_lines.h"

static bool run_on_line(Session *session, const Line *line) {
    assigner_options options = session->request->options;
    options.inputs = session->request->batch;
    options.inputs_text = line->text;
    return session_run(session, options);
}

// Every shard reads from the top, so that all build one circuit. If no line is usable, the error
// that asked for inputs stands.
static bool run_on_first_line(Session *session) {
    const char *path = session->request->batch;
    assigner_error original = session->error;
    LineReader reader;
    Line line = {0};
    session->error = (assigner_error){0};
    bool is_open = lines_open(&reader, path, &session->error);
    while (is_open && lines_next(&reader, (Shard){0, 1}, &line, &session->error)) {
        if ((line_is_whole(&line, path, &session->error) && run_on_line(session, &line)) ||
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

static bool build_circuit(Session *session) {
    const Request *request = session->request;
    struct stat status;
    if (session_run(session, request->options)) {
        return true;
    }
    bool has_sample = request_has_inputs(request);
    bool can_reread = stat(request->batch, &status) == 0 && S_ISREG(status.st_mode);
    return session->error.status == ASSIGNER_BAD_INPUT && !has_sample && can_reread &&
           run_on_first_line(session);
}

static bool spares_batch(Session *session) {
    const assigner_outputs *outputs = &session->request->outputs;
    const char *paths[] = {outputs->circuit, outputs->fixed_table, outputs->r1cs, outputs->symbols,
                           outputs->profile, outputs->stats,       outputs->plan, outputs->report};
    struct stat batch;
    struct stat other;
    bool exists = stat(session->request->batch, &batch) == 0 && S_ISREG(batch.st_mode);
    for (size_t i = 0; exists && i < sizeof paths / sizeof *paths; i++) {
        if (paths[i] && stat(paths[i], &other) == 0 && other.st_dev == batch.st_dev &&
            other.st_ino == batch.st_ino) {
            return set_error(&session->error, ASSIGNER_BAD_INPUT, IN_FILE(paths[i]),
                             "this output would replace an input; give it another name");
        }
    }
    return true;
}

bool batch_make_plan(Session *session) {
    return spares_batch(session) && session_compile(session) && build_circuit(session) &&
           assigner_plan_make(&session->plan, session->run, &session->error) == ASSIGNER_OK;
}
