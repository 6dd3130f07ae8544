// What a proof states: its public values, read back as the entry function's inputs and result.
#ifndef ASSIGNER_PLAN_STATEMENT_H
#define ASSIGNER_PLAN_STATEMENT_H

#include "plan/format/description.h"
#include "plan/results.h"

// What gives the public values of one circuit their meaning. It borrows everything.
typedef struct {
    const IrFunction *entry;
    const Argument *arguments; // by parameter; a private one of unknown length has no type
    const ResultLeaf *results;
    size_t result_count;
    const PinnedLeaf *pinned; // by ascending leaf; may be left out
    size_t pinned_count;
    Num modulus;
} Interface;

// Field elements, one for each row of a public column, or for each public wire.
typedef struct {
    const Num *items;
    size_t count;
    size_t position; // of the first in its file, for messages
} PublicValues;

typedef struct {
    const char *file; // for messages
    PublicValues inputs;
    PublicValues results;
    bool hides_result; // as with --private-output
} Statement;

// statement_interface.c. Errors go to the numbers' `diag`.

MUST_USE bool interface_of_plan(Interface *interface, const Description *description,
                                NumPool *numbers, Arena *arena);

// Of a program that need not have run.
MUST_USE bool interface_of_entry(Interface *interface, const IrFunction *entry,
                                 const Argument *arguments, Num modulus, NumPool *numbers,
                                 Arena *arena);

// How many values a statement has.
uint64_t interface_input_values(const Interface *interface, NumPool *numbers);
uint64_t interface_result_values(const Interface *interface);

// The bits of a leaf that each of its values holds.
uint32_t interface_part_bits(const Interface *interface, NumPool *numbers, const IrType *leaf);

// statement.c

// Gives the printer one line, whole or not at all:
//
//     {"public": {"reserve": 25000}, "result": -354, "lengths": {"note": 6}}
//
// A wrong count, or a value that the circuit cannot have, is ASSIGNER_BAD_INPUT.
MUST_USE bool statement_print_json(const Statement *statement, const Interface *interface,
                                   assigner_base base, assigner_printer printer, NumPool *numbers);

// statement_leaves.c

// Checks the values, and appends the text of each leaf of the public inputs, then of the result.
MUST_USE bool statement_read_leaves(ResultList *leaves, const Statement *statement,
                                    const Interface *interface, NumPool *numbers, Arena *arena);

#endif
