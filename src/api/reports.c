// The trace file and the statistics.
#include <cJSON.h>
#include <string.h>
#include <sys/resource.h>

#include "api/handles.h"
#include "interp/values/leaves.h"
#include "trace/evaluate.h"

static void describe_entry(Text *line, assigner_run *run, const Execution *execution,
                           const NumList *values, LogEntry entry) {
    const IrInstruction *instruction = entry.instruction;
    uint64_t leaves = instruction->result == IR_NONE ? 0 : instruction->type->leaves;
    text_printf(line, "%s:%u: %s: %s", instruction->place.file ? instruction->place.file : "",
                instruction->place.line, entry.function->source_name, instruction->text);
    for (uint64_t i = 0; i < leaves; i++) {
        const IrType *type = type_leaf(instruction->type, i);
        Num value = term_value(values, execution->log_values.items[entry.first_value + i]);
        bool is_address = type->kind == IR_TYPE_POINTER;
        text_printf(line, "%s%s", i ? ", " : " => ", is_address ? "0x" : "");
        describe_leaf(line, &run->numbers, type, value, false,
                      is_address ? ASSIGNER_HEX : ASSIGNER_DECIMAL);
    }
    text_printf(line, "%s\n", num_is(term_value(values, entry.guard), 0) ? " (not taken)" : "");
}

// Neither a plan nor a unit keeps the value of each instruction, so the program is interpreted and
// evaluated once more for this, hints included.
static bool evaluate_trace(assigner_run *run, Execution *execution, NumList *values) {
    InterpJob job = run->circuit.execution.job;
    job.units = KEEP_NONE;
    job.keeps_log = true;
    job.keeps_sites = false;
    job.budget = job.budget ? "fit" : NULL; // which builds no instances
    if (!interp_run(execution, &job, &run->numbers, run->circuit.execution.trace.modulus)) {
        return false;
    }
    Hints hints = {.execution = execution};
    Advisor advisor = hints_advisor(&hints);
    NumList inputs = {0};
    bool done = run_cut_inputs(run, &inputs) &&
                trace_evaluate(&execution->trace, inputs.items, &advisor, values) &&
                !hints_report(&hints, NO_FAILURE);
    VEC_FREE(&inputs);
    advisor_free(&advisor);
    hints_free(&hints);
    return done;
}

bool write_trace(Output *output, assigner_run *run) {
    if (!run->options.keep_trace) {
        return DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, NOWHERE,
                         "a trace can be written only for a run with keep_trace");
    }
    Text line = {0};
    NumList values = {0};
    Execution execution;
    bool done = evaluate_trace(run, &execution, &values);
    for (size_t i = 0; done && i < execution.log.count && !line.failed; i++) {
        line.count = 0;
        describe_entry(&line, run, &execution, &values, execution.log.items[i]);
        output_write(output, line.items, line.count);
    }
    if (done && execution.survey.pools.count) {
        static const char REST[] =
            "(left out: all that runs within the budget, from the first loop "
            "or recursion on that the data steers)\n";
        output_write(output, REST, strlen(REST));
    }
    done = done && (!line.failed || diag_out_of_memory(&run->diag));
    execution_free(&execution);
    text_free(&line);
    VEC_FREE(&values);
    return done;
}

static bool add_number(cJSON *stats, const char *name, uint64_t value) {
    return cJSON_AddNumberToObject(stats, name, (double)value) != NULL;
}

static bool add_provers(cJSON *stats, const assigner_run *run) {
    cJSON *provers = cJSON_AddArrayToObject(stats, "provers");
    bool done = provers != NULL;
    for (size_t i = 0; done && i < run->circuit.provers.count; i++) {
        cJSON *prover = cJSON_CreateObject();
        done = cJSON_AddItemToArray(provers, prover);
        for (assigner_size size = 0; done && size < ASSIGNER_SIZE_CONSTRAINTS; size++) {
            done = add_number(prover, assigner_size_name(size), assigner_run_size(run, i, size));
        }
    }
    return done;
}

static bool add_sizes(cJSON *stats, const assigner_run *run) {
    struct rusage usage = {0};
    (void)getrusage(RUSAGE_SELF, &usage);
    bool done = add_number(stats, "instructions", run->circuit.execution.instructions) &&
                add_number(stats, "units", run->circuit.units.count) &&
                add_number(stats, "instances", run->circuit.steps.calls.count) &&
                add_number(stats, "peak_memory_bytes", (uint64_t)usage.ru_maxrss * 1024);
    const Backend *backend = run->circuit.backend;
    for (assigner_size size = backend->first_size; done && size <= backend->last_size; size++) {
        done = add_number(stats, assigner_size_name(size), run_total_size(run, size));
    }
    return done && (run->circuit.provers.count < 2 || add_provers(stats, run));
}

static bool add_pins(cJSON *stats, const assigner_run *run) {
    cJSON *pinned = cJSON_AddArrayToObject(stats, "pinned");
    bool done = pinned != NULL;
    for (size_t i = 0; done && i < run->circuit.execution.pins.count; i++) {
        Text name = {0};
        describe_parameter(&name, run->entry, run->circuit.execution.pins.items[i].parameter);
        done = !name.failed && cJSON_AddItemToArray(pinned, cJSON_CreateString(text_string(&name)));
        text_free(&name);
    }
    return done;
}

static bool add_budget(cJSON *stats, const assigner_run *run) {
    return !run->options.budget ||
           (cJSON_AddStringToObject(stats, "budget", run->options.budget) &&
            add_number(stats, "pools", run->circuit.execution.survey.pools.count));
}

static bool add_seconds(cJSON *stats, const assigner_run *run) {
    static const char *const NAMES[STAGE_COUNT] = {"load",   "inputs",  "interpret", "constrain",
                                                   "layout", "witness", "check",     "write"};
    cJSON *seconds = cJSON_AddObjectToObject(stats, "seconds");
    bool done = seconds != NULL;
    for (size_t i = 0; done && i < STAGE_COUNT; i++) {
        double rounded = (double)(uint64_t)(run->seconds[i] * 1e6) / 1e6;
        done = cJSON_AddNumberToObject(seconds, NAMES[i], rounded) != NULL;
    }
    return done;
}

bool write_stats(Output *output, assigner_run *run) {
    cJSON *stats = cJSON_CreateObject();
    char *text = stats && add_sizes(stats, run) && add_pins(stats, run) && add_budget(stats, run) &&
                         add_seconds(stats, run)
                     ? cJSON_Print(stats)
                     : NULL;
    bool done = text != NULL;
    if (done) {
        output_write(output, text, strlen(text));
        output_write(output, "\n", 1);
    }
    cJSON_free(text);
    cJSON_Delete(stats);
    return done || diag_out_of_memory(&run->diag);
}
