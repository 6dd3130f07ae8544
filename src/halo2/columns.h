// The witness and public columns of a table, as halo2 takes them.
#ifndef ASSIGNER_HALO2_COLUMNS_H
#define ASSIGNER_HALO2_COLUMNS_H

#include "halo2/translation.h"

// Starts as {0}. The lists own their elements.
typedef struct {
    VEC(BridgeList) advice;
    VEC(BridgeList) instance;
} Columns;

// They are the caller's to free even on failure.
MUST_USE bool columns_read(Columns *columns, const Outline *outline, const Table *table,
                           Diag *diag);
void columns_free(Columns *columns);

#endif
