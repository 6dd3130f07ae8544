#include <stdlib.h>

#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/proof_session.h"

static const char introduction[] =
    "usage: assigner prove -b PROGRAM [-i FILE] [-p FILE] [--inputs FILE] [-o PROOF] [options]\n"
    "       assigner prove --plan PLAN -c CIRCUIT [-i FILE] [-p FILE] [-o PROOF] [options]\n"
    "       assigner prove CIRCUIT TABLE [-o PROOF] [options]\n"
    "       assigner prove (-b PROGRAM | --plan PLAN -c CIRCUIT) --batch FILE --out-dir FOLDER\n"
    "\n"
    "Runs a program, checks its table, writes a zero-knowledge proof, and prints the\n"
    "results. The proof shows the results and the lengths of private inputs, and nothing\n"
    "else of those. The prover is zcash's halo2, which needs no trusted set-up, and takes\n"
    "the fields pallas and vesta.\n"
    "\n"
    "Exit status: 0 done; 1 the program failed on these inputs, or the check did;\n"
    "2 bad usage or malformed input; 3 unsupported or over a limit.\n";

static const char examples[] =
    "  Write total.proof:\n"
    "    assigner prove -b total.c -i public.json -p private.json\n"
    "  Compile once, then prove one set of inputs, or each line of a file:\n"
    "    assigner -b total.c --generate-type circuit --save-plan total.plan\n"
    "    assigner prove --plan total.plan -c total.crct -i public.json -p private.json\n"
    "    assigner prove --plan total.plan -c total.crct --batch inputs.jsonl --out-dir proofs\n";

// Points into itself and into the arguments, so it cannot be copied.
typedef struct {
    Request request;
    Flags flags;
    const char *circuit;
    const char *table;
    const char *output;
    WordList operands;
    char default_output[PATH_MAX];
} Order;

static bool take_operands(Order *order) {
    if (order->operands.count == 2 && !order->circuit && !order->table) {
        order->circuit = order->operands.items[0];
        order->table = order->operands.items[1];
        return true;
    }
    return !order->operands.count ||
           usage_error("unexpected argument '%s': prove takes -b PROGRAM, or --plan and -c, or a "
                       "circuit and a table",
                       order->operands.items[0]);
}

static bool check_source(Order *order, const Option *options) {
    Request *request = &order->request;
    if (order->table) {
        return (order->circuit || usage_error("a table needs its circuit: name it with -c FILE")) &&
               (!(request->plan || request->batch || request_has_inputs(request)) ||
                usage_error("--plan, --batch, -i, -p and --inputs do not go with a table, which is "
                            "assigned already")) &&
               proof_refuse_building(options, request);
    }
    if (request->plan) {
        return options_refuse(options, OPTION_BUILDS, "--plan",
                              "it needs the program, which a plan lacks") &&
               (order->circuit ||
                usage_error("--plan needs the circuit that was written with it: give -c FILE"));
    }
    return (!order->circuit ||
            usage_error("-c names a circuit to read, which goes with --plan or with -t")) &&
           sources_given(&request->files);
}

static void choose_output(Order *order) {
    const Request *request = &order->request;
    const char *stored = request->plan ? request->plan : order->table;
    if (!order->output) {
        order->output = default_output(order->default_output, NULL,
                                       stored ? stored : request->files.paths.items[0], "proof");
    }
}

static bool parse(Order *order, int argc, char **argv, int *status) {
    Request *request = &order->request;
    Flags *flags = &order->flags;
    const Option options[] = {
        SOURCE_OPTIONS(&request->files),
        ENTRY_OPTION(request),
        {'i', "public-input", "FILE", "the public inputs: a JSON array or object",
         .word = &request->options.public_inputs, .traits = OPTION_READS},
        {'p', "private-input", "FILE", "the private inputs",
         .word = &request->options.private_inputs, .traits = OPTION_READS},
        SINGLE_INPUT_OPTION(&request->options.inputs),
        {'o', "output", "FILE", "the proof to write (default: STEM.proof)", .word = &order->output,
         .traits = OPTION_ONE_RUN},
        SAVE_BUDGET_OPTION(request),
        FORMAT_OPTION(flags),
        {0, "json", NULL, "print the result as JSON, with its members' names",
         .flag = &request->prints_json},
        EFFORT_OPTIONS(flags),
        CIRCUIT_OPTIONS(request, flags),
        ONE_PROVER_OPTION(flags),
        {0, "plan", "FILE", "run this plan", .word = &request->plan, .traits = OPTION_READS,
         .heading = "in place of -b"},
        {'c', "circuit", "FILE", "the circuit of the plan, or of the table",
         .word = &order->circuit, .traits = OPTION_READS},
        {'t', "assignment-table", "FILE", "prove this table; its results print as field elements",
         .word = &order->table, .traits = OPTION_READS},
        {0, "batch", "FILE",
         "prove each line of inputs, as FOLDER/line-N.proof,\nand print its "
         "result as JSON",
         .word = &request->batch, .traits = OPTION_READS, .heading = "many proofs"},
        BATCH_FOLDER_OPTIONS(request, flags),
        {0},
    };
    if (!options_parse(&(Syntax){introduction, options, &order->operands, examples}, argc, argv,
                       status) ||
        !take_operands(order) || !check_source(order, options) ||
        (request->batch &&
         !options_refuse(options, OPTION_ONE_RUN, "--batch", "it is about a single proof")) ||
        !request_take_shared(request, flags)) {
        return false;
    }
    request->options.circuit_only = request->batch != NULL;
    choose_output(order);
    return true;
}

static bool budget_has_own_file(Session *session, const Order *order) {
    const char *budget = session->request->outputs.budget;
    return !budget || !is_same_file(budget, order->output) ||
           set_error(&session->error, ASSIGNER_BAD_INPUT, IN_FILE(budget),
                     "the budget and the proof need different files");
}

// Two names for a new file show themselves only once it is written.
static bool save_budget(Session *session, const Order *order) {
    return budget_has_own_file(session, order) && proof_save_budget(session) &&
           budget_has_own_file(session, order);
}

// Returns whether to print the results: behind a proof on stdout, they would spoil it.
static bool conclude(Session *session, const Order *order, assigner_proof *proof) {
    assigner_proof_free(proof);
    if (session->error.status != ASSIGNER_OK) {
        return false;
    }
    progress_stop(&session->progress);
    proof_print_summary(session, "wrote", order->output);
    return !is_standard_output(order->output);
}

static void prove_program(Session *session, const Order *order) {
    assigner_proof *proof = NULL;
    if (proof_open_field(session) && session_compile(session) &&
        session_run(session, session->request->options) && proof_key_of_run(session) &&
        save_budget(session, order)) {
        assigner_prove_run(&proof, session->key, session->run, order->output, &session->error);
    }
    if (conclude(session, order, proof)) {
        session_print_run(session);
    }
}

static void prove_plan(Session *session, const Order *order) {
    assigner_proof *proof = NULL;
    assigner_assignment *assignment =
        proof_key_of_plan(session, order->circuit) ? session_assign(session) : NULL;
    if (assignment) {
        assigner_prove_assignment(&proof, session->key, assignment, order->output, &session->error);
    }
    if (conclude(session, order, proof)) {
        session_print_assignment(session, assignment);
    }
    assigner_assignment_free(assignment);
}

static void prove_table(Session *session, const Order *order) {
    assigner_key_options options = proof_key_options(session);
    assigner_proof *proof = NULL;
    assigner_statement *statement = NULL;
    progress_begin(&session->progress, "reading the table");
    if (proof_open_field(session)) {
        assigner_prove_files(&proof, &statement, session->field, order->circuit, order->table,
                             &options, order->output, &session->error);
    }
    bool prints = conclude(session, order, proof);
    if (prints && session->request->prints_json) {
        assigner_statement_result_json(statement, session->request->base, STANDARD_OUTPUT,
                                       &session->error);
    } else if (prints) {
        proof_print_results(session, statement);
    }
    assigner_statement_free(statement);
}

int prove_command(int argc, char **argv) {
    Order order = {0};
    int status = ASSIGNER_OK;
    if (parse(&order, argc, argv, &status)) {
        Session session;
        session_start(&session, &order.request);
        if (order.request.batch) {
            prove_batch(&session, order.circuit);
        } else if (order.table) {
            prove_table(&session, &order);
        } else if (order.request.plan) {
            prove_plan(&session, &order);
        } else {
            prove_program(&session, &order);
        }
        status = session_finish(&session);
    }
    free((void *)order.operands.items);
    free((void *)order.flags.column_sizes.items);
    request_free(&order.request);
    return status;
}
