// Makes a plan's file from what a run has built. The file depends on no input that is not pinned.
#ifndef ASSIGNER_PLAN_COMPILE_MAKE_H
#define ASSIGNER_PLAN_COMPILE_MAKE_H

#include "backend/backend.h"
#include "plan/compile/compiler.h"
#include "plan/compile/printing.h"
#include "plan/format/description.h"
#include "support/intern.h"

typedef struct {
    const Field *field;
    NumPool *numbers;
    const Execution *execution;
    const Printing *printing;
    const Steps *steps;
    const UnitCircuitList *units;
    const WireList *results;
    const ProverList *provers; // only their cells are read
    bool is_r1cs;              // the files' format
} PlanSource;

// The file is the caller's to free in any case. An error goes to the numbers' `diag`.
MUST_USE bool plan_make(WordList *file, const PlanSource *source);

// The parts of the file. Set the source and zero the rest.
typedef struct {
    const PlanSource *source;
    WordList unit_code;
    WordList top_code;
    WordList runs;
    PlanContents contents; // but for the message tables
} CompiledPlan;

// describe.c

typedef struct {
    uint64_t key; // a hash of its cause and its chain of calls
    uint32_t message;
} KnownFailure;

typedef struct {
    const char *text; // as it prints
    uint32_t message;
} KnownMessage;

typedef struct {
    uint64_t key; // a hash of its messages
    uint32_t first;
} KnownTable;

// The latest call of a unit. The next is likely to fail in the same words.
typedef struct {
    bool is_known;
    uint32_t first_failure;
    uint32_t first_message;
} LatestCall;

// The messages of the failures that code has asked for. Set the first two members and zero the
// rest.
typedef struct {
    const Execution *execution;
    const UnitCircuitList *units;
    Arena arena;
    VEC(uint64_t) site_hashes; // of each chain of calls
    INTERNED(KnownFailure) failures;
    INTERNED(KnownMessage) texts;
    VEC(Message) messages;
    VEC(uint32_t) tables;
    INTERNED(KnownTable) known_tables;
    VEC(LatestCall) latest; // by unit
} Messages;

uint32_t messages_find(void *messages, uint32_t failure);

// The table of a call: a message for each of its unit's failures, and then FAILURE_INTERNAL's.
uint32_t messages_find_table(void *messages, UnitCall call);
void messages_free(Messages *messages);

// All of a description but its messages, contents and host calls. False is out of memory. It
// borrows from the source and the arena, and is the caller's to free in any case.
MUST_USE bool describe_circuit(Description *description, const PlanSource *source, Arena *arena);
void describe_free(Description *description);

void describe_plan(Codec *codec, const PlanSource *source, const Messages *messages,
                   const PlanContents *contents, const CompiledPlan *printing);

// contents.c

// Compiles the units, the top and the cells. It is the caller's to free in any case.
MUST_USE bool plan_compile(CompiledPlan *compiled, Messages *messages);
void compiled_plan_free(CompiledPlan *compiled);

// describe_host_calls.c

// Fills `host` with copies, in the arena.
MUST_USE bool describe_host_calls(HostCalls *host, const PlanSource *source, Arena *arena);

#endif
