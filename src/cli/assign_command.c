#include "cli/assign_command.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "assigner/assigner.h"
#include "cli/messages.h"
#include "cli/sources.h"

static const char introduction[] =
    "usage: assigner -b PROGRAM [-i FILE] [-p FILE] [options]\n"
    "       assigner check CIRCUIT TABLE [options]\n"
    "       assigner compile -b FILE... [options]\n"
    "       assigner kernels [options]\n"
    "\n"
    "Runs a program on its inputs, prints the results, and writes a circuit and an\n"
    "assignment table for the Placeholder prover, or an R1CS and its witness. Each\n"
    "subcommand has its own --help.\n"
    "\n"
    "Exit status: 0 done; 1 the program failed on these inputs, or a check did;\n"
    "2 bad usage or malformed input; 3 unsupported or over a limit.\n";

typedef struct {
    SourceOptions files;
    const char *field;
    const char *modulus;
    const char *format;
    bool check;
    assigner_options options;
    assigner_outputs outputs;
    char default_circuit[PATH_MAX];
    char default_table[PATH_MAX];
} Request;

static bool parse(Request *request, int argc, char **argv, int *status) {
    assigner_options *run = &request->options;
    assigner_outputs *outputs = &request->outputs;
    const Option options[] = {
        SOURCE_OPTIONS(&request->files),
        {'i', "public-input", "FILE", "the public inputs: a JSON array",
         .word = &run->public_inputs},
        {'p', "private-input", "FILE", "the private inputs", .word = &run->private_inputs},
        {'c', "circuit", "FILE", "the circuit to write (default: STEM.crct)",
         .word = &outputs->circuit},
        {'t', "assignment-table", "FILE", "the table to write (default: STEM.tbl)",
         .word = &outputs->table},
        {0, "r1cs", "FILE",
         "write an R1CS instead, in circom's format;\nthe default field is then bn254",
         .word = &outputs->r1cs},
        {0, "wtns", "FILE", "its witness (default: STEM.wtns)", .word = &outputs->witness},
        {0, "sym", "FILE", "the names of its inputs and results", .word = &outputs->symbols},
        FIELD_OPTIONS(&request->field, &request->modulus),
        {0, "entry", "NAME", "the function to run, by source or mangled name", .word = &run->entry},
        {0, "check", NULL, "evaluate every constraint before writing", .flag = &request->check},
        {0, "private-output", NULL, "keep the results out of the public values",
         .flag = &run->private_output},
        {'f', "print-circuit-output-format", "dec|hex", "how results print (default: dec)",
         .word = &request->format},
        {0, "max-iterations", "N",
         "allow N rounds of each loop that inputs steer,\ninstead of pinning those inputs",
         .number = &run->max_iterations},
        {0, "max-allocation", "BYTES", "the limit for an allocation of unknown size",
         .number = &run->max_allocation},
        {0, "max-instructions", "N", "give up after running this many instructions",
         .number = &run->max_instructions},
        {0, "trace", "FILE", "write each executed instruction with its value",
         .word = &outputs->trace},
        {0, "profile", "FILE",
         "print where the constraints or rows go,\nand write that as folded stacks",
         .word = &outputs->profile},
        {0, "stats", "FILE", "write sizes, times and peak memory as JSON", .word = &outputs->stats},
        {0},
    };
    if (!options_parse(&(Syntax){introduction, options, NULL}, argc, argv, status)) {
        return false;
    }
    run->keep_trace = outputs->trace != NULL;
    run->keep_profile = outputs->profile != NULL;
    run->r1cs = outputs->r1cs || outputs->witness || outputs->symbols;
    if (run->r1cs && (outputs->circuit || outputs->table)) {
        return usage_error("-c and -t do not go with --r1cs, --wtns and --sym");
    }
    if (run->r1cs && !request->field && !request->modulus) {
        request->field = "bn254";
    }
    run->printer.write = print_to_stderr;
    return sources_given(&request->files);
}

static void name_default_outputs(Request *request) {
    assigner_outputs *outputs = &request->outputs;
    bool r1cs = request->options.r1cs;
    const char **circuit = r1cs ? &outputs->r1cs : &outputs->circuit;
    const char **table = r1cs ? &outputs->witness : &outputs->table;
    if (!*circuit) {
        *circuit = sources_default_output(request->default_circuit, &request->files,
                                          r1cs ? "r1cs" : "crct");
    }
    if (!*table) {
        *table =
            sources_default_output(request->default_table, &request->files, r1cs ? "wtns" : "tbl");
    }
}

// Results come last, so that they are printed only if everything else succeeded.
static void deliver(assigner_run *run, const Request *request, assigner_error *error) {
    for (size_t i = 0; i < assigner_run_note_count(run); i++) {
        (void)fprintf(stderr, "%s\n", assigner_run_note(run, i));
    }
    if ((request->check && assigner_run_check(run, error) != ASSIGNER_OK) ||
        assigner_run_write(run, &request->outputs, error) != ASSIGNER_OK) {
        return;
    }
    const bool is_hex = request->format && strcmp(request->format, "hex") == 0;
    for (size_t i = 0; i < assigner_run_result_count(run); i++) {
        puts(assigner_run_result(run, i, is_hex ? ASSIGNER_HEX : ASSIGNER_DECIMAL));
    }
}

int assign_command(int argc, char **argv) {
    Request request = {0};
    int status = ASSIGNER_OK;
    if (!parse(&request, argc, argv, &status)) {
        sources_free(&request.files);
        return status;
    }
    name_default_outputs(&request);
    assigner_sources sources = sources_from_options(&request.files);
    assigner_error error = {0};
    assigner_field *field = NULL;
    assigner_program *program = NULL;
    assigner_run *run = NULL;
    if (assigner_field_open(&field, request.field, request.modulus, &error) == ASSIGNER_OK &&
        assigner_program_compile(&program, &sources, &error) == ASSIGNER_OK &&
        assigner_run_program(&run, program, field, &request.options, &error) == ASSIGNER_OK) {
        deliver(run, &request, &error);
    }
    status = finish(&error);
    assigner_run_free(run);
    assigner_program_free(program);
    assigner_field_free(field);
    sources_free(&request.files);
    return status;
}
