// Times one field's kernels beside GMP and any assembly libraries, in one process.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/generator.h"
#include "kernels/host.h"
#include "support/llvm_module.h"
#include "timing.h"

enum { OWN_CONTENDERS = KERNEL_VARIANT_COUNT + 1, MAX_CONTENDERS = 12, SAMPLES = 301 };

typedef struct {
    Contender contenders[MAX_CONTENDERS];
    size_t count;
    Workload work;
} Race;

static const char usage[] =
    "usage: bench_kernels FIELD|PRIME [LABEL:LIBRARY:ADD,SUB,MUL,SQUARE]...\n"
    "Each further argument names a shared library of assembly and four of its functions,\n"
    "called as f(result, a, b, modulus, -1/modulus mod 2^64); the square has no b.\n";

static int compare_times(const void *a, const void *b) {
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

// Contenders take turns, so that a change in the machine's load or clock touches all alike.
static void time_all(Race *race, BenchOperation operation, Measure measure, double *medians) {
    double samples[MAX_CONTENDERS][SAMPLES];
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        for (size_t i = 0; i < race->count; i++) {
            const Contender *contender = &race->contenders[i];
            // Without an array form, a loop of calls is the way to handle an array.
            Measure used = measure == ARRAY && !contender->array[operation] ? THROUGHPUT : measure;
            samples[i][sample] = contender->single[operation]
                                     ? time_once(contender, operation, used, &race->work)
                                     : INFINITY;
        }
    }
    for (size_t i = 0; i < race->count; i++) {
        qsort(samples[i], SAMPLES, sizeof(double), compare_times);
        medians[i] = samples[i][SAMPLES / 2];
    }
}

static void print_row(const Race *race, const double *medians) {
    double best = INFINITY;
    for (size_t i = 0; i < race->count; i++) {
        printf(isinf(medians[i]) ? "     wrong" : " %9.2f", medians[i]);
        if (race->contenders[i].is_assembly && medians[i] < best) {
            best = medians[i];
        }
    }
    printf(isinf(best) ? "\n" : " %9.2f\n", medians[0] / best);
}

static void run(Race *race) {
    static const char *const operations[] = {"add", "sub", "mul", "square"};
    static const char *const measures[] = {"latency", "throughput", "array"};
    printf("%3u bits, ns      ", race->work.field->bits);
    for (size_t i = 0; i < race->count; i++) {
        printf(" %9s", race->contenders[i].label);
    }
    printf(race->contenders[race->count - 1].is_assembly ? "  ours/asm\n" : "\n");
    for (BenchOperation operation = 0; operation < BENCH_OPERATIONS; operation++) {
        workload_fill(&race->work, race->work.field);
        for (size_t i = 0; i < race->count; i++) {
            if (!contender_is_right(&race->contenders[i], operation, &race->work)) {
                race->contenders[i].single[operation] = NULL;
            }
        }
        for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
            double medians[MAX_CONTENDERS] = {0};
            time_all(race, operation, measure, medians);
            printf("%-7s%-11s", operations[operation], measures[measure]);
            print_row(race, medians);
        }
    }
}

// Ours are the kernels that the assigner picks here; those for lesser processors follow.
static bool race_field(const Field *field, char **peers, Diag *diag) {
    static const char *const labels[KERNEL_VARIANT_COUNT] = {"baseline", "AVX2", "ADX", "IFMA"};
    const KernelGenerator *generator = llvm_module_find(KERNEL_GENERATOR_TABLE, diag);
    Race race = {.work.field = field};
    race.contenders[race.count++] = kernel_contender("ours", &field->kernels);
    void *jits[KERNEL_VARIANT_COUNT] = {0};
    bool ok = generator != NULL;
    for (KernelVariant variant = host_kernel_variant(); ok && variant-- > 0;) {
        FieldKernels kernels = {0};
        jits[variant] =
            generator->load(field->modulus, kernel_variant_cpu(variant), &kernels, diag);
        race.contenders[race.count++] = kernel_contender(labels[variant], &kernels);
        ok = jits[variant] != NULL;
    }
    race.contenders[race.count++] = gmp_contender();
    for (; ok && *peers; peers++) {
        ok = peer_contender(&race.contenders[race.count++], *peers, diag);
    }
    if (ok) {
        run(&race);
    }
    for (size_t i = 0; i < KERNEL_VARIANT_COUNT; i++) {
        if (jits[i]) {
            generator->unload(jits[i]);
        }
    }
    return ok;
}

int main(int argc, char **argv) {
    if (argc < 2 || argc - 2 > MAX_CONTENDERS - OWN_CONTENDERS || argv[1][0] == '-') {
        (void)fputs(usage, stderr);
        return ASSIGNER_BAD_INPUT;
    }
    Diag diag = {0};
    bool is_number = strspn(argv[1], "0123456789") > 0;
    Field *field = (is_number ? field_open_modulus : field_open_named)(argv[1], &diag);
    if (!field || !race_field(field, argv + 2, &diag)) {
        (void)fprintf(stderr, "%s\n", diag.message);
    }
    field_close(field);
    return (int)diag.status;
}
