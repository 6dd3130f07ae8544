#include <stdio.h>

#include "assigner/inputs.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/sources.h"

static const char introduction[] =
    "usage: assigner inputs -b FILE... [--public | --private | --all] [options]\n"
    "\n"
    "Prints a template of each input file that the circuit takes, the public one first.\n";

typedef struct {
    const char *entry;
    bool wants_public;
    bool wants_private;
    bool wants_all;
    const char *heading; // of the next template
    bool has_printed;
} Request;

// Headings go to stderr, so that stdout holds only JSON.
static void print_template(void *context, const char *text, size_t size) {
    Request *request = context;
    (void)fputs(request->wants_public == request->wants_private ? request->heading : "", stderr);
    (void)fwrite(text, 1, size, stdout);
    (void)fflush(stdout);
    request->has_printed = true;
}

static void print_single_template(const assigner_program *program, const char *entry,
                                  assigner_error *error) {
    if (assigner_program_single_template(program, entry, (assigner_printer){print_to_stdout, NULL},
                                         error) == ASSIGNER_OK) {
        assigner_program_privacy(program, entry, (assigner_printer){print_to_stderr, NULL}, error);
    }
}

static void print_templates(const assigner_program *program, Request *request,
                            assigner_error *error) {
    assigner_printer printer = {print_template, request};
    if (request->wants_all) {
        print_single_template(program, request->entry, error);
        return;
    }
    if (request->wants_public || !request->wants_private) {
        request->heading = "public inputs, for -i (--public prints only these):\n";
        assigner_program_template(program, request->entry, false, printer, error);
    }
    if (!error->status && (request->wants_private || !request->wants_public)) {
        request->heading = "private inputs, for -p (--private prints only these):\n";
        assigner_program_template(program, request->entry, true, printer, error);
    }
    if (!error->status && !request->has_printed) {
        (void)puts("[]");
    }
}

int inputs_command(int argc, char **argv) {
    SourceOptions files = {0};
    Request request = {0};
    const Option options[] = {
        SOURCE_OPTIONS(&files),
        {0, "entry", "NAME", "the function, if several or none are marked", .word = &request.entry},
        {0, "public", NULL, "print only the file for -i", .flag = &request.wants_public},
        {0, "private", NULL, "print only the file for -p", .flag = &request.wants_private},
        {0, "all", NULL, "print the one file for --inputs", .flag = &request.wants_all},
        {0},
    };
    int status = ASSIGNER_OK;
    if (options_parse(&(Syntax){introduction, options, &files.paths, NULL}, argc, argv, &status)) {
        status = ASSIGNER_BAD_INPUT;
        if (request.wants_all && (request.wants_public || request.wants_private)) {
            usage_error("--all does not go with --public or --private");
        } else if (sources_given(&files)) {
            assigner_error error = {0};
            assigner_program *program = NULL;
            assigner_sources sources = sources_from_options(&files, request.entry, NULL);
            if (assigner_program_compile(&program, &sources, &error) == ASSIGNER_OK) {
                print_templates(program, &request, &error);
            }
            assigner_program_free(program);
            status = finish(&error);
        }
    }
    sources_free(&files);
    return status;
}
