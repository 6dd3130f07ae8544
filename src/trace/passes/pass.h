// A pass visits the live nodes in order and gives each an image: a term that replaces it. New
// nodes go to the end of the same trace, and replaced ones become dead. Ending a pass may drop
// those and renumber the rest.
#ifndef ASSIGNER_TRACE_PASSES_PASS_H
#define ASSIGNER_TRACE_PASSES_PASS_H

#include "trace/node.h"
#include "trace/operations.h"
#include "trace/units.h"

typedef struct Pass Pass;
struct Pass {
    Trace *trace;
    size_t count; // of the nodes before the pass
    uint32_t *uses;
    Term *images;
    RequirementList requirements; // from before the pass
    bool changes_values;          // otherwise an image equals its node, and inherits its bounds
    void *context;
    // `node` is that of `old` with its operands replaced by their images.
    Term (*rewrite)(Pass *pass, Term old, Node node);
    // Adds the image of a requirement on `old`; NULL adds it as it is.
    void (*require)(Pass *pass, Requirement requirement, Term old);
};

// Set `trace`, `context` and the functions first. On failure there is nothing to end.
MUST_USE bool pass_begin(Pass *pass);
void pass_run(Pass *pass);
MUST_USE bool pass_end(Pass *pass);

static inline Term pass_image(const Pass *pass, Term term) {
    return term_is_node(term) ? pass->images[term_index(term)] : term;
}

// The image of a node that the pass has no business with.
Term pass_keep(Pass *pass, Term old, Node node);

// The passes, in the order in which they run. lower.c skips those that have no work.
MUST_USE bool expand_arrays(Trace *trace, UnitList *units); // may add one, unless NULL
MUST_USE bool expand_floats(Trace *trace);
MUST_USE bool expand_foreign(Trace *trace);
MUST_USE bool expand_divisions(Trace *trace);
MUST_USE bool defer_wrapping(Trace *trace);
MUST_USE bool fit_to_field(Trace *trace);

// Only for a proof system without lookups.
MUST_USE bool expand_bitwise(Trace *trace);
MUST_USE bool fuse_logic(Trace *trace);

#endif
