#include "exhaustive.h"

#include "gadgets/solver.h"

struct Oracle {
    Solver solver;
};

Oracle *oracle_new(Rig *rig) {
    Oracle *oracle = test_malloc(sizeof *oracle);
    oracle->solver = solver_new(rig);
    oracle->solver.may_give_up = true;
    return oracle;
}

void oracle_free(Oracle *oracle) {
    solver_free(&oracle->solver);
    test_free(oracle);
}

Truth oracle_decide(Oracle *oracle, const Rig *rig) {
    oracle->solver.gave_up = false;
    if (solver_finds_forgery(&oracle->solver, rig)) {
        return FORGEABLE;
    }
    return oracle->solver.gave_up ? UNKNOWN : SOUND;
}
