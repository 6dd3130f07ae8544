// Narrows what each variable can be until nothing more follows.
//
// Every rule keeps all solutions that lie within the domains.
// A rule may always do nothing, except that it evaluates a constraint whose variables are known.
// Functions that return bool yield false for a contradiction.
#ifndef ASSIGNER_AUDIT_DEDUCER_H
#define ASSIGNER_AUDIT_DEDUCER_H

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

enum { QUEUES = 3, TEMPORARIES = 12, ASLEEP = UINT8_MAX };

typedef struct {
    System *system;
    Num top; // the modulus less one
    Domain *domains;
    size_t *first_use; // by variable, in `uses`
    uint32_t *uses;
    uint8_t *queued; // by constraint: its queue plus one, or 0; or ASLEEP, which no change ends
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
} Deducer;

// deducer.c

// Queues every constraint, but leaves those of blocks asleep. False only when out of memory; the
// deducer needs freeing in any case.
MUST_USE bool deducer_init(Deducer *deducer, System *system);
void deducer_free(Deducer *deducer);

static inline bool deducer_knows(const Deducer *deducer, Variable variable) {
    return num_is(deducer->domains[variable].last, 0);
}

static inline bool deducer_is_whole(const Deducer *deducer, Domain domain) {
    return num_equal(domain.last, deducer->top);
}

static inline bool deducer_is_spent(const Deducer *deducer) {
    return deducer->steps >= deducer->limit || !diag_ok(deducer->system->diag);
}

// False if the domain lacks the value.
bool deducer_position(Deducer *deducer, Domain domain, Num value, Num *position);

// Keeps the positions from `first` to `last`, `gap` apart. In the whole field they may be any
// integers less than the modulus apart.
void deducer_narrow(Deducer *deducer, Variable variable, Num first, Num last, Num gap);

// Takes this domain, which must hold the variable, in place of a larger one.
void deducer_offer(Deducer *deducer, Variable variable, Domain domain);
bool deducer_assign(Deducer *deducer, Variable variable, Num value);

// Queues a constraint that was asleep.
void deducer_rouse(Deducer *deducer, uint32_t constraint);

// The next constraint to visit; false if there is none.
bool deducer_take(Deducer *deducer, uint32_t *constraint);

// Goes back to a length of the trail, at which nothing was queued.
void deducer_undo(Deducer *deducer, size_t mark);

// propagate.c

// Gives the inputs their values, and each looked-up variable the range of its column.
bool deducer_start(Deducer *deducer);

bool deducer_visit(Deducer *deducer, uint32_t constraint);

// Runs until the queues are empty or the steps are spent.
bool deducer_propagate(Deducer *deducer);

// Fills the parts. True if both factors have unknowns; otherwise the product has joined REST.
bool deducer_gather(Deducer *deducer, Form zero);

// rule_linear.c: for the REST of the parts.
bool rule_linear(Deducer *deducer, Scale *scale);

// rule_product.c
bool rule_product(Deducer *deducer, Scale *scale);

// roots.c

// -constant / slope, for a slope that is not zero. Overwrites the constant.
Num linear_root(System *system, mpz_ptr constant, mpz_srcptr slope);

// False if there is none.
bool square_root(mpz_ptr root, mpz_srcptr square, mpz_srcptr prime);

// Replaces the value by a congruent one, if it is wide. Zero stays the only way to say zero.
void shrink(const System *system, mpz_ptr value);

#endif
