// All of a plan but its instructions and its runs of cells.
#ifndef ASSIGNER_PLAN_FORMAT_DESCRIPTION_H
#define ASSIGNER_PLAN_FORMAT_DESCRIPTION_H

#include "interp/hints/host_run.h"
#include "interp/run/host_call.h"
#include "plan/format/cells.h"
#include "plan/format/codec.h"

typedef struct {
    size_t leaf;
    Num value;
} PinnedLeaf;

// What a failure reports: its cause at its place, and then the notes.
typedef struct {
    assigner_status status;
    VEC(assigner_diagnostic) lines;
} Message;

// Replaces what `diag` holds.
void message_report(Diag *diag, Message message);

typedef VEC(UnitCode) UnitCodeList;

// How the code and the runs are divided, and what the files make of them.
typedef struct {
    UnitCodeList units; // their code comes in this order, before the top's
    VEC(uint32_t) message_tables;
    CellArrayList arrays;
    StoredSpanList spans;
} PlanContents;

// What hints and printing replay.
typedef struct {
    VEC(HostCall) calls; // without their terms; if there are none, the rest is empty
    IrModule module;
    const bool *is_kept; // for writing: by function
    VEC(Site) sites;     // each after its caller
    Limits limits;
    bool has_lookups;
    // The code that gives the calls that print their arguments. It and its units have no cells and
    // no failures, and come before the circuit's.
    uint64_t printing_words; // with the units'
    UnitCodeList printing_units;
    // In its place, a plan of version 1 has the bytes of a trace.
    const uint8_t *trace;
    uint64_t trace_size;
} HostCalls;

typedef struct {
    Num modulus;
    bool is_r1cs;
    VEC(FileShape) files;
    IrFunction entry;       // its signature; a plain pointer has its pointee
    const uint64_t *counts; // by parameter, as in InputArgument
    bool *is_string;        // likewise; NULL in a plan without facts
    const IrType *byte_type;
    size_t leaf_count;
    VEC(InputPart) parts; // without their parameters
    VEC(PinnedLeaf) pinned;
    VEC(ResultLeaf) results;
    VEC(Message) messages;
    PlanContents contents;
    HostCalls host;
} Description;

// What is read is consistent in itself, but for its contents: code_check and cells_index see to
// those.
void codec_description(Codec *codec, Description *description);

// Its start, which every version shares: the modulus, the files, the inputs and the results.
void codec_interface(Codec *codec, Description *description);

// codec_facts.c. It comes last, when every type has its number.

void codec_facts(Codec *codec, Description *description);

// codec_host_calls.c

void codec_host_calls(Codec *codec, HostCalls *host);

#endif
