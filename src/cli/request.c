#include "cli/request.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/flags.h"

static LogLevel level_named(const char *name) {
    static const LogLevel LEVELS[] = {LOG_NOTES,    LOG_DEBUG,  LOG_DEBUG,
                                      LOG_WARNINGS, LOG_ERRORS, LOG_ERRORS};
    return LEVELS[choice_index("info|trace|debug|warning|error|fatal", name)];
}

static bool take_columns(Request *request, WordList words) {
    enum { KINDS = 6 };
    assigner_columns *columns = &request->columns;
    uint32_t *limits[KINDS] = {&columns->witness,       &columns->public_input,
                               &columns->gate_constant, &columns->lookup_constant,
                               &columns->gate_selector, &columns->lookup_selector};
    if (words.count && words.count != KINDS) {
        return usage_error("--column-sizes takes %d numbers, not %zu", KINDS, words.count);
    }
    for (size_t i = 0; i < words.count; i++) {
        uint64_t limit = 0;
        if (!parse_whole_number(words.items[i], UINT32_MAX, &limit)) {
            return usage_error("--column-sizes takes whole numbers, not '%s'", words.items[i]);
        }
        *limits[i] = (uint32_t)limit;
        request->options.columns = columns;
    }
    return true;
}

static bool take_provers(Request *request, const Flags *flags) {
    uint64_t most = flags->max_provers ? flags->max_provers : 1;
    request->options.max_provers = (uint32_t)most;
    request->outputs.has_target_prover = flags->target_prover.is_given;
    request->outputs.target_prover = (uint32_t)flags->target_prover.value;
    return request->plan || flags->target_prover.value < most ||
           usage_error("--target-prover must be below --max-num-provers, which is %lu",
                       (unsigned long)most);
}

static bool take_shard(Shard *shard, const char *word) {
    char index[sizeof "18446744073709551615"] = "";
    size_t length = strcspn(word, "/");
    (void)snprintf(index, sizeof index, "%.*s", (int)length, word);
    return (word[length] && length < sizeof index &&
            parse_whole_number(word + length + 1, UINT64_MAX, &shard->count) &&
            parse_whole_number(index, UINT64_MAX, &shard->index) && shard->index < shard->count) ||
           usage_error("--shard takes K/N, with K from 0 to N - 1, not '%s'", word);
}

static bool take_batch(Request *request, const Flags *flags) {
    if (!request->batch) {
        return !(request->out_dir || flags->shard) ||
               usage_error("--out-dir and --shard need --batch FILE");
    }
    if (!request->out_dir) {
        return usage_error("--batch needs --out-dir FOLDER");
    }
    if (request->plan && request_has_inputs(request)) {
        return usage_error(
            "-i, -p and --inputs do not go with --plan and --batch: the lines hold the inputs");
    }
    return take_shard(&request->shard, flags->shard ? flags->shard : "0/1");
}

static bool take_format(Request *request) {
    const assigner_outputs *outputs = &request->outputs;
    bool r1cs = request->options.r1cs =
        outputs->r1cs || outputs->witness || outputs->symbols || outputs->wasm;
    if (r1cs && !request->field && !request->modulus) {
        request->field = "bn254";
    }
    return !(r1cs && (outputs->circuit || outputs->table || outputs->fixed_table)) ||
           usage_error("-c, -t and --fixed-table do not go with --r1cs, --wtns, --sym and --wasm");
}

static bool take_generate_type(Request *request, const char *name) {
    Generate type = request->generate = (Generate)choice_index(GENERATE_TYPES, name);
    bool assigns = type == GENERATE_BOTH || type == GENERATE_ASSIGNMENT;
    request->options.circuit_only = !assigns || request->batch;
    if (!assigns && (request->plan || request->batch)) {
        return usage_error("--plan and --batch assign, and --generate-type %s does not", name);
    }
    if (!assigns && request->prints_json) {
        return usage_error("--json prints results, and --generate-type %s computes none", name);
    }
    return type != GENERATE_INPUT_COLUMN || request->input_column ||
           usage_error("--generate-type %s needs --input-column FILE", name);
}

// As in zkLLVM, a file that the type does not call for is left alone.
static void skip(const Request *request, const char **path) {
    if (*path) {
        print_diagnostic(request->level,
                         (assigner_diagnostic){ASSIGNER_SEVERITY_NOTE, IN_FILE(*path),
                                               "this --generate-type does not write the file"});
    }
    *path = NULL;
}

static void choose_outputs(Request *request) {
    assigner_outputs *outputs = &request->outputs;
    Generate type = request->generate;
    bool r1cs = request->options.r1cs;
    const char *source = request->files.paths.items[0];
    const char **circuit = r1cs ? &outputs->r1cs : &outputs->circuit;
    const char **table = r1cs ? &outputs->witness : &outputs->table;
    if (type != GENERATE_BOTH && type != GENERATE_CIRCUIT) {
        skip(request, circuit);
    } else if (!*circuit) {
        *circuit = default_output(request->default_circuit, request->out_dir, source,
                                  r1cs ? "r1cs" : "crct");
    }
    if (request->options.circuit_only) {
        skip(request, table);
        skip(request, &outputs->trace);
    } else if (!*table) {
        *table = default_output(request->default_table, NULL, source, r1cs ? "wtns" : "tbl");
    }
    const char **others[] = {&outputs->fixed_table, &outputs->symbols, &outputs->profile,
                             &outputs->report,      &outputs->stats,   &outputs->plan,
                             &outputs->budget,      &outputs->depfile, &outputs->wasm};
    for (size_t i = 0; type == GENERATE_INPUT_COLUMN && i < sizeof others / sizeof *others; i++) {
        skip(request, others[i]);
    }
    if (type != GENERATE_INPUT_COLUMN) {
        skip(request, &request->input_column);
    }
}

bool request_take_shared(Request *request, const Flags *flags) {
    assigner_options *options = &request->options;
    request->level = level_named(flags->level);
    request->base = choice_index("dec|hex", flags->format) ? ASSIGNER_HEX : ASSIGNER_DECIMAL;
    options->units = (assigner_units)choice_index(UNITS_CHOICES, flags->units);
    options->threads = (unsigned)flags->threads;
    options->max_lookup_rows = (uint32_t)flags->max_lookup_rows;
    if (request->outputs.budget && !options->budget) {
        return usage_error("--save-budget needs --budget");
    }
    return take_columns(request, flags->column_sizes) && take_provers(request, flags) &&
           take_batch(request, flags);
}

static bool take_flags(Request *request, const Flags *flags) {
    assigner_options *options = &request->options;
    if (!(request->plan || sources_given(&request->files)) ||
        !request_take_shared(request, flags) || !take_format(request) ||
        !take_generate_type(request, flags->generate)) {
        return false;
    }
    if (!request->plan) {
        choose_outputs(request);
    }
    options->keep_trace = request->outputs.trace != NULL;
    options->keep_profile = request->outputs.profile != NULL;
    options->keep_report = request->outputs.report != NULL;
    options->partial_profile = request->outputs.profile;
    options->partial_report = request->outputs.report;
    return true;
}

bool request_parse(Request *request, int argc, char **argv, int *status) {
    Flags flags = {0};
    bool ok = flags_parse(&flags, request, argc, argv, status) && take_flags(request, &flags);
    free((void *)flags.column_sizes.items);
    return ok;
}

void request_free(Request *request) {
    sources_free(&request->files);
}
