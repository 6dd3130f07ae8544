#include <stdlib.h>

#include "cli/commands.h"
#include "cli/proof_session.h"

static const char introduction[] =
    "usage: assigner verify -b PROGRAM [-i FILE] PROOF [options]\n"
    "       assigner verify -b PROGRAM --save-key KEY [options]\n"
    "       assigner verify --key KEY [-i FILE] PROOF [options]\n"
    "       assigner verify -c CIRCUIT (--plan PLAN | --fixed-table TABLE) [-i FILE] PROOF\n"
    "\n"
    "Verifies a proof for your public inputs, and then prints its results. The circuit\n"
    "comes from your program and flags, or from files that you made, and never from the\n"
    "prover. So give the flags that shaped the prover's circuit.\n"
    "\n"
    "Exit status: 0 the proof holds; 1 it does not; 2 bad usage or a damaged file;\n"
    "3 unsupported or over a limit.\n";

static const char examples[] = "  From the program:\n"
                               "    assigner verify -b total.c -i public.json total.proof\n"
                               "  Compile once, and verify without the program from then on:\n"
                               "    assigner verify -b total.c --save-key total.key\n"
                               "    assigner verify --key total.key -i public.json total.proof\n";

// Points into itself and into the arguments, so it cannot be copied.
typedef struct {
    Request request;
    Flags flags;
    const char *key;
    const char *new_key;
    const char *circuit;
    const char *table;
    WordList operands;
} Order;

static bool check_task(const Order *order) {
    const Request *request = &order->request;
    if (request_fits_budget(request)) {
        return usage_error("a verifier fits no budget; give the one that the prover's fit printed");
    }
    if (!order->new_key) {
        return order->operands.count == 1 ||
               usage_error("verify takes one proof, not %zu, or else --save-key",
                           order->operands.count);
    }
    return (!(order->operands.count || order->key || request->prints_json) ||
            usage_error("--save-key verifies nothing, so a proof, --key and --json do not go with "
                        "it")) &&
           (request->files.paths.count || !request_has_inputs(request) ||
            usage_error("with --save-key, inputs serve only to build the circuit from -b"));
}

static bool check_source(Order *order, const Option *options) {
    Request *request = &order->request;
    const int stored = !!order->key + !!request->plan + !!order->table;
    if (stored > 1) {
        return usage_error("give only one of --key, --plan and --fixed-table");
    }
    if (!order->circuit != !(request->plan || order->table)) {
        return usage_error("-c goes with --plan or with --fixed-table, and each of those needs it");
    }
    if (order->table) {
        return proof_refuse_building(options, request);
    }
    return stored ? options_refuse(options, OPTION_BUILDS, order->key ? "--key" : "--plan",
                                   "the circuit is made already")
                  : sources_given(&request->files);
}

static bool parse(Order *order, int argc, char **argv, int *status) {
    Request *request = &order->request;
    Flags *flags = &order->flags;
    const Option options[] = {
        SOURCE_OPTIONS(&request->files),
        ENTRY_OPTION(request),
        {'i', "public-input", "FILE", "the public inputs: a JSON array or object",
         .word = &request->options.public_inputs, .traits = OPTION_READS},
        {0, "inputs", "FILE", "or one object, keyed by name, that may lack the\nprivate ones",
         .word = &request->options.inputs, .traits = OPTION_READS},
        {'p', "private-input", "FILE",
         "a sample, of which only the lengths count\n(default: the lengths that the proof gives)",
         .word = &request->options.private_inputs, .traits = OPTION_READS | OPTION_BUILDS},
        FORMAT_OPTION(flags),
        {0, "json", NULL, "print the public inputs, the result and the\nprivate lengths, by name",
         .flag = &request->prints_json},
        {0, "save-key", "FILE", "write all that verifying needs of the circuit",
         .word = &order->new_key},
        EFFORT_OPTIONS(flags),
        CIRCUIT_OPTIONS(request, flags),
        ONE_PROVER_OPTION(flags),
        {0, "key", "FILE", "a key that you saved", .word = &order->key, .traits = OPTION_READS,
         .heading = "in place of -b"},
        {'c', "circuit", "FILE", "or a circuit that you wrote", .word = &order->circuit,
         .traits = OPTION_READS},
        {0, "plan", "FILE", "with its plan", .word = &request->plan, .traits = OPTION_READS},
        {0, "fixed-table", "FILE",
         "or with its fixed columns; then each public value\nis a field element",
         .word = &order->table, .traits = OPTION_READS},
        {0},
    };
    return options_parse(&(Syntax){introduction, options, &order->operands, examples}, argc, argv,
                         status) &&
           check_source(order, options) && check_task(order) && request_take_shared(request, flags);
}

static bool open_stored_key(Session *session, const Order *order) {
    assigner_key_options options = proof_key_options(session);
    assigner_error *error = &session->error;
    progress_begin(&session->progress, "reading the circuit");
    if (order->request.plan) {
        return proof_key_of_plan(session, order->circuit);
    }
    if (order->table) {
        return proof_open_field(session) &&
               assigner_key_from_files(&session->key, session->field, order->circuit, order->table,
                                       &options, error) == ASSIGNER_OK;
    }
    return assigner_key_load(&session->key, order->key, &options, error) == ASSIGNER_OK &&
           (!order->request.options.inputs || session_say_what_is_public(session, error));
}

static void save_key(Session *session, const Order *order) {
    assigner_options options = order->request.options;
    options.circuit_only = true;
    bool has_key = order->request.files.paths.count
                       ? proof_open_field(session) && session_compile(session) &&
                             session_run(session, options) && proof_key_of_run(session)
                       : open_stored_key(session, order);
    if (has_key &&
        assigner_key_save(session->key, order->new_key, &session->error) == ASSIGNER_OK) {
        progress_stop(&session->progress);
        proof_print_summary(session, "wrote", order->new_key);
    }
}

// NULL after an error.
static assigner_statement *verify(Session *session, const Order *order,
                                  const assigner_proof *proof) {
    assigner_options options = order->request.options;
    assigner_statement *statement = NULL;
    if (!order->request.files.paths.count) {
        assigner_verify_options inputs = {.public_inputs.name = options.public_inputs,
                                          .inputs.name = options.inputs};
        if (open_stored_key(session, order)) {
            assigner_verify(&statement, session->key, proof, &inputs, &session->error);
        }
    } else if (proof_open_field(session) && session_compile(session)) {
        assigner_key_options key_options = proof_key_options(session);
        options.progress = key_options.progress;
        assigner_verify_program(&statement, session->program, session->field, &options, proof,
                                &key_options, &session->error);
    }
    return statement;
}

static void verify_file(Session *session, const Order *order) {
    const char *path = order->operands.items[0];
    assigner_proof *proof = NULL;
    assigner_statement *statement =
        assigner_proof_load(&proof, path, &session->error) == ASSIGNER_OK
            ? verify(session, order, proof)
            : NULL;
    progress_stop(&session->progress);
    if (statement) {
        proof_print_summary(session, "verified", path);
        if (order->request.prints_json) {
            assigner_statement_json(statement, order->request.base, STANDARD_OUTPUT,
                                    &session->error);
        } else {
            proof_print_results(session, statement);
        }
    }
    assigner_statement_free(statement);
    assigner_proof_free(proof);
}

int verify_command(int argc, char **argv) {
    Order order = {0};
    int status = ASSIGNER_OK;
    if (parse(&order, argc, argv, &status)) {
        Session session;
        session_start(&session, &order.request);
        (order.new_key ? save_key : verify_file)(&session, &order);
        status = session_finish(&session);
    }
    free((void *)order.operands.items);
    free((void *)order.flags.column_sizes.items);
    request_free(&order.request);
    return status;
}
