// Verdicts on circuits with one constraint removed, against an exhaustive solver over tiny primes
// and a forger over large ones. Neither shares code with the audit.
#include <stdlib.h>

#include "audit/audit.h"
#include "audit/deducer.h"
#include "exhaustive.h"
#include "gadgets/expression.h"
#include "gadgets/fields.h"
#include "gadgets/forger.h"
#include "gadgets/operations.h"
#include "gadgets/sabotage.h"

typedef struct {
    uint32_t verdicts[VERDICT_FORGED + 1];
    uint32_t lost_assertions;
} Tally;

// $AUDIT_ROUNDS multiplies the random cases, for a longer campaign.
static uint32_t rounds(uint32_t usual) {
    const char *factor = getenv("AUDIT_ROUNDS");
    return usual * (factor ? (uint32_t)strtoul(factor, NULL, 10) : 1);
}

static Verdict audit_rig(Rig *rig, R1csBuild *r1cs) {
    rig_assign(rig, (WitnessJob){0});
    AuditJob job = {.layout = r1cs ? NULL : &rig->layout,
                    .r1cs = r1cs,
                    .honest = &rig->values,
                    .must_fail = rig->must_fail,
                    .max_steps = 100000,
                    .steps = &rig->steps,
                    .numbers = &rig->numbers,
                    .inputs = rig->inputs.items};
    Audit audit;
    rig_assert(rig, audit_run(&audit, &job), "the audit runs");
    Verdict verdict = audit.verdict;
    audit_free(&audit);
    return verdict;
}

// Without lookups the same constraints also make an R1CS, with the same solutions.
static R1csBuild *add_r1cs(Rig *rig, R1csBuild *build) {
    *build = (R1csBuild){0};
    if (rig->trace.has_lookups || rig->builder.table_checks.count) {
        return NULL;
    }
    rig_assert(rig, r1cs_build(build, &rig->builder, rig->field, true), "there is an R1CS");
    return build;
}

static void count_verdict(Tally *tally, const Rig *rig, Verdict verdict) {
    tally->verdicts[verdict]++;
    tally->lost_assertions += verdict == VERDICT_FORGED && rig->must_fail;
}

static void compare(Rig *rig, R1csBuild *r1cs, Truth truth, Tally *tally) {
    Verdict verdict = audit_rig(rig, r1cs);
    rig_assert(rig, verdict != VERDICT_PROVED || truth != FORGEABLE, "what is proved is so");
    rig_assert(rig, verdict != VERDICT_FORGED || truth != SOUND, "what is forged is a forgery");
    count_verdict(tally, rig, verdict);
}

// An audit that is never sure would pass everything else.
static void assert_decisive(Tally tally, uint32_t undecided_percent) {
    const uint32_t *count = tally.verdicts;
    uint32_t all = count[VERDICT_PROVED] + count[VERDICT_FORGED] + count[VERDICT_UNDECIDED];
    print_message("%u proved, %u forged, %u undecided\n", count[VERDICT_PROVED],
                  count[VERDICT_FORGED], count[VERDICT_UNDECIDED]);
    assert_true(count[VERDICT_PROVED] > all / 20 && count[VERDICT_FORGED] > all / 20);
    assert_true(100 * count[VERDICT_UNDECIDED] <= undecided_percent * all);
}

static int64_t random_input(uint64_t *seed, uint32_t bits, uint32_t modulus) {
    bool is_wild = bits == ANY_ELEMENT || random_below(seed, 8) == 0;
    return random_below(seed, is_wild ? modulus : 1U << bits);
}

// The switches of a memory argument often outlast the steps. Its verdicts must still be right.
static bool is_hard(const Gadget *gadget) {
    return gadget == gadget_named("memory");
}

static bool sabotage_gadget(Rig *rig, const Gadget *gadget, Drop drop, size_t index, Tally *tally) {
    if (!build_without(rig, drop, index)) {
        return false;
    }
    R1csBuild build;
    Oracle *oracle = oracle_new(rig);
    R1csBuild *r1cs = add_r1cs(rig, &build);
    uint32_t modulus = (uint32_t)mpz_get_ui(rig->field->modulus);
    uint64_t seed = index;
    for (uint32_t i = 0; i < rounds(is_hard(gadget) ? 1 : 6); i++) {
        int64_t a = random_input(&seed, gadget->bits[0], modulus);
        gadget_set(rig, gadget, a, random_input(&seed, gadget->bits[1], modulus));
        compare(rig, r1cs, oracle_decide(oracle, rig), tally);
    }
    r1cs_build_free(&build);
    oracle_free(oracle);
    return true;
}

TEST(each_gadget_without_each_constraint) {
    const FieldName fields[] = {F_17, F_31, F_37, F_61};
    Tally tallies[2] = {0};
    for (size_t i = 0; gadget_at(i / 2); i++) {
        for (Drop drop = DROP_REQUIREMENT; drop <= DROP_TABLE_CHECK; drop++) {
            bool exists = true;
            for (size_t index = 0; exists; index++) {
                const Field *field = shared_field(state, fields[(i + index) % COUNT_OF(fields)]);
                Rig *rig = gadget_rig(field, gadget_at(i / 2));
                rig->trace.has_lookups = i % 2 == 0;
                exists = sabotage_gadget(rig, gadget_at(i / 2), drop, index,
                                         &tallies[is_hard(gadget_at(i / 2))]);
                rig_free(rig);
            }
        }
    }
    assert_decisive(tallies[0], 0);
    assert_true(tallies[0].lost_assertions > 0);
}

static Drop random_drop(uint64_t *seed) {
    const Drop drops[] = {DROP_REQUIREMENT, DROP_EQUATION, DROP_EQUATION, DROP_RANGE, DROP_RANGE};
    return drops[random_below(seed, COUNT_OF(drops))];
}

TEST(random_graphs_without_a_constraint) {
    Tally tally = {0};
    for (uint32_t i = 0; i < rounds(150); i++) {
        uint64_t seed = i;
        const Field *field = shared_field(state, i % 2 ? F_37 : F_61);
        Expression expression = expression_new(field, i, 2 + i % 3, 2 + i % 7);
        Rig *rig = expression.rig;
        rig->trace.has_lookups = i % 5 >= 2;
        Drop drop = random_drop(&seed);
        if (build_without(rig, drop, random_below(&seed, 6))) {
            R1csBuild build;
            Oracle *oracle = oracle_new(rig);
            R1csBuild *r1cs = add_r1cs(rig, &build);
            for (size_t sample = 0; sample < SAMPLES / 2; sample++) {
                expression_set(&expression, sample);
                compare(rig, r1cs, oracle_decide(oracle, rig), &tally);
            }
            r1cs_build_free(&build);
            oracle_free(oracle);
        }
        expression_free(&expression);
    }
    assert_decisive(tally, 3);
}

// Here numbers outgrow a machine word, and words outgrow the field.
TEST(wide_operations_without_a_constraint) {
    const FieldName fields[] = {F_31_BIT, F_64_BIT, F_PALLAS};
    Tally tally = {0};
    for (uint32_t i = 0; i < rounds(4 * OPERATION_COUNT); i++) {
        uint64_t seed = i;
        const Field *field = shared_field(state, fields[random_below(&seed, COUNT_OF(fields))]);
        uint32_t bits = 2 + random_below(&seed, field->bits / 2 + 8);
        Operation operation = (Operation)(i % OPERATION_COUNT);
        Rig *rig = operation_rig(field, operation, bits);
        Drop drop = random_drop(&seed);
        if (build_without(rig, drop, random_below(&seed, 5))) {
            Num a = random_word(&rig->numbers, &seed, bits);
            Num b = random_below(&seed, 4) ? random_word(&rig->numbers, &seed, bits) : NUM_ZERO;
            operation_set(rig, operation, a, b, bits);
            // The forger is slow, and only a proof needs its opinion.
            Verdict verdict = audit_rig(rig, NULL);
            rig_assert(rig, verdict != VERDICT_PROVED || !(forge_wires(rig) || forge_advice(rig)),
                       "what is proved is so");
            count_verdict(&tally, rig, verdict);
        }
        rig_free(rig);
    }
    assert_decisive(tally, 25);
}

TEST(square_roots_square_back) {
    mpz_t square;
    mpz_t root;
    mpz_inits(square, root, NULL);
    for (FieldName name = 0; name < FIELD_COUNT; name++) {
        mpz_srcptr prime = shared_field(state, name)->modulus;
        for (long value = -40; value <= 40; value++) {
            mpz_set_si(square, value);
            bool exists = square_root(root, square, prime);
            assert_true(exists == (mpz_legendre(square, prime) >= 0));
            mpz_submul(square, root, root);
            assert_true(!exists || mpz_divisible_p(square, prime));
        }
    }
    mpz_clears(square, root, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gadget_without_each_constraint),
        cmocka_unit_test(random_graphs_without_a_constraint),
        cmocka_unit_test(wide_operations_without_a_constraint),
        cmocka_unit_test(square_roots_square_back),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
