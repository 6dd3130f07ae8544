#include <inttypes.h>
#include <stdio.h>

#include "assigner/audit.h"
#include "cli/commands.h"
#include "cli/session.h"

static const char introduction[] =
    "usage: assigner audit -b PROGRAM [-i FILE] [-p FILE] [--inputs FILE] [options]\n"
    "\n"
    "Looks for an assignment that satisfies the circuit with these inputs and other\n"
    "results, or for any at all if the program fails on them. Prints the verdict. It\n"
    "holds the private inputs fixed too, so it says nothing about other inputs.\n"
    "\n"
    "Exit status: 0 proved; 1 forged; 3 undecided. An error prints no verdict.\n";

static const char examples[] = "  assigner audit -b root.c -i public.json -p private.json\n"
                               "  assigner check root.forged.crct root.forged.tbl\n";

static const struct {
    const char *word;
    assigner_status status;
} VERDICTS[] = {[ASSIGNER_UNDECIDED] = {"undecided", ASSIGNER_UNSUPPORTED},
                [ASSIGNER_PROVED] = {"proved", ASSIGNER_OK},
                [ASSIGNER_FORGED] = {"forged", ASSIGNER_FAILED}};

// NULL after an error.
static assigner_audit *audit_program(Session *session, assigner_error *error) {
    assigner_options options = session->request->options;
    assigner_audit *audit = NULL;
    options.progress = (assigner_progress){progress_begin, &session->progress};
    assigner_audit_program(&audit, session->program, session->field, &options,
                           session->request->audit_steps, error);
    return audit;
}

static void report_finding(assigner_error *error, assigner_status status,
                           const assigner_audit *audit) {
    *error = *assigner_audit_finding(audit);
    error->status = status;
}

// If the program has failed too, that is said first.
static void report_undecided(Session *session, const assigner_audit *audit) {
    assigner_error *error = &session->error;
    if (error->status == ASSIGNER_OK) {
        report_finding(error, ASSIGNER_UNSUPPORTED, audit);
    } else {
        error->status = ASSIGNER_UNSUPPORTED;
        add_lines(error, assigner_audit_finding(audit));
    }
    add_line(error, ASSIGNER_SEVERITY_NOTE, NO_FILE,
             "the audit is undecided after %" PRIu64 " steps, so nothing was "
             "written; give --audit more, or run `assigner audit` to see where",
             assigner_audit_steps(audit));
}

bool run_and_audit(Session *session) {
    const Request *request = session->request;
    assigner_audit *audit = NULL;
    if (session_run(session, request->options)) {
        assigner_audit_run(&audit, session->run, request->audit_steps, &session->error);
    } else if (session->error.status == ASSIGNER_FAILED) {
        audit = audit_program(session, &(assigner_error){0});
    }
    if (!audit) {
        return false;
    }
    assigner_verdict verdict = assigner_audit_verdict(audit);
    if (verdict == ASSIGNER_FORGED) {
        report_finding(&session->error, ASSIGNER_FAILED, audit);
        add_line(&session->error, ASSIGNER_SEVERITY_NOTE, NO_FILE,
                 "`assigner audit` names the guess, and writes the forgery");
    } else if (verdict == ASSIGNER_PROVED) {
        progress_note(&session->progress,
                      assigner_error_diagnostic(assigner_audit_finding(audit), 0));
    } else {
        report_undecided(session, audit);
    }
    assigner_audit_free(audit);
    return session->error.status == ASSIGNER_OK;
}

static bool write_forgery(Session *session, assigner_audit *audit, char paths[2][PATH_MAX]) {
    static const char *const EXTENSIONS[2][2] = {{"forged.crct", "forged.tbl"},
                                                 {"forged.r1cs", "forged.wtns"}};
    const Request *request = session->request;
    for (size_t i = 0; i < 2; i++) {
        default_output(paths[i], request->out_dir, request->files.paths.items[0],
                       EXTENSIONS[request->options.r1cs][i]);
    }
    return assigner_audit_write(audit, paths[0], paths[1], &session->error) == ASSIGNER_OK;
}

static void report(Session *session, assigner_audit *audit) {
    assigner_error *error = &session->error;
    assigner_verdict verdict = assigner_audit_verdict(audit);
    char paths[2][PATH_MAX];
    progress_stop(&session->progress);
    if (verdict == ASSIGNER_FORGED && !write_forgery(session, audit, paths)) {
        print_message(assigner_audit_finding(audit));
        return;
    }
    puts(VERDICTS[verdict].word);
    if (verdict == ASSIGNER_PROVED) {
        print_message(assigner_audit_finding(audit));
        return;
    }
    report_finding(error, VERDICTS[verdict].status, audit);
    if (verdict == ASSIGNER_FORGED) {
        add_line(error, ASSIGNER_SEVERITY_NOTE, NO_FILE,
                 "the forgery is in %s, for the circuit in %s", paths[1], paths[0]);
    } else {
        add_line(error, ASSIGNER_SEVERITY_NOTE, NO_FILE,
                 "gave up after %" PRIu64 " steps; --max-steps allows more",
                 assigner_audit_steps(audit));
    }
}

static bool parse(Request *request, int argc, char **argv, int *status) {
    assigner_options *run = &request->options;
    const char *units = NULL;
    const Option options[] = {
        SOURCE_OPTIONS(&request->files),
        {0, "entry", "NAME", "the function to run, by source or mangled name", .word = &run->entry},
        {'i', "public-input", "FILE", "the public inputs", .word = &run->public_inputs,
         .traits = OPTION_READS},
        {'p', "private-input", "FILE", "the private inputs", .word = &run->private_inputs,
         .traits = OPTION_READS},
        SINGLE_INPUT_OPTION(&run->inputs),
        {0, "r1cs", NULL, "audit the R1CS; the default field is then bn254", .flag = &run->r1cs},
        FIELD_OPTIONS(&request->field, &request->modulus),
        {0, "max-iterations", "N", "as for the main command", .number = &run->max_iterations},
        {0, "budget", "BUDGET", "likewise", .word = &run->budget},
        UNITS_OPTION(&units),
        {0, "max-allocation", "BYTES", "likewise", .number = &run->max_allocation},
        {0, "max-instructions", "N", "likewise", .number = &run->max_instructions},
        {0, "max-operations", "N", "likewise", .number = &run->max_operations},
        {0, "max-call-depth", "N", "likewise", .number = &run->max_call_depth},
        {0, "max-memory", "BYTES", "likewise", .number = &run->max_memory},
        {0, "trust-hints", NULL, "always so here: an unchecked hint shows as a forgery",
         .flag = &run->trust_hints},
        {0, "max-steps", "N", "give up after this much work (default: by the\ncircuit's size)",
         .number = &request->audit_steps},
        {0, "out-dir", "FOLDER", "where a forgery goes, as STEM.forged.tbl or .wtns",
         .word = &request->out_dir},
        {0},
    };
    if (!options_parse(&(Syntax){introduction, options, NULL, examples}, argc, argv, status)) {
        return false;
    }
    run->units = (assigner_units)choice_index(UNITS_CHOICES, units);
    if (run->r1cs && !request->field && !request->modulus) {
        request->field = "bn254";
    }
    *status = ASSIGNER_BAD_INPUT;
    return sources_given(&request->files);
}

int audit_command(int argc, char **argv) {
    Request request = {.level = LOG_NOTES};
    int status = ASSIGNER_OK;
    if (parse(&request, argc, argv, &status)) {
        Session session;
        session_start(&session, &request);
        assigner_audit *audit =
            session_compile(&session) ? audit_program(&session, &session.error) : NULL;
        if (audit) {
            report(&session, audit);
        }
        assigner_audit_free(audit);
        status = session_finish(&session);
    }
    request_free(&request);
    return status;
}
