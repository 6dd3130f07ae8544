// A batch that writes a circuit must not leave it beside the witnesses of another.
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "cli/batch.h"
#include "cli/batch_folder.h"

static bool is_regular(const char *path) {
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool has_old_circuit(const char *path) {
    char *first_part = assigner_prover_path(path, 0, 2);
    bool found = is_regular(path) || is_regular(first_part);
    free(first_part);
    return found;
}

// Counts the batch's lines that have receipts of another plan. Either removes those, or checks
// that every line can be written. A pipe cannot be read ahead.
static bool visit_outdated(const Folder *folder, bool removes, uint64_t *count,
                           assigner_error *error) {
    const Request *request = folder->request;
    LineReader reader = {0};
    Line line = {0};
    bool goes_on = is_regular(request->batch) && lines_open(&reader, request->batch, error);
    *count = 0;
    while (goes_on && lines_next(&reader, request->shard, &line, error)) {
        if (line_is_blank(&line)) {
            continue;
        }
        char stem[PATH_MAX];
        assigner_receipt receipt = folder_receipt(folder, stem, line.number, NULL);
        bool is_outdated = assigner_receipt_examine(&receipt) == ASSIGNER_RECEIPT_OTHER_PLAN;
        *count += is_outdated;
        goes_on = removes ? !is_outdated || assigner_receipt_remove(&receipt, error) == ASSIGNER_OK
                          : assigner_receipt_check_names(&receipt, error) == ASSIGNER_OK;
    }
    line_free(&line);
    lines_close(&reader);
    return error->status == ASSIGNER_OK;
}

static bool make_way(Session *session) {
    const Request *request = session->request;
    const char *circuit = request->options.r1cs ? request->outputs.r1cs : request->outputs.circuit;
    assigner_error *error = &session->error;
    Folder folder = {.request = request, .plan = session->plan};
    LineTally outdated = {0};
    uint64_t redone = 0;
    if (!circuit || !folder_tally_other_plans(&folder, &outdated, error) || !outdated.count ||
        !visit_outdated(&folder, false, &redone, error)) {
        return error->status == ASSIGNER_OK;
    }
    if (redone < outdated.count && has_old_circuit(circuit)) {
        return set_error(error, ASSIGNER_BAD_INPUT, IN_FILE(request->out_dir),
                         "the new circuit would lie beside witnesses of another, which "
                         "this batch %s not redo (%" PRIu64 " lines); remove them, or give another "
                         "--out-dir",
                         is_regular(request->batch) ? "does" : "may", outdated.count - redone);
    }
    return visit_outdated(&folder, true, &redone, error);
}

bool batch_write_circuit(Session *session) {
    if (!make_way(session) || assigner_run_write(session->run, &session->request->outputs,
                                                 &session->error) != ASSIGNER_OK) {
        return false;
    }
    assigner_run_free(session->run);
    assigner_program_free(session->program);
    session->run = NULL;
    session->program = NULL;
    return true;
}
