// snarkjs's public.json: the results' wires, and then those of the public inputs.
#include "assigner/statement.h"

#include <inttypes.h>

#include "api/handles.h"
#include "inputs/wires.h"
#include "plan/statement.h"

static bool split_wires(Statement *statement, const NumList *wires, const Interface *interface,
                        NumPool *numbers) {
    uint64_t inputs = interface_input_values(interface, numbers);
    uint64_t all_results = interface_result_values(interface);
    uint64_t results = statement->hides_result ? 0 : all_results;
    if (wires->count != results + inputs) {
        diag_report(numbers->diag, ASSIGNER_BAD_INPUT, (Place){.file = statement->file},
                    "the number of public values is %zu, but '%s' has %" PRIu64
                    " for its result and then %" PRIu64 " for its inputs",
                    wires->count, interface->entry->source_name, results, inputs);
        if (wires->count == inputs || wires->count == all_results + inputs) {
            diag_note(numbers->diag, NOWHERE, "that suits a circuit made %s --private-output",
                      statement->hides_result ? "without" : "with");
        }
        return false;
    }
    statement->results = (PublicValues){wires->items, results, 0};
    statement->inputs = (PublicValues){inputs ? wires->items + results : NULL, inputs, results};
    return true;
}

static bool print_statement(const Interface *interface, bool hides_result,
                            const assigner_json *values, assigner_base base,
                            assigner_printer printer, NumPool *numbers) {
    if (!values->name && !values->text) {
        return DIAG_FAIL(numbers->diag, ASSIGNER_BAD_INPUT, NOWHERE, "no public values are given");
    }
    InputFile file = {values->name ? values->name : "public values", values->text, values->size};
    Statement statement = {.file = file.name, .hides_result = hides_result};
    NumList wires = {0};
    bool done = wires_read(&wires, file, numbers) &&
                split_wires(&statement, &wires, interface, numbers) &&
                statement_print_json(&statement, interface, base, printer, numbers);
    VEC_FREE(&wires);
    return done;
}

assigner_status assigner_plan_statement(const assigner_plan *plan, bool private_output,
                                        const assigner_json *values, assigner_base base,
                                        assigner_printer printer, assigner_error *error) {
    *error = (assigner_error){0};
    if (!plan->stored.description.is_r1cs) {
        diag_report(error, ASSIGNER_BAD_INPUT, (Place){.file = plan->stored.name},
                    "the plan is for a table, and public.json belongs to an R1CS; save the plan "
                    "with --r1cs");
        return error->status;
    }
    NumPool numbers;
    Arena arena = {0};
    Interface interface;
    num_pool_init(&numbers, error);
    if (interface_of_plan(&interface, &plan->stored.description, &numbers, &arena)) {
        print_statement(&interface, private_output, values, base, printer, &numbers);
    }
    arena_free(&arena);
    num_pool_free(&numbers);
    return error->status;
}

static bool read_public_lengths(assigner_run *run) {
    const assigner_options *options = &run->options;
    const IrFunction *entry = run->entry;
    if (options->public_inputs || options->public_text || options->inputs || options->inputs_text) {
        return run_read_public_inputs(run);
    }
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        if (!entry->parameters[i].is_private && inputs_give_length(&entry->parameters[i])) {
            Text name = {0};
            describe_parameter(&name, entry, i);
            diag_report_code(&run->diag, ASSIGNER_CODE_MISSING_LENGTHS, entry->place,
                             "the public values depend on the length of '%s'; give -i a file with "
                             "inputs of the right lengths, and any values",
                             text_string(&name));
            text_free(&name);
            return false;
        }
    }
    const InputChoice blank = {.is_optional = true};
    return inputs_read_given(&run->inputs, run->program->module, entry, blank, blank, &run->diag);
}

static bool read_interface(Interface *interface, assigner_run *run) {
    const IrFunction *entry = run->entry;
    Argument *arguments = ARENA_NEW(&run->arena, Argument, entry->parameter_count);
    if (!arguments) {
        return diag_out_of_memory(&run->diag);
    }
    if (!read_public_lengths(run)) {
        return false;
    }
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        InputArgument given = run->inputs.arguments.items[i];
        if (!entry->parameters[i].is_private) {
            arguments[i] = (Argument){given.type, given.count, given.is_string};
        }
    }
    return interface_of_entry(interface, entry, arguments,
                              num_from_mpz(&run->numbers, run->field->modulus), &run->numbers,
                              &run->arena);
}

assigner_status assigner_program_statement(const assigner_program *program,
                                           const assigner_field *field,
                                           const assigner_options *options,
                                           const assigner_json *values, assigner_base base,
                                           assigner_printer printer, assigner_error *error) {
    assigner_run *run = run_open(program, field, options, error);
    if (!run) {
        return error->status;
    }
    Interface interface;
    if (read_interface(&interface, run)) {
        print_statement(&interface, run->options.private_output, values, base, printer,
                        &run->numbers);
    }
    run_take_error(run, error);
    assigner_run_free(run);
    return error->status;
}
