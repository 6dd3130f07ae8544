// Numerical code, for bench/sizes_floats.py. REAL is its type, and INPUTS the number of its inputs.
#include <math.h>

#ifndef REAL
#define REAL float
#define INPUTS 1172
#endif

typedef struct {
    REAL values[INPUTS];
} Inputs;

typedef struct {
    REAL values[4];
} Outputs;

#ifdef LINK

// A chain of one operation, which takes x and y to the next x.
static Outputs compute(const REAL *inputs) {
    REAL x = inputs[0];
    REAL y = inputs[1];
    for (int i = 0; i < LINKS; i++) {
        x = LINK;
    }
    return (Outputs){{x}};
}

#elifdef DOT_PRODUCT

static Outputs compute(const REAL *inputs) {
    REAL sum = 0;
    for (int i = 0; i < INPUTS / 2; i++) {
        sum += inputs[i] * inputs[INPUTS / 2 + i];
    }
    return (Outputs){{sum}};
}

#else

// Each neuron has a bias and then its weights. Returns what follows them.
static const REAL *layer(REAL *to, int neurons, const REAL *from, int count, const REAL *weights) {
    for (int i = 0; i < neurons; i++) {
        to[i] = *weights++;
        for (int k = 0; k < count; k++) {
            to[i] += *weights++ * from[k];
        }
    }
    return weights;
}

static Outputs compute(const REAL *inputs) {
    REAL hidden[16];
    const REAL *weights = layer(hidden, 16, inputs, 64, inputs + 64);
    for (int i = 0; i < 16; i++) {
        hidden[i] = hidden[i] > 0 ? hidden[i] : 0;
    }
    Outputs outputs;
    layer(outputs.values, 4, hidden, 16, weights);
    return outputs;
}

#endif

[[circuit]] Outputs run([[private_input]] Inputs inputs) {
    return compute(inputs.values);
}

#ifndef __ASSIGNER__

void run_natively(const Inputs *inputs, Outputs *outputs) {
    *outputs = run(*inputs);
}

#endif
