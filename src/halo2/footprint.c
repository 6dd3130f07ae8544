#include "halo2/footprint.h"

#include <sys/mman.h>

enum { BYTES_PER_NODE = 256 };

// Counts the polynomials that halo2 holds at once. Each has a form over the rows, one as
// coefficients, and one over the extended domain; its evaluator copies the first and the last.
Footprint footprint_estimate(const Translation *translation) {
    const BridgeCircuit *circuit = &translation->circuit;
    double extension = 1;
    while (extension < circuit->degree - 1) {
        extension *= 2;
    }
    const double column = (double)(sizeof(Scalar) << circuit->height_bits);
    const double fixed = (double)translation->fixed.count;
    const double copied = translation->copied_columns;
    const double given = (double)circuit->advice_columns + circuit->instance_columns;
    const double products = 1 + copied / (circuit->degree - 2);
    const double lookups =
        translation->lookups.count ? VEC_LAST(&translation->lookups).argument + 1.0 : 0;
    const double expressions = (double)(translation->expanded_nodes * BYTES_PER_NODE);
    const double verifying = 16 + 7 * fixed + 4 * copied;
    const double proving = verifying + (fixed + copied + 4) * (1 + extension);
    const double proof = given * (5 + 2 * extension) + fixed * (1 + extension) +
                         (copied + 7) * extension + products * (2 + extension) +
                         lookups * (8 + 3 * extension);
    return (Footprint){verifying * column + expressions, proving * column + expressions,
                       proof * column + expressions};
}

// Pages that are never touched cost nothing, but count against the limits on a process.
bool footprint_fits(double bytes, const char *activity, Diag *diag) {
    const size_t size = bytes < (double)(SIZE_MAX / 2) ? (size_t)bytes : SIZE_MAX / 2;
    void *room = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                         "out of memory: %s needs about %.0f MB more", activity, bytes / 1e6 + 0.5);
    }
    (void)munmap(room, size);
    return true;
}
