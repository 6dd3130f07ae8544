// Audits of circuits with units, of which one instance is spoilt. It is never the first, so a proof
// that was taken over unchecked would hide it.
#include <stdio.h>
#include <unistd.h>

#include "api/handles.h"
#include "assigner/audit.h"
#include "audit/blocks.h"
#include "audit/witness.h"
#include "testing.h"

#define F "__zkllvm_field_pallas_base"

enum { CALLS = 6, SPOILT = 3, FIRST_CALL_LINE = 8, STEPS = 2000000 };

// Each result depends on every constraint. If x and y are 1, so are all wires.
static const char PRODUCTS[] = "define " F " @f(" F " %a, " F " %b) {\n"
                               "  %p = mul " F " %a, %b\n"
                               "  %q = mul " F " %p, %p\n"
                               "  %r = mul " F " %q, %a\n"
                               "  ret " F " %r\n}\n";

static const char WORDS[] = "define i32 @f(i32 %a, i32 %b) {\n"
                            "  %p = mul i32 %a, %b\n"
                            "  %q = lshr i32 %p, 7\n"
                            "  %r = xor i32 %q, %a\n"
                            "  %s = and i32 %r, %p\n"
                            "  %t = add i32 %s, %r\n"
                            "  ret i32 %t\n}\n";

typedef struct {
    assigner_field *field;
    assigner_program *program;
    assigner_run *run;
    uint32_t blamed_calls; // a bit for each call of f that a finding has lain in
} Chain;

// x = f(x, y), so many times.
static Chain chain_new(const char *function, int calls, assigner_options options) {
    const char *type = function == WORDS ? "i32" : F;
    char folder[] = P_tmpdir "/assigner-XXXXXX";
    assert_non_null(mkdtemp(folder));
    Text path = {0};
    Text text = {0};
    text_printf(&path, "%s/chain.ll", folder);
    text_printf(&text, "%sdefine %s @main(%s private_input %%x0, %s private_input %%y) {\n",
                function, type, type, type);
    for (int i = 0; i < calls; i++) {
        text_printf(&text, "  %%x%d = call %s @f(%s %%x%d, %s %%y)\n", i + 1, type, type, i, type);
    }
    text_printf(&text, "  ret %s %%x%d\n}\n", type, calls);
    FILE *file = fopen(text_string(&path), "w");
    assert_true(file && fputs(text_string(&text), file) >= 0 && fclose(file) == 0);
    Chain chain = {0};
    assigner_error error = {0};
    options.entry = "main";
    assert_int_equal(assigner_field_open(&chain.field, "pallas", NULL, &error), ASSIGNER_OK);
    if (assigner_program_load(&chain.program, path.items, &error) == ASSIGNER_OK) {
        assigner_run_program(&chain.run, chain.program, chain.field, &options, &error);
    }
    assert_int_equal(remove(path.items) | rmdir(folder), 0);
    text_free(&path);
    text_free(&text);
    assert_string_equal(error.message, "");
    return chain;
}

static Chain products(bool r1cs, const char *inputs) {
    Chain chain = chain_new(PRODUCTS, CALLS,
                            (assigner_options){.r1cs = r1cs,
                                               .units = ASSIGNER_UNITS_ALWAYS,
                                               .keep_profile = true,
                                               .private_text = inputs});
    assert_true(chain.run->circuit.steps.calls.count >= CALLS - 1);
    return chain;
}

static void chain_free(Chain *chain) {
    assigner_run_free(chain->run);
    assigner_program_free(chain->program);
    assigner_field_free(chain->field);
}

// Returns the steps that it took.
static uint64_t assert_verdict(Chain *chain, assigner_verdict verdict) {
    assigner_audit *audit = NULL;
    assigner_error error = {0};
    assigner_audit_run(&audit, chain->run, STEPS, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(assigner_audit_verdict(audit), verdict);
    const assigner_error *finding = assigner_audit_finding(audit);
    if (verdict == ASSIGNER_FORGED && assigner_error_diagnostic(finding, 1).text) {
        assert_true(assigner_error_diagnostic(finding, 0).place.line < FIRST_CALL_LINE);
        chain->blamed_calls |=
            1U << (assigner_error_diagnostic(finding, 1).place.line - FIRST_CALL_LINE);
    }
    uint64_t steps = assigner_audit_steps(audit);
    assigner_audit_free(audit);
    return steps;
}

TEST(further_instances_cost_few_steps) {
    enum { MANY = 60 };
    for (int r1cs = 0; r1cs < 2; r1cs++) {
        uint64_t steps[2];
        for (int has_units = 0; has_units < 2; has_units++) {
            Chain chain = chain_new(WORDS, MANY,
                                    (assigner_options){.r1cs = r1cs,
                                                       .units = has_units ? ASSIGNER_UNITS_ALWAYS
                                                                          : ASSIGNER_UNITS_NEVER,
                                                       .private_text = "[123456789, 987654321]"});
            steps[has_units] = assert_verdict(&chain, ASSIGNER_PROVED);
            chain_free(&chain);
        }
        assert_true(4 * steps[1] < steps[0]);
    }
}

static bool is_in_spoilt(const Layout *layout, Cell cell) {
    uint64_t place = (uint64_t)cell.column * layout->padded_rows + (uint64_t)cell.row;
    if (cell.kind != COLUMN_WITNESS) {
        return false;
    }
    CellOrigin origin = file_cells_origin(&layout->cells, place);
    return origin.unit != NO_UNIT && origin.instance == SPOILT;
}

TEST(one_instance_without_each_copy_constraint) {
    Chain chain = products(false, "[3, 5]");
    Layout *layout = chain.run->circuit.provers.items[0].constraints;
    assert_verdict(&chain, ASSIGNER_PROVED);
    size_t dropped = 0;
    for (size_t i = 0; i < layout->circuit.copies.count; i++) {
        Copy *copy = &layout->circuit.copies.items[i];
        Copy whole = *copy;
        if (is_in_spoilt(layout, whole.first) || is_in_spoilt(layout, whole.second)) {
            copy->second = whole.first;
            assert_verdict(&chain, ASSIGNER_FORGED);
            *copy = whole;
            dropped++;
        }
    }
    assert_true(dropped >= 4); // those of two ports and a result, at least
    assert_true(chain.blamed_calls >> SPOILT & 1);
    assert_int_equal(chain.blamed_calls & 1, 0);
    chain_free(&chain);
}

// The honest witness cannot tell the wires apart. The one that loses its maker is free.
TEST(one_instance_with_its_result_on_a_wrong_wire) {
    Chain chain = products(true, "[1, 1]");
    R1csBuild *build = chain.run->circuit.provers.items[0].constraints;
    R1csUnit *unit = &VEC_LAST(&build->system.units);
    size_t shared = r1cs_shared_count(unit);
    assert_verdict(&chain, ASSIGNER_PROVED);
    unit->shared_wires.items[(SPOILT + 1) * shared - 1] = unit->shared_wires.items[shared - 1];
    assert_verdict(&chain, ASSIGNER_FORGED);
    chain_free(&chain);
}

// Whether the result follows without the spoilt block's equation of this number, if it has one.
static bool follows_without(assigner_run *run, const Values *honest, size_t index, bool *exists) {
    System system;
    Deducer deducer;
    system_init(&system, run->field, &run->diag);
    assert_true(run_r1cs(run)
                    ? system_read_r1cs(&system, run_r1cs(run), honest)
                    : system_read_plonk(&system, run_layout(run, 0), &run->circuit.steps, honest));
    size_t count = 0;
    for (uint32_t i = 0; i < system.equations.count; i++) {
        if (system_label(&system, i).block == SPOILT + 1 && count++ == index) {
            system.equations.items[i] = (Form){0};
        }
    }
    *exists = index < count;
    assert_true(deducer_init(&deducer, &system));
    deducer.limit = STEPS;
    assert_true(deducer_start(&deducer) && blocks_propagate(&deducer, true));
    bool follows = deducer_knows(&deducer, system.results.items[0]);
    deducer_free(&deducer);
    system_free(&system);
    return follows;
}

// Neither back end can leave one out of a single instance, so this spoils what the audit has read.
TEST(one_instance_without_each_equation) {
    for (int r1cs = 0; r1cs < 2; r1cs++) {
        Chain chain = products(r1cs, "[3, 5]");
        assigner_run *run = chain.run;
        const Num inputs[] = {num_small(3), num_small(5)};
        WitnessJob job = {.steps = &run->circuit.steps, .numbers = &run->numbers, .inputs = inputs};
        Values honest;
        uint32_t failure = NO_FAILURE;
        assert_true(values_init_with_units(&honest, run->field, job.steps, &run->circuit.units,
                                           &run->diag) &&
                    witness_run(&job, &honest, &failure));
        size_t index = 0;
        for (bool exists = true; exists; index++) {
            bool follows = follows_without(run, &honest, index, &exists);
            assert_int_equal(follows, !exists);
        }
        assert_true(index > 1);
        values_free(&honest);
        chain_free(&chain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(further_instances_cost_few_steps),
        cmocka_unit_test(one_instance_without_each_copy_constraint),
        cmocka_unit_test(one_instance_with_its_result_on_a_wrong_wire),
        cmocka_unit_test(one_instance_without_each_equation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
