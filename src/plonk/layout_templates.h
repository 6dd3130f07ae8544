// Decides which gates the circuit has. A selector costs a cell in every row, so a shape gets one
// only if it saves more than that. A region that does not is left unfused; rare shapes take their
// coefficients from cells, or are spelt out with one general gate.
#ifndef ASSIGNER_PLONK_LAYOUT_TEMPLATES_H
#define ASSIGNER_PLONK_LAYOUT_TEMPLATES_H

#include "plonk/layout_template.h"

enum { MAX_WITNESS_COLUMNS = 15 }; // unless the options say otherwise

typedef VEC(Template) Templates;

static inline uint32_t column_limit(const LayoutOptions *options, ColumnLimit limit) {
    if (options->limits_columns) {
        return options->most_columns[limit];
    }
    return limit == LIMIT_WITNESS ? MAX_WITNESS_COLUMNS : UINT32_MAX;
}

// Moves every gate of the builder into some template. It keeps to the limit on their selectors,
// unless that is 0.
MUST_USE bool templates_choose(Templates *templates, Builder *builder,
                               const LayoutOptions *options);
void templates_free(Templates *templates);

#endif
