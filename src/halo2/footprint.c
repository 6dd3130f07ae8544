#include "halo2/footprint.h"

#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    BYTES_PER_NODE = 256,
    THREAD_MEMORY = 12 << 20,     // the largest stack, and small allocations
    THREAD_ADDRESSES = 128 << 20, // what glibc reserves when it gives a thread a heap
};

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
                       proof * column + expressions, (16 + given) * column};
}

static size_t count_threads(unsigned most) {
    cpu_set_t allowed;
    const long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    return most && most < cores ? most : (size_t)cores;
}

// Pages that are never touched cost nothing, but count against the limits on a process: all against
// that on addresses, and the writable ones against that on data.
bool footprint_fits(double bytes, unsigned threads, const char *activity, Diag *diag) {
    const size_t count = count_threads(threads);
    const size_t memory =
        (bytes < (double)(SIZE_MAX / 2) ? (size_t)bytes : SIZE_MAX / 2) + count * THREAD_MEMORY;
    const size_t addresses = memory + count * THREAD_ADDRESSES;
    void *room = mmap(NULL, addresses, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    const bool fits = room != MAP_FAILED && mprotect(room, memory, PROT_READ | PROT_WRITE) == 0;
    if (room != MAP_FAILED) {
        (void)munmap(room, addresses);
    }
    return fits || DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                             "out of memory: %s needs about %zu MB more, in %zu MB of addresses",
                             activity, memory / 1000000, addresses / 1000000);
}
