// circom's .sym file: "label,wire,component,name" for each result and input.
#include "api/handles.h"

static void begin_line(Text *lines, uint32_t *wire) {
    ++*wire;
    text_printf(lines, "%u,%u,0,main.", *wire, *wire);
}

// A parameter with several wires numbers them, leaf by leaf and limb by limb.
static void add_input(Text *lines, uint32_t *wire, const Execution *execution, size_t input,
                      const size_t *first_inputs) {
    uint32_t parameter = execution->inputs.items[input].parameter;
    size_t index = input - first_inputs[parameter];
    bool has_more = input + 1 < execution->inputs.count &&
                    execution->inputs.items[input + 1].parameter == parameter;
    begin_line(lines, wire);
    size_t start = lines->count;
    describe_parameter(lines, execution->job.entry, parameter);
    for (size_t i = start; i < lines->count; i++) {
        if (lines->items[i] == ',' || (unsigned char)lines->items[i] < ' ') {
            lines->items[i] = '_';
        }
    }
    if (index || has_more) {
        text_printf(lines, "[%zu]", index);
    }
    text_append(lines, "\n", 1);
}

bool write_symbols(Output *output, assigner_run *run) {
    const Execution *execution = &run->circuit.execution;
    const IrFunction *entry = execution->job.entry;
    size_t *first_inputs = ARENA_NEW(&run->arena, size_t, entry->parameter_count);
    if (!first_inputs) {
        return diag_out_of_memory(&run->diag);
    }
    for (size_t i = execution->inputs.count; i-- > 0;) {
        first_inputs[execution->inputs.items[i].parameter] = i;
    }
    Text lines = {0};
    uint32_t wire = 0;
    for (uint32_t i = 0; i < run_r1cs(run)->system.results; i++) {
        begin_line(&lines, &wire);
        text_printf(&lines, "return[%u]\n", i);
    }
    for (size_t i = 0; i < execution->inputs.count; i++) {
        if (!entry->parameters[execution->inputs.items[i].parameter].is_private) {
            add_input(&lines, &wire, execution, i, first_inputs);
        }
    }
    for (size_t i = 0; i < run_r1cs(run)->private_inputs.count; i++) {
        add_input(&lines, &wire, execution, run_r1cs(run)->private_inputs.items[i], first_inputs);
    }
    output_write(output, lines.items, lines.count);
    bool done = !lines.failed;
    text_free(&lines);
    return done || diag_out_of_memory(&run->diag);
}
