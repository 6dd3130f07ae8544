#include "timing.h"

#include <time.h>

double nanoseconds(void) {
    struct timespec time;
    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static void pass_of_calls(AnyFunction *function, bool unary, size_t stride, Workload *work) {
    size_t limbs = work->field->limbs;
    Limb factor = work->factor;
    Limb *value = work->values;
    if (unary) {
        for (size_t i = 0; i < ELEMENTS; i++, value += stride) {
            ((Unary *)function)(value, value, work->modulus, factor, limbs);
        }
        return;
    }
    const Limb *end = work->operands + ELEMENTS * limbs;
    for (const Limb *operand = work->operands; operand < end; operand += limbs, value += stride) {
        ((Binary *)function)(value, value, operand, work->modulus, factor, limbs);
    }
}

static void pass_over_array(AnyFunction *function, bool unary, Workload *work) {
    if (unary) {
        ((void (*)(Limb *, const Limb *, size_t))function)(work->values, work->values, ELEMENTS);
    } else {
        ((void (*)(Limb *, const Limb *, const Limb *, size_t))function)(work->values, work->values,
                                                                         work->operands, ELEMENTS);
    }
}

double time_once(const Contender *contender, BenchOperation operation, Measure measure,
                 Workload *work) {
    bool unary = operation == BENCH_SQUARE;
    size_t stride = measure == LATENCY ? 0 : work->field->limbs;
    // Fresh operands, or a branch predictor would learn the sequence and flatter code that
    // branches.
    const FieldKernels *kernels = &work->field->kernels;
    kernels->mul_array(work->operands, work->operands, work->values, ELEMENTS);
    size_t passes = work->field->limbs <= 6 ? 16 : 1;
    double start = nanoseconds();
    for (size_t pass = 0; pass < passes; pass++) {
        if (measure == ARRAY) {
            pass_over_array(contender->array[operation], unary, work);
        } else {
            pass_of_calls(contender->single[operation], unary, stride, work);
        }
    }
    return (nanoseconds() - start) / (double)(passes * ELEMENTS);
}
