// The only values that reach a report: public inputs, and results unless they are private.
#include "api/report_data.h"

enum { MOST_LEAVES_EACH = 1024, LONGEST_STRING = 1024 };

typedef struct {
    assigner_run *run;
    Arena *arena;
    Text text;
    size_t room; // for leaves
    bool failed;
} Gatherer;

static size_t at_most(size_t count, size_t most) {
    return count < most ? count : most;
}

static const char *keep_text(Gatherer *gatherer) {
    Text *text = &gatherer->text;
    const char *kept = arena_text(gatherer->arena, text_string(text), text->count);
    gatherer->failed = gatherer->failed || text->failed || !kept;
    text->count = 0;
    return kept;
}

static const char **make_leaves(Gatherer *gatherer, ReportValue *value, size_t count) {
    size_t shown = at_most(at_most(count, MOST_LEAVES_EACH), gatherer->room);
    const char **leaves = ARENA_NEW(gatherer->arena, const char *, shown);
    gatherer->failed = gatherer->failed || !leaves;
    gatherer->room -= shown;
    value->leaves = leaves;
    value->leaf_count = leaves ? shown : 0;
    value->leaves_left_out = count - shown;
    return leaves;
}

// Bytes whose only zero is the last.
static const char *as_string(Gatherer *gatherer, const InputLeaf *leaves, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (leaves[i].type->bits != 8 || (mpz_sgn(leaves[i].value) == 0) != (i + 1 == count)) {
            return NULL;
        }
    }
    for (size_t i = 0; i + 1 < count && i < LONGEST_STRING; i++) {
        char byte = (char)mpz_get_ui(leaves[i].value);
        text_append(&gatherer->text, &byte, 1);
    }
    return keep_text(gatherer);
}

static bool is_pinned(const Execution *execution, uint32_t parameter) {
    for (size_t i = 0; i < execution->pins.count; i++) {
        if (execution->pins.items[i].parameter == parameter) {
            return true;
        }
    }
    return false;
}

static void add_public_leaves(Gatherer *gatherer, ReportValue *value, uint32_t parameter) {
    assigner_run *run = gatherer->run;
    InputArgument argument = run->inputs.arguments.items[parameter];
    size_t count = argument.count ? argument.count * argument.type->leaves : 0;
    if (!count) {
        value->remark = "empty";
        return;
    }
    const InputLeaf *leaves = run->inputs.leaves.items + argument.first_leaf;
    const char **texts = make_leaves(gatherer, value, count);
    for (size_t i = 0; i < value->leaf_count; i++) {
        describe_leaf(&gatherer->text, &run->numbers, leaves[i].type,
                      num_from_mpz(&run->numbers, leaves[i].value),
                      leaves[i].type->sign == IR_SIGN_SIGNED, ASSIGNER_DECIMAL);
        texts[i] = keep_text(gatherer);
    }
    value->string = count > 1 ? as_string(gatherer, leaves, count) : NULL;
    if (is_pinned(&run->circuit.execution, parameter)) {
        value->remark = "pinned: the circuit serves only this value";
    }
}

static ReportValue parameter_value(Gatherer *gatherer, uint32_t parameter) {
    const assigner_options *options = &gatherer->run->options;
    const IrFunction *entry = gatherer->run->entry;
    describe_parameter(&gatherer->text, entry, parameter);
    ReportValue value = {.name = keep_text(gatherer)};
    if (entry->parameters[parameter].is_private) {
        value.remark = "private";
    } else if (!options->public_inputs && !options->public_text) {
        value.remark = "public, and not given";
    } else {
        add_public_leaves(gatherer, &value, parameter);
    }
    return value;
}

static ReportValue result_value(Gatherer *gatherer) {
    const assigner_run *run = gatherer->run;
    ReportValue value = {.name = "return"};
    if (!run->circuit.execution.results.count) {
        value.remark = "no results";
    } else if (run->options.private_output) {
        value.remark = "private";
    } else if (run->options.circuit_only) {
        value.remark = "public, and not computed";
    } else {
        const char **texts = make_leaves(gatherer, &value, run->assignment.results.count);
        for (size_t i = 0; i < value.leaf_count; i++) {
            texts[i] = result_text(&run->assignment.results, i, ASSIGNER_DECIMAL);
        }
    }
    return value;
}

bool gather_values(Report *report, assigner_run *run, Arena *arena) {
    const IrFunction *entry = run->entry;
    Gatherer gatherer = {.run = run, .arena = arena, .room = REPORT_MOST_LEAVES};
    ReportValue *parameters = ARENA_NEW(arena, ReportValue, REPORT_MOST_PARAMETERS);
    report->results = result_value(&gatherer);
    report->parameters = parameters;
    for (uint32_t i = 0; parameters && i < entry->parameter_count; i++) {
        if (entry->parameters[i].sret) {
            continue;
        }
        if (report->parameter_count < REPORT_MOST_PARAMETERS) {
            parameters[report->parameter_count++] = parameter_value(&gatherer, i);
        } else {
            report->parameters_left_out++;
        }
    }
    text_free(&gatherer.text);
    return parameters && !gatherer.failed;
}
