// Constructors in order of priority, thread-local variables and atomics.
// RUN: private [5, 12] => 12 43 41 1 12 97
// RUN: private [-9, 0] => 12 3 40 0 -2 9
#include <stdatomic.h>

typedef struct {
    long values[6];
} Results;

static int order;
thread_local int local = 3;
static atomic_int shared = 7;

[[gnu::constructor(300)]] static void second(void) {
    order = order * 10 + 2;
}

[[gnu::constructor(200)]] static void first(void) {
    order = order * 10 + 1;
}

static int next_ticket(void) {
    static int ticket = 40;
    return ticket++;
}

[[circuit]] Results update([[private_input]] int step, [[private_input]] int expected) {
    if (step > 0) {
        local += next_ticket();
    }
    atomic_fetch_add(&shared, step);
    atomic_thread_fence(memory_order_seq_cst);
    bool swapped = atomic_compare_exchange_strong(&shared, &expected, 100);
    atomic_fetch_xor(&shared, step);
    return (Results){{order, local, next_ticket(), swapped, expected, atomic_exchange(&shared, 0)}};
}
