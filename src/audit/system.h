// A circuit of either kind as the audit reads it: rank-1 equations and lookups over variables.
//
// A variable is a wire of an R1CS, a class of cells that copy constraints join, or a helper that
// one equation defines. Helpers keep the solutions as they are. The algebra here is deliberately
// not that of the gadgets, which are what is being audited.
#ifndef ASSIGNER_AUDIT_SYSTEM_H
#define ASSIGNER_AUDIT_SYSTEM_H

#include "audit/values.h"
#include "backend/plonk/layout/layout.h"
#include "backend/r1cs/build/build.h"

typedef uint32_t Variable;
typedef VEC(Variable) VariableList;

#define NO_VARIABLE UINT32_MAX

typedef struct {
    Num honest;
    WireCell origin; // in the plan; only for ordering guesses and naming lines
} VariableInfo;

enum { WIDEST_KEY = 8 };

// The entries of a lookup table. Their first `key_width` columns determine the others.
typedef struct {
    uint32_t width;
    uint32_t key_width;
    NumList cells; // entry after entry
    HashIndex index;
} Relation;

// A reader's guess about a constraint; see blocks.h.
typedef struct {
    uint32_t block; // the call whose instance it belongs to, plus one; or 0
    uint32_t order; // sorts the constraints of like blocks alike
} Label;

typedef struct {
    uint32_t relation;
    uint32_t first; // in `members`
    Label label;
} Membership;

// Numbers are residues of least magnitude, and a Linear's wires are variables.
typedef struct {
    const Field *field;
    Diag *diag;
    NumPool *numbers; // its own, unless it is a part
    NumPool own_numbers;
    Num modulus;
    Arena arena;
    Arena scratch; // holds forms until system_equation copies them
    VEC(VariableInfo) variables;
    VEC(Form) equations; // each is zero
    VEC(Relation) relations;
    VEC(Membership) lookups;
    VariableList members;
    VariableList inputs;
    VariableList results;
    VariableList by_place; // by wire of an R1CS or by cell: its variable plus one, or 0
    uint64_t terms;
    VEC(Label) equation_labels;
    Label label; // for new constraints
    uint32_t block_count;
} System;

// A system cannot be moved. After an error in `diag` its functions stay safe to call.
void system_init(System *system, const Field *field, Diag *diag);
void system_free(System *system);

// An empty system that borrows the numbers and the relations of another.
void system_init_part(System *part, const System *whole);

#define SYSTEM_PUSH(system, vec, ...)                                                              \
    (VEC_PUSH(vec, __VA_ARGS__) || diag_out_of_memory((system)->diag))

// The residue of least magnitude. The first two overwrite their argument with it.
void system_reduce_in_place(const System *system, mpz_ptr value);
Num system_reduce_mpz(System *system, mpz_ptr value);
Num system_reduce(System *system, Num value);
Num system_element(System *system, const Limb *element);

Variable system_variable(System *system, Num honest, WireCell origin);

// An empty combination in the scratch arena, or NULL when out of memory.
Linear *system_linear(System *system, Num constant, uint32_t room);
const Linear *system_single(System *system, Variable variable);

// a + factor * b
const Linear *system_combine(System *system, const Linear *a, const Linear *b, Num factor);
Form system_add(System *system, Form a, Form b, Num factor);
Form system_multiply(System *system, Form a, Form b);

// A variable that equals the form: a new helper, unless the form is a variable.
Variable system_name(System *system, Form form);
void system_equation(System *system, Form zero);

// Its members are the next to be added.
void system_lookup(System *system, uint32_t relation);

// Constraints are numbered with the equations first, then the lookups.
static inline uint32_t system_constraint_count(const System *system) {
    return (uint32_t)(system->equations.count + system->lookups.count);
}

static inline Label system_label(const System *system, uint32_t constraint) {
    return constraint < system->equations.count
               ? system->equation_labels.items[constraint]
               : system->lookups.items[constraint - system->equations.count].label;
}

// May be false for a lookup with a very wide key, even if it holds.
bool system_holds_honestly(System *system, uint32_t constraint);

// relation.c

// Finds the key, and indexes the entries by it.
void relation_index(System *system, Relation *relation);

// The entry that starts with this key, or NULL.
const Num *relation_find(const Relation *relation, const Num *key);

// read_r1cs.c and read_plonk.c. Both take the constraints as written.

MUST_USE bool system_read_r1cs(System *system, const R1csBuild *build, const Values *honest);

// The plan says which cells hold private inputs.
MUST_USE bool system_read_plonk(System *system, const Layout *layout, const Steps *steps,
                                const Values *honest);

// The place of a witness or public cell, in `by_place`.
static inline size_t cell_place(const Table *table, Cell cell) {
    size_t column = cell.column + (cell.kind == COLUMN_PUBLIC ? table->columns[COLUMN_WITNESS] : 0);
    return column * table->padded_rows + (size_t)cell.row;
}

#endif
