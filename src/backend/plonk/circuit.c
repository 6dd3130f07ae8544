#include "backend/plonk/circuit.h"

void circuit_free(Circuit *circuit) {
    VEC_FREE(&circuit->coefficients);
    VEC_FREE(&circuit->cells);
    VEC_FREE(&circuit->nodes);
    VEC_FREE(&circuit->expressions);
    VEC_FREE(&circuit->gates);
    VEC_FREE(&circuit->lookups);
    VEC_FREE(&circuit->lookup_gates);
    VEC_FREE(&circuit->tables);
    VEC_FREE(&circuit->copies);
    VEC_FREE(&circuit->public_sizes);
}
