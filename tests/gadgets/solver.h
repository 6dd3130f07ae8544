// Searches all tables of a circuit over a tiny prime. It knows only the circuit and the fixed
// columns, as a verifier does: nothing of wires, plans or gadgets.
#ifndef ASSIGNER_TESTS_SOLVER_H
#define ASSIGNER_TESTS_SOLVER_H

#include "rig.h"

enum { SOLVER_MAX_MODULUS = 63 };

// The values that a cell may take, a bit for each.
typedef uint64_t Domain;
typedef VEC(Domain) DomainList;

typedef struct {
    Span expressions;
    uint32_t table; // NO_TABLE for a gate's constraint
    int32_t row;
    Span variables; // in `mentions`
} Constraint;

#define NO_TABLE UINT32_MAX

// A variable is a set of cells that copy constraints join, and has the number of one of them.
typedef struct {
    const Circuit *circuit;
    Table table;
    uint32_t modulus;
    VEC(uint32_t) variable_of; // by cell
    DomainList domains;        // by variable
    VEC(uint8_t) values;       // likewise
    VEC(Constraint) constraints;
    VEC(uint32_t) mentions;
    VEC(bool) entries; // by lookup table and entry, in base `modulus`
    uint32_t guesses;  // in the last search
    bool may_give_up;  // otherwise a search that takes too many guesses fails the test
    bool gave_up;
} Solver;

// Takes a built rig.
Solver solver_new(Rig *rig);
void solver_free(Solver *solver);

uint32_t solver_variable(const Solver *solver, Cell cell, int32_t row_offset);

// Whether the constraint holds on `values`.
bool solver_holds(const Solver *solver, Constraint constraint);

// Removes values from `domains` that no table has.
void solver_narrow(Solver *solver);

// Whether a table exists with the rig's inputs and its expected results.
bool solver_finds_proof(Solver *solver, const Rig *rig);

// Whether one exists with other results, or at all if the run must fail.
bool solver_finds_forgery(Solver *solver, const Rig *rig);

#endif
