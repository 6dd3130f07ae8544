// A prover who skips the input reader, or lies about bits, and computes every other wire by the
// rules. Each forgery has an honest twin that goes the same way, and must pass.
#ifndef ASSIGNER_TESTS_FORGING_H
#define ASSIGNER_TESTS_FORGING_H

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "api/handles.h"
#include "audit/witness.h"
#include "testing.h"
#include "trace/advice.h"

enum { MOST_LEAVES = 12, BACK_ENDS = 2 };

// One circuit on both back ends.
typedef struct {
    assigner_field *field;
    assigner_program *program;
    assigner_run *runs[BACK_ENDS];
} Subject;

typedef struct {
    const char *leaves[MOST_LEAVES]; // the first of the inputs; the rest are 0
    const char *copy_excess;         // added where the prover copies a number to cut it up
    const char *hint;
} Claim;

typedef struct {
    Advisor honest;
    Claim claim;
} Liar;

static inline Subject build_file(const char *field, const char *name, const char *text,
                                 assigner_options options) {
    char folder[] = P_tmpdir "/assigner-XXXXXX";
    assert_non_null(mkdtemp(folder));
    Text path = {0};
    text_printf(&path, "%s/%s", folder, name);
    FILE *file = fopen(text_string(&path), "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
    Subject subject = {0};
    assigner_error error = {0};
    bool is_number = isdigit(*field);
    assert_int_equal(assigner_field_open(&subject.field, is_number ? NULL : field,
                                         is_number ? field : NULL, &error),
                     ASSIGNER_OK);
    assigner_program_load(&subject.program, path.items, &error);
    for (int i = 0; i < BACK_ENDS && !error.status; i++) {
        options.r1cs = i == 1;
        assigner_run_program(&subject.runs[i], subject.program, subject.field, &options, &error);
    }
    assert_int_equal(remove(path.items) | rmdir(folder), 0);
    text_free(&path);
    assert_string_equal(error.message, "");
    return subject;
}

static inline void subject_free(Subject *subject) {
    for (int i = 0; i < BACK_ENDS; i++) {
        assigner_run_free(subject->runs[i]);
    }
    assigner_program_free(subject->program);
    assigner_field_free(subject->field);
}

static inline Num number(NumPool *numbers, const char *text) {
    mpz_t value;
    assert_int_equal(mpz_init_set_str(value, text ? text : "0", 0), 0);
    Num result = num_from_mpz(numbers, value);
    mpz_clear(value);
    return result;
}

static inline bool lie(void *context, uint32_t kind, uint32_t parameter, const NumList *arguments,
                       NumList *outputs) {
    Liar *liar = context;
    NumPool *numbers = liar->honest.numbers;
    if (kind == ADVICE_HINT) {
        return VEC_PUSH(outputs, number(numbers, liar->claim.hint));
    }
    if (kind == ADVICE_COPY) {
        Num excess = number(numbers, liar->claim.copy_excess);
        return VEC_PUSH(outputs, num_add(numbers, arguments->items[0], excess));
    }
    return advise(&liar->honest, kind, parameter, arguments, outputs);
}

static inline assigner_status check_claim(assigner_run *run, Claim claim) {
    NumList inputs = {0};
    for (size_t i = 0; i < run->circuit.execution.inputs.count; i++) {
        InputPart part = run->circuit.execution.inputs.items[i];
        Num whole = number(&run->numbers, part.leaf < MOST_LEAVES ? claim.leaves[part.leaf] : NULL);
        bool is_top = i + 1 == run->circuit.execution.inputs.count ||
                      run->circuit.execution.inputs.items[i + 1].leaf != part.leaf;
        uint32_t bits =
            is_top ? 0 : run->circuit.execution.inputs.items[i + 1].offset - part.offset;
        assert_true(VEC_PUSH(&inputs, is_top ? num_shift_right(&run->numbers, whole, part.offset)
                                             : num_bits(&run->numbers, whole, part.offset, bits)));
    }
    Liar liar = {{.numbers = &run->numbers}, claim};
    WitnessJob job = {.steps = &run->circuit.steps,
                      .numbers = &run->numbers,
                      .inputs = inputs.items,
                      .advise = lie,
                      .advisor = &liar};
    uint32_t failure = NO_FAILURE;
    Values values;
    assert_true(values_init(&values, run->field, run->circuit.steps.wire_count, &run->diag) &&
                witness_run(&job, &values, &failure));
    advisor_free(&liar.honest);
    VEC_FREE(&inputs);
    assigner_error error = {0};
    ProverCircuit prover = run->circuit.provers.items[0];
    FileValues file = values_file(&values, prover.cells);
    bool holds = run->circuit.backend->check(prover.constraints, &file, 1, NOWHERE, &error);
    values_free(&values);
    return holds ? ASSIGNER_OK : error.status;
}

#define EXPECT(subject, status, ...)                                                               \
    for (int end = 0; end < BACK_ENDS; end++) {                                                    \
        assert_int_equal(check_claim((subject).runs[end], (Claim){__VA_ARGS__}), status);          \
    }
#define ACCEPTS(subject, ...) EXPECT(subject, ASSIGNER_OK, __VA_ARGS__)
#define REJECTS(subject, ...) EXPECT(subject, ASSIGNER_FAILED, __VA_ARGS__)

#endif
