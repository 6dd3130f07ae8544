// Tallies, against a comparison of the records in C.
#include "fields.h"
#include "rig.h"
#include "trace/tally.h"

enum { FIELDS = 3, RECORDS = 2 };

static const uint32_t WIDTHS[FIELDS] = {8, 240, ANY_ELEMENT};

// The inputs are the fields of two records. The first counts 1 and the second -1.
static Rig *pair_rig(void **state, uint32_t second_kind) {
    Rig *rig = rig_new(shared_field(state, F_PALLAS), "records of kinds 0 and %u", second_kind);
    Trace *trace = &rig->trace;
    Tally tally = {.trace = trace, .units = &rig->units};
    for (uint32_t record = 0; record < RECORDS; record++) {
        Term fields[FIELDS];
        Range ranges[FIELDS];
        for (uint32_t i = 0; i < FIELDS; i++) {
            fields[i] = rig_input(rig, WIDTHS[i]);
            ranges[i] = trace_range(trace, fields[i]);
        }
        Term copy = trace_advice(trace, ADVICE_COPY, trace_list(trace, &fields[FIELDS - 1], 1), 0);
        fields[FIELDS - 1] = trace_pick_element(trace, copy, 0);
        tally_add(&tally, num_small(record ? -1 : 1),
                  (Record){record ? second_kind : 0, FIELDS, ranges, fields});
    }
    tally_close(&tally, NUM_ZERO);
    rig_build(rig);
    for (uint32_t i = 0; i < RECORDS * FIELDS; i++) {
        rig_set(rig, i, i % FIELDS == FIELDS - 1 ? trace->last_residue : num_small(200));
    }
    return rig;
}

TEST(records_cancel_only_if_all_their_fields_are_equal) {
    Rig *rig = pair_rig(state, 0);
    rig_assert_honest(rig);
    rig->must_fail = true;
    for (uint32_t i = 0; i < RECORDS * FIELDS; i++) {
        Num equal = rig->inputs.items[i];
        rig_set(rig, i, num_sub(&rig->numbers, equal, NUM_ONE));
        rig_assert_honest(rig);
        rig_set(rig, i, equal);
    }
    rig_free(rig);
}

TEST(records_of_two_kinds_never_cancel) {
    Rig *rig = pair_rig(state, RECORD_KINDS - 1);
    rig->must_fail = true;
    rig_assert_honest(rig);
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_cancel_only_if_all_their_fields_are_equal),
        cmocka_unit_test(records_of_two_kinds_never_cancel),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
