#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>

#include <cmocka.h>

#include "support/pool.h"

enum { ITEMS = 1000, FIRST_BAD = 613, SHARE = 7, MOST_THREADS = 4 };

typedef struct {
    _Atomic unsigned visits[ITEMS];
    _Atomic bool is_busy[MOST_THREADS];
} Record;

static bool visit(void *context, PoolTask task, Diag *diag) {
    Record *record = context;
    if (task.worker >= MOST_THREADS || atomic_exchange(&record->is_busy[task.worker], true)) {
        return DIAG_FAIL(diag, ASSIGNER_FAILED, NOWHERE, "worker %u is taken", task.worker);
    }
    uint64_t i = task.first;
    while (i < task.end && i < FIRST_BAD) {
        record->visits[i++]++;
    }
    record->is_busy[task.worker] = false;
    return i == task.end || DIAG_FAIL(diag, ASSIGNER_FAILED, NOWHERE, "item %u", (unsigned)i);
}

static void every_item_runs_once_and_the_first_failure_is_reported(void **state) {
    (void)state;
    for (unsigned threads = 1; threads <= MOST_THREADS; threads++) {
        Record record = {0};
        Diag diag = {0};
        assert_true(pool_run((PoolJob){&record, visit, 0, SHARE}, threads, &diag));
        assert_true(pool_run((PoolJob){&record, visit, FIRST_BAD, SHARE}, threads, &diag));
        assert_false(pool_run((PoolJob){&record, visit, ITEMS, SHARE}, threads, &diag));
        for (size_t i = 0; i < FIRST_BAD; i++) {
            assert_int_equal(record.visits[i], 2);
        }
        assert_string_equal(diag.message, "assigner: error: item 613");
    }
}

static void no_more_workers_than_tasks(void **state) {
    (void)state;
    assert_int_equal(pool_workers((PoolJob){.count = 0, .share = 7}, 0), 1);
    assert_int_equal(pool_workers((PoolJob){.count = 15, .share = 7}, 8), 3);
    assert_int_equal(pool_workers((PoolJob){.count = 15, .share = 7}, 2), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_runs_once_and_the_first_failure_is_reported),
        cmocka_unit_test(no_more_workers_than_tasks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
