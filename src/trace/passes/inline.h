// Copies a trace into another, node by node and in order, and gives each call a new form on the
// way.
#ifndef ASSIGNER_TRACE_PASSES_INLINE_H
#define ASSIGNER_TRACE_PASSES_INLINE_H

#include "trace/units.h"

// Gives the site that lies to `to` as `site` does to `from`. Without a function, nodes have no
// sites.
typedef struct {
    uint32_t (*move)(void *context, uint32_t site, uint32_t from, uint32_t to);
    void *context;
} SiteMover;

#define INLINED UINT32_MAX

// What takes the place of a call: a unit with some of the ports and outputs of the one it names.
typedef struct {
    const Unit *unit;
    uint32_t number;        // for the new call, or INLINED
    const uint32_t *ports;  // by port of `unit`, the old one; NULL if they are the same
    const uint32_t *places; // by old output that is used, the new one; likewise
} Callee;

typedef struct {
    Trace *into;
    SiteMover sites;
    // `call` is a node of the trace `from`.
    Callee (*choose)(void *context, const Trace *from, Term call);
    void *context;
} Inliner;

// Replaces the trace `into` by its copy. Only the nodes with `uses` are copied, and a list that
// only calls read needs none.
MUST_USE bool inline_in_place(const Inliner *inliner, const uint32_t *uses);

// Appends a unit's nodes and requirements, with these terms for its ports, and lists its outputs.
MUST_USE bool inline_unit(const Inliner *inliner, const Unit *unit, const TermList *arguments,
                          TermList *outputs);

#endif
