#include "cli/flags.h"

#include <string.h>

static const char introduction[] =
    "usage: assigner -b PROGRAM [-i FILE] [-p FILE] [--inputs FILE] [options]\n"
    "       assigner --plan PLAN [-i FILE] [-p FILE] [--inputs FILE] [options]\n"
    "       assigner (-b PROGRAM | --plan PLAN) --batch FILE --out-dir FOLDER [options]\n"
    "       assigner prove -b PROGRAM [-i FILE] [-p FILE] [-o PROOF] [options]\n"
    "       assigner verify -b PROGRAM [-i FILE] PROOF [options]\n"
    "       assigner audit -b PROGRAM [-i FILE] [-p FILE] [--inputs FILE] [options]\n"
    "       assigner check CIRCUIT TABLE [options]\n"
    "       assigner compile -b FILE... [options]\n"
    "       assigner inputs -b FILE... [options]\n"
    "       assigner kernels [options]\n"
    "       assigner statement (-b PROGRAM | --plan PLAN) PUBLIC_JSON [options]\n"
    "\n"
    "Runs a program on its inputs, prints the results, and writes a circuit and an\n"
    "assignment table, or an R1CS and its witness. `assigner prove` goes on to a\n"
    "zero-knowledge proof. One file to read may be - for standard input. Each\n"
    "subcommand has its own --help.\n"
    "\n"
    "Exit status: 0 done; 1 the program failed on these inputs, or a check did;\n"
    "2 bad usage or malformed input; 3 unsupported or over a limit.\n";

static const char examples[] =
    "  Write total.proof, and verify it:\n"
    "    assigner prove -b total.c -i public.json -p private.json -o total.proof\n"
    "    assigner verify -b total.c -i public.json total.proof\n"
    "  Write total.crct and total.tbl, and check them:\n"
    "    assigner -b total.c -i public.json -p private.json --check\n"
    "  The same for snarkjs:\n"
    "    assigner -b total.c -i public.json -p private.json --r1cs total.r1cs\n"
    "  All inputs from one file, and the result as JSON:\n"
    "    assigner -b total.c --inputs input.json --json\n"
    "  What a verifier needs, without the prover's inputs:\n"
    "    assigner -b total.c --generate-type circuit --fixed-table total.fixed\n"
    "  Build once, then assign one witness, or one for each line of a file:\n"
    "    assigner -b total.c --generate-type circuit --save-plan total.plan\n"
    "    assigner --plan total.plan -i public.json -p private.json\n"
    "    assigner --plan total.plan --batch inputs.jsonl --out-dir tables\n";

enum {
    ZKLLVM = OPTION_ZKLLVM,
    BUILDS = OPTION_BUILDS,
    ONE_RUN = OPTION_ONE_RUN,
    READS = OPTION_READS
};

bool flags_parse(Flags *flags, Request *request, int argc, char **argv, int *status) {
    assigner_options *run = &request->options;
    assigner_outputs *outputs = &request->outputs;
    struct {
        Count stack_size;
        const char *policy;
        bool prints;
    } ignored = {0};
    const Option options[] = {
        SOURCE_OPTIONS(&request->files),
        ENTRY_OPTION(request),
        {'i', "public-input", "FILE", "the public inputs: a JSON array or object",
         .word = &run->public_inputs, .traits = ZKLLVM | READS},
        {'p', "private-input", "FILE", "the private inputs", .word = &run->private_inputs,
         .traits = ZKLLVM | READS},
        SINGLE_INPUT_OPTION(&run->inputs),
        EFFORT_OPTIONS(flags),

        {0, "generate-type", GENERATE_TYPES, "what to write (default: the first)",
         .word = &flags->generate, .traits = ZKLLVM, .heading = "outputs"},
        {'c', "circuit", "FILE", "the circuit to write (default: STEM.crct)",
         .word = &outputs->circuit, .traits = ZKLLVM | BUILDS},
        {'t', "assignment-table", "FILE", "the table to write (default: STEM.tbl)",
         .word = &outputs->table, .traits = ZKLLVM | ONE_RUN},
        {0, "fixed-table", "FILE",
         "a table with only the constant and selector\ncolumns filled, for a verifier",
         .word = &outputs->fixed_table, .traits = BUILDS},
        {0, "input-column", "FILE", "the file for public-input-column",
         .word = &request->input_column, .traits = ZKLLVM | BUILDS | ONE_RUN},
        {0, "r1cs", "FILE",
         "write an R1CS instead, in circom's format;\nthe default field is then bn254",
         .word = &outputs->r1cs, .traits = BUILDS},
        {0, "wtns", "FILE", "its witness (default: STEM.wtns)", .word = &outputs->witness,
         .traits = ONE_RUN},
        {0, "sym", "FILE", "the names of its inputs and results", .word = &outputs->symbols,
         .traits = BUILDS},
        {0, "wasm", "FILE", "its witness generator, with circom's interface",
         .word = &outputs->wasm, .traits = BUILDS},
        {0, "check", NULL, "evaluate every constraint before writing", .flag = &request->check,
         .traits = ZKLLVM | BUILDS | ONE_RUN},
        {0, "audit", "STEPS", "look for a forgery, with this much work",
         .number = &request->audit_steps, .traits = BUILDS | ONE_RUN},
        FORMAT_OPTION(flags),
        {0, "json", NULL, "print the result as JSON, with its members' names",
         .flag = &request->prints_json, .traits = ONE_RUN},
        {0, "trace", "FILE", "write each executed instruction with its value",
         .word = &outputs->trace, .traits = BUILDS | ONE_RUN},
        {0, "profile", "FILE",
         "print where the constraints or rows go,\nand write that as folded stacks",
         .word = &outputs->profile, .traits = BUILDS},
        {0, "report", "FILE", "write a web page of costs and public values",
         .word = &outputs->report, .traits = BUILDS | ONE_RUN},
        {0, "stats", "FILE", "write sizes, times and peak memory as JSON", .word = &outputs->stats,
         .traits = BUILDS},
        {0, "depfile", "FILE", "write the files that were read, as a rule for make",
         .word = &outputs->depfile, .traits = BUILDS | ONE_RUN},
        SAVE_BUDGET_OPTION(request),

        CIRCUIT_OPTIONS(request, flags),
        {0, "max-num-provers", "N",
         "follow zk_multi_prover, for up to N provers; each\nfile's name then ends in its prover's "
         "number",
         .number = &flags->max_provers, .most = MOST_PROVERS, .traits = ZKLLVM | BUILDS},
        {0, "publish-shared", NULL,
         "let provers share values that depend on private\ninputs, which makes those values public",
         .flag = &run->publish_shared, .traits = BUILDS},
        {0, "target-prover", "K", "write only this prover's files", .count = &flags->target_prover,
         .most = MOST_PROVERS - 1, .traits = ZKLLVM | ONE_RUN},

        {0, "save-plan", "FILE", "write the compiled witness program", .word = &outputs->plan,
         .traits = BUILDS, .heading = "many witnesses"},
        {0, "plan", "FILE", "run such a plan, in place of -b", .word = &request->plan,
         .traits = READS},
        {0, "batch", "FILE",
         "assign each line: {\"NAME\": VALUE, ...}, or\n{\"public\": INPUTS, \"private\": INPUTS}",
         .word = &request->batch, .traits = READS},
        BATCH_FOLDER_OPTIONS(request, flags),

        {'s', "stack-size", "BYTES", "the stack grows as needed", .count = &ignored.stack_size,
         .traits = ZKLLVM, .heading = "accepted for zkLLVM's sake, with no effect"},
        {0, "policy", "default", "there is one policy", .word = &ignored.policy, .traits = ZKLLVM},
        {0, "print_circuit_output", NULL, "results always print", .flag = &ignored.prints,
         .traits = ZKLLVM},
        {0},
    };
    return options_parse(&(Syntax){introduction, options, NULL, examples}, argc, argv, status) &&
           (!ignored.policy || strcmp(ignored.policy, "default") == 0 ||
            usage_error("--policy takes only default, not '%s'", ignored.policy)) &&
           (!request->plan || options_refuse(options, BUILDS, "--plan",
                                             "it needs the program, which a plan lacks")) &&
           (!request->batch ||
            options_refuse(options, ONE_RUN, "--batch", "it is about a single run"));
}
