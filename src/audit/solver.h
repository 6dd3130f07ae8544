// Narrows what each variable can be until nothing more follows.
//
// The rule of every rule: it removes only values that no solution within the other domains has.
// A rule may always do nothing, except that it evaluates a constraint whose variables are known.
// Functions that return bool yield false for a contradiction.
#ifndef ASSIGNER_AUDIT_SOLVER_H
#define ASSIGNER_AUDIT_SOLVER_H

#include "audit/system.h"

// The residues low + stride * t, for the positions t from 0 to `last`. The stride is positive, and
// stride * last is below the modulus. The whole field is {0, 1, modulus - 1}.
typedef struct {
    Num low;
    Num stride;
    Num last;
    uint32_t creeps; // narrowings since the last one that halved it
} Domain;

typedef struct {
    Variable variable;
    Domain before;
} Change;

enum { LEFT, RIGHT, REST, SIDES };

// An unknown of the equation at hand.
typedef struct {
    Variable variable; // or NO_VARIABLE for a product, which `range` bounds
    Domain range;
    mpz_t weights[SIDES];
    // Over the integers it adds step * u, for u from 0 to the last position.
    mpz_t step;
    mpz_t divisor; // of this step and all larger ones
    bool is_reversed;
} Part;

// A factor that makes an equation's coefficients small.
typedef struct {
    Num factor;
    uint32_t tried_with; // so many unknowns
} Scale;

typedef struct {
    VEC(uint32_t) items;
    size_t next;
} Queue;

enum { QUEUES = 3, TEMPORARIES = 12 };

// Constraints are numbered with the equations first, then the lookups.
typedef struct {
    System *system;
    Num top; // the modulus less one
    Domain *domains;
    size_t *first_use; // by variable, in `uses`
    uint32_t *uses;
    uint8_t *queued; // by constraint: its queue plus one, or 0
    Queue queues[QUEUES];
    Scale *scales;
    VEC(Change) trail;
    bool keeps_trail;
    uint64_t steps;
    uint64_t limit; // of the steps
    Arena arena;
    // The equation at hand, without its known variables.
    mpz_t constants[SIDES];
    Part *parts;
    Part **sorted;
    uint32_t part_count;
    uint32_t part_room;
    uint32_t *part_of; // by variable: its part plus one, or 0
    mpz_t temporaries[TEMPORARIES];
} Solver;

// solver.c

// Queues every constraint. False only when out of memory; the solver needs freeing in any case.
MUST_USE bool solver_init(Solver *solver, System *system);
void solver_free(Solver *solver);

static inline bool solver_knows(const Solver *solver, Variable variable) {
    return num_is(solver->domains[variable].last, 0);
}

static inline bool solver_is_whole(const Solver *solver, Domain domain) {
    return num_equal(domain.last, solver->top);
}

static inline bool solver_is_spent(const Solver *solver) {
    return solver->steps >= solver->limit || !diag_ok(solver->system->diag);
}

// False if the domain lacks the value.
bool solver_position(Solver *solver, Domain domain, Num value, Num *position);

// Keeps the positions from `first` to `last`, `gap` apart. In the whole field they may be any
// integers less than the modulus apart.
void solver_narrow(Solver *solver, Variable variable, Num first, Num last, Num gap);
bool solver_assign(Solver *solver, Variable variable, Num value);

// The next constraint to visit; false if there is none.
bool solver_take(Solver *solver, uint32_t *constraint);

// Goes back to a length of the trail, at which nothing was queued.
void solver_undo(Solver *solver, size_t mark);

// propagate.c

// Gives the inputs their values, and each looked-up variable the range of its column.
bool solver_start(Solver *solver);

// Runs until the queues are empty or the steps are spent.
bool solver_propagate(Solver *solver);

// Fills the parts. True if both factors have unknowns; otherwise the product has joined REST.
bool solver_gather(Solver *solver, Form zero);

// rule_linear.c: for the REST of the parts.
bool rule_linear(Solver *solver, Scale *scale);

// rule_product.c
bool rule_product(Solver *solver, Scale *scale);

// roots.c

// -constant / slope, for a slope that is not zero. Overwrites the constant.
Num linear_root(System *system, mpz_ptr constant, mpz_srcptr slope);

// False if there is none.
bool square_root(mpz_ptr root, mpz_srcptr square, mpz_srcptr prime);

// Replaces the value by a congruent one, if it is wide. Zero stays the only way to say zero.
void shrink(const System *system, mpz_ptr value);

#endif
