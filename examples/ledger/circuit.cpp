// Proves the fee that is due on a ledger, without showing the ledger.
//
// The amounts are private; the rate and the fee are public. If the total or the product wrapped
// around, a large ledger could pass for a small one, so no assignment exists for such a ledger.
#include <stdint.h>

struct Ledger {
    uint64_t amounts[8];
};

__attribute__((annotate("circuit"))) uint64_t
fee(uint32_t basis_points, __attribute__((annotate("private_input"))) Ledger ledger) {
    uint64_t total = 0;
    for (uint64_t amount : ledger.amounts) {
        if (__builtin_add_overflow(total, amount, &total)) {
            __builtin_trap();
        }
    }
    uint64_t scaled = 0;
    if (__builtin_mul_overflow(total, basis_points, &scaled)) {
        __builtin_trap();
    }
    return scaled / 10000;
}
