// zkLLVM's file of the public inputs' column.
#include "api/handles.h"
#include "interp/entry.h"

static void describe_rows(Text *lines, assigner_run *run, const Trace *trace,
                          const InputLeaf *leaf) {
    const IrType number = {.kind = IR_TYPE_INTEGER};
    Num whole = num_from_mpz(&run->numbers, leaf->value);
    uint32_t step = entry_part_bits(trace, leaf->type);
    for (uint32_t offset = 0; offset < leaf->type->bits; offset += step) {
        describe_leaf(lines, &run->numbers, &number, num_bits(&run->numbers, whole, offset, step),
                      false, ASSIGNER_DECIMAL);
        text_append(lines, " \n", 2); // zkLLVM ends each line with a space
    }
}

static bool write_rows(Output *output, assigner_run *run) {
    Trace trace;
    Text lines = {0};
    trace_init(&trace, &run->numbers, num_from_mpz(&run->numbers, run->field->modulus));
    for (size_t i = 0; i < run->inputs.leaves.count; i++) {
        const InputLeaf *leaf = &run->inputs.leaves.items[i];
        if (!run->entry->parameters[leaf->parameter].is_private) {
            describe_rows(&lines, run, &trace, leaf);
        }
    }
    output_write(output, lines.items, lines.count);
    bool done = !lines.failed || diag_out_of_memory(&run->diag);
    text_free(&lines);
    trace_free(&trace);
    return done && diag_ok(&run->diag);
}

assigner_status assigner_write_input_column(const assigner_program *program,
                                            const assigner_field *field,
                                            const assigner_options *options, const char *path,
                                            assigner_error *error) {
    assigner_run *run = run_open(program, field, options, error);
    if (!run) {
        return error->status;
    }
    Output output = {0};
    bool done = run_read_public_inputs(run) &&
                output_open_among(&output, &path, 0, &run->sources, OUTPUT_PUBLIC, &run->diag) &&
                write_rows(&output, run) && output_commit(&output, 1, &run->diag);
    output_close(&output);
    run_take_error(run, error);
    assigner_run_free(run);
    return done ? ASSIGNER_OK : error->status;
}
