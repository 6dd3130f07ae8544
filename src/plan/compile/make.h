// Makes a plan's file from what a run has built. The file depends on no input that is not pinned.
#ifndef ASSIGNER_PLAN_COMPILE_MAKE_H
#define ASSIGNER_PLAN_COMPILE_MAKE_H

#include "backend/backend.h"
#include "plan/compile/compiler.h"
#include "plan/format/description.h"
#include "support/intern.h"

typedef struct {
    const Field *field;
    NumPool *numbers;
    const Execution *execution;
    const Printing *printing;
    const Steps *steps;
    const WireList *results;
    const ProverList *provers; // only their cells are read
    bool is_r1cs;              // the files' format
} PlanSource;

// The file is the caller's to free in any case. An error goes to the numbers' `diag`.
MUST_USE bool plan_make(WordList *file, const PlanSource *source);

// describe.c

typedef struct {
    uint64_t key; // a hash of its cause and its chain of calls
    uint32_t message;
} KnownFailure;

// The messages of the failures that code has asked for. Set the first member and zero the rest.
typedef struct {
    const Execution *execution;
    Arena arena;
    VEC(uint64_t) site_hashes; // of each chain of calls
    INTERNED(KnownFailure) failures;
    INTERNED(Message) messages;
} Messages;

uint32_t messages_find(void *messages, uint32_t failure);
void messages_free(Messages *messages);

// All of a description but its messages and its host calls. False is out of memory. It borrows from
// the source and the arena, and is the caller's to free in any case.
MUST_USE bool describe_circuit(Description *description, const PlanSource *source, Arena *arena);
void describe_free(Description *description);

void describe_plan(Codec *codec, const PlanSource *source, const Messages *messages);

// describe_host_calls.c

// Fills `host` with copies, in the arena.
MUST_USE bool describe_host_calls(HostCalls *host, const PlanSource *source, Arena *arena);

#endif
