// Decides which gates the circuit has. A gate costs the prover work in every row, so a shape gets
// one only if it saves more than that. A region that does not is left unfused; rare shapes take
// their coefficients from cells, or are spelt out with one general gate.
#ifndef ASSIGNER_BACKEND_PLONK_LAYOUT_TEMPLATES_H
#define ASSIGNER_BACKEND_PLONK_LAYOUT_TEMPLATES_H

#include "backend/plonk/layout/provers.h"
#include "backend/plonk/layout/template.h"

enum { MAX_WITNESS_COLUMNS = 64 }; // unless the options say otherwise

typedef VEC(Template) Templates;

static inline uint32_t column_limit(const LayoutOptions *options, ColumnLimit limit) {
    if (options->limits_columns) {
        return options->most_columns[limit];
    }
    return limit == LIMIT_WITNESS ? MAX_WITNESS_COLUMNS : UINT32_MAX;
}

// Moves every gate of the builder and its units into some template, fusing none beyond
// `most_degree`. It keeps to the limit on their selectors, unless that is 0.
MUST_USE bool templates_choose(Templates *templates, Builder *builder, const LayoutOptions *options,
                               uint32_t most_degree);

// The same templates without their cells, and with a guess at the general gate's instances. The
// builder stays as it is.
MUST_USE bool templates_sketch(Templates *templates, Builder *builder, const LayoutOptions *options,
                               uint32_t most_degree);
void templates_free(Templates *templates);

#endif
