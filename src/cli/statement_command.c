#include <stdlib.h>
#include <string.h>

#include "assigner/statement.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/sources.h"

static const char introduction[] =
    "usage: assigner statement (-b PROGRAM | --plan PLAN) PUBLIC_JSON [options]\n"
    "\n"
    "Prints what a Groth16 proof states, as a line of JSON: the numbers of snarkjs's\n"
    "public.json as the program's inputs and result, with their names and signs. It\n"
    "does not verify the proof.\n";

static const char examples[] = "  Verify a proof, then read what it says:\n"
                               "    snarkjs groth16 verify key.json public.json proof.json\n"
                               "    assigner statement -b total.c public.json\n";

typedef struct {
    SourceOptions files;
    WordList operands;
    const char *plan;
    const char *field;
    const char *modulus;
    const char *format;
    assigner_options options;
} Request;

static bool is_complete(const Request *request, const Option *options) {
    const Option *builds = request->plan ? options_given(options, OPTION_BUILDS) : NULL;
    if (builds && builds->letter) {
        return usage_error("-%c does not go with --plan", builds->letter);
    }
    if (builds) {
        return usage_error("--%s does not go with --plan", builds->name);
    }
    return (request->plan || sources_given(&request->files)) &&
           (request->operands.count == 1 || usage_error("give one file: snarkjs's public.json"));
}

static void print_statement(const Request *request, assigner_error *error) {
    const assigner_json values = {.name = request->operands.items[0]};
    const assigner_printer printer = {print_to_stdout, NULL};
    bool is_hex = request->format && strcmp(request->format, "hex") == 0;
    assigner_base base = is_hex ? ASSIGNER_HEX : ASSIGNER_DECIMAL;
    if (request->plan) {
        assigner_plan *plan = NULL;
        if (assigner_plan_load(&plan, request->plan, error) == ASSIGNER_OK) {
            assigner_plan_statement(plan, request->options.private_output, &values, base, printer,
                                    error);
        }
        assigner_plan_free(plan);
        return;
    }
    const char *name = request->field || request->modulus ? request->field : "bn254";
    assigner_sources sources =
        sources_from_options(&request->files, request->options.entry, request->options.budget);
    assigner_field *field = NULL;
    assigner_program *program = NULL;
    if (assigner_field_open(&field, name, request->modulus, error) == ASSIGNER_OK &&
        assigner_program_compile(&program, &sources, error) == ASSIGNER_OK) {
        assigner_program_statement(program, field, &request->options, &values, base, printer,
                                   error);
    }
    assigner_program_free(program);
    assigner_field_free(field);
}

// A file of inputs is never quoted, whatever its name.
static int report(const Request *request, const assigner_error *error) {
    if (error->status != ASSIGNER_OK && (is_about_file(error, request->options.inputs) ||
                                         is_about_file(error, request->options.public_inputs))) {
        print_message(error);
        return (int)error->status;
    }
    return finish(error);
}

int statement_command(int argc, char **argv) {
    Request request = {0};
    const Option options[] = {
        SOURCE_OPTIONS(&request.files),
        {0, "entry", "NAME", "the function, if several or none are marked",
         .word = &request.options.entry, .traits = OPTION_BUILDS},
        {0, "plan", "FILE", "a plan of the R1CS, in place of -b", .word = &request.plan,
         .traits = OPTION_READS},
        {'i', "public-input", "FILE",
         "public inputs, where they give a length; their\nvalues are not used",
         .word = &request.options.public_inputs, .traits = OPTION_BUILDS | OPTION_READS},
        {0, "inputs", "FILE", "or one file for all inputs, likewise",
         .word = &request.options.inputs, .traits = OPTION_BUILDS | OPTION_READS},
        {0, "private-output", NULL, "the circuit was made with this flag",
         .flag = &request.options.private_output},
        {0, "budget", "BUDGET", "likewise; which budget does not matter",
         .word = &request.options.budget, .traits = OPTION_BUILDS},
        {'e', "elliptic-curve-type", "NAME", "the circuit's field (default: bn254)",
         .word = &request.field, .traits = OPTION_BUILDS},
        {0, "modulus", "P", "or any odd prime, in decimal or 0x hex", .word = &request.modulus,
         .traits = OPTION_BUILDS},
        {'f', "print-circuit-output-format", "dec|hex", "how integers print (default: dec)",
         .word = &request.format},
        {0},
    };
    int status = ASSIGNER_OK;
    if (options_parse(&(Syntax){introduction, options, &request.operands, examples}, argc, argv,
                      &status)) {
        status = ASSIGNER_BAD_INPUT;
        if (is_complete(&request, options)) {
            assigner_error error = {0};
            print_statement(&request, &error);
            status = report(&request, &error);
        }
    }
    free((void *)request.operands.items);
    sources_free(&request.files);
    return status;
}
