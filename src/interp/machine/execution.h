// What a run is asked to do, and all that it leaves behind.
#ifndef ASSIGNER_INTERP_MACHINE_EXECUTION_H
#define ASSIGNER_INTERP_MACHINE_EXECUTION_H

#include "interp/control/flow.h"
#include "interp/machine/assertions.h"
#include "interp/machine/growth.h"
#include "support/intern.h"
#include "trace/passes/units.h"

typedef struct Intrinsic Intrinsic;
typedef struct HostCall HostCall;

typedef struct {
    uint64_t max_iterations;   // 0 pins public inputs instead
    uint64_t max_allocation;   // for one whose size is unknown
    uint64_t max_instructions; // 0 selects the default
    uint64_t max_provers;
    // So it does for these.
    uint64_t max_call_depth;
    uint64_t max_memory; // bytes
    uint64_t max_operations;
} Limits;

// Of what the limits are on. Only wide numbers stay in memory from one attempt to the next.
typedef struct {
    uint64_t instructions;
    uint64_t operations;
    uint64_t memory;
} Usage;

// A parameter's value: `count` items of `type`, whose leaves follow those of the one before.
typedef struct {
    const IrType *type;
    uint64_t count;
    bool is_string; // its last byte is zero
} Argument;

typedef struct {
    const IrModule *module;
    const IrFunction *entry;
    const Intrinsic *(*find_intrinsic)(const char *name);
    const Argument *arguments;
    const Num *public_values; // by leaf; zero for a private one
    size_t leaf_count;
    Limits limits;
    bool has_lookups;         // the proof system does
    bool lacks_public_values; // so the run ends at the first pin, which is in `pins`
    bool trusts_hints;        // one may reach a result and no assertion
    UnitChoice units;
    bool keeps_log;     // only without units
    bool keeps_sites;   // gives each node its instruction's site, plus one
    const char *budget; // if not NULL, code that the data steers runs in pools
} InterpJob;

// Where an input of the trace comes from. An integer too wide for the field takes several.
typedef struct {
    uint32_t parameter;
    size_t leaf;
    uint32_t offset;
    uint32_t bits;
} InputPart;

// A leaf of the result: `parts` outputs of the trace, each of `part_bits` bits, lowest first.
typedef struct {
    const IrType *type;
    bool is_signed;
    uint32_t parts;
    uint32_t part_bits;
} ResultLeaf;

// An instruction, and the chain of calls that led to it.
typedef struct {
    const IrInstruction *instruction;
    const IrFunction *function;
    uint32_t caller; // a site, or IR_NONE
} Site;

typedef struct {
    uint32_t site;
    uint32_t from;
    uint32_t to;
    uint32_t moved;
} MovedSite;

typedef struct {
    const char *cause;
    assigner_status status;
    uint32_t site;
} Failure;

typedef struct {
    const IrInstruction *instruction;
    const IrFunction *function;
    Term guard;
    size_t first_value; // its leaves, in `log_values`
} LogEntry;

typedef struct {
    uint32_t parameter;
    Place place;
    const char *reason;
} Pin;

// The first prover tag that was out of order, or over the limit.
typedef struct {
    const IrInstruction *instruction; // NULL if none was
    uint32_t prover;
    uint32_t current;
} IgnoredTag;

typedef struct {
    uint64_t cost;      // while fitting: about the constraints of an instance
    uint32_t most_runs; // that any input could need, or UINT32_MAX
    uint32_t ticks;
} PoolFacts;

typedef struct {
    uint32_t from;
    uint32_t to;
} PoolEdge;

// What a budget has to know of the pools. None of it depends on the budget.
typedef struct {
    VEC(PoolFacts) pools;
    VEC(PoolEdge) edges;
    uint32_t checksum; // of their places in the program
    uint32_t first_tick;
    uint32_t first_inner;
    uint32_t size_bits; // of the largest allocation whose size is known
    bool has_sparse;
    const IrInstruction *unprinted; // the first call in a segment that would have printed
    TermList measures;              // while fitting: the scout's outputs after its flags
} PoolSurvey;

typedef struct {
    InterpJob job;
    Trace trace;
    UnitList units;
    Arena arena;
    const Flow **flows;           // by function, as far as needed
    const Intrinsic **intrinsics; // likewise
    uint64_t instructions;
    VEC(InputPart) inputs;
    VEC(ResultLeaf) results;
    VEC(Site) sites;
    INTERNED(MovedSite) moved_sites;
    VEC(Failure) failures; // as the trace's requirements number them
    VEC(HostCall *) host_calls;
    Assertions assertions;
    bool has_own_hints; // besides those of the run-time library
    VEC(LogEntry) log;
    TermList log_values;
    IgnoredTag ignored_tag;
    Growth growth;
    PoolSurvey survey;
    // These are decided in one attempt and apply from the next.
    uint32_t attempts;
    bool *is_pinned; // by leaf
    VEC(Pin) pins;
    Usage discarded;       // by the attempts so far
    uint64_t trial_effort; // by those that tried a form of a loop, which are counted apart
    uint64_t written_off;  // likewise, and by this one; see limits_write_off
    uint64_t patience; // if one met a limit: the effort that a loop of unknown length may now take
} Execution;

// The place of a site, or of the call in the user's code that led to it.
Place execution_place(const Execution *execution, uint32_t site);

// For code that was recorded in one call and stands for another: the site whose chain is that of
// `site` up to `from`, and from there on that of `to`. Either may be IR_NONE.
uint32_t execution_move_site(Execution *execution, uint32_t site, uint32_t from, uint32_t to);

// The same for the sites of nodes, if they have any.
SiteMover execution_site_mover(Execution *execution);

// Describes a failure, with its call stack.
void execution_report(const Execution *execution, uint32_t failure, Diag *diag);

// Notes where the trace's nodes come from, in place of any earlier sample. It allocates nothing.
void execution_sample_trace(Execution *execution);

// If the error is that the run grew too large during `activity`, and has no place yet, adds the
// loops and lines that make most of the sample. The execution may be {0}.
void execution_explain_size(const Execution *execution, const IrFunction *entry,
                            const char *activity, Diag *diag);

#endif
