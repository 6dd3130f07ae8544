// Uses each part of an installation: its <algorithm>, a header of its own, and the run-time
// library.
#include <algorithm>
#include <assigner/hint.h>
#include <cassert>
#include <cstdlib>

struct Numbers {
    unsigned items[3];
};

static void halve(const unsigned *number, unsigned *half) {
    *half = *number / 2;
}

[[circuit]] unsigned median([[private_input]] Numbers numbers) {
    // The system's std::sort would need --max-iterations.
    std::sort(numbers.items, numbers.items + 3);
    unsigned half = 0;
    ASSIGNER_HINT(halve, &numbers.items[0], &half);
    assert(2ULL * half == numbers.items[0]);
    return numbers.items[atoi("1")];
}
