// For those who read a layout's cells by other means than layout_table.
#ifndef ASSIGNER_PLONK_LAYOUT_TABLE_H
#define ASSIGNER_PLONK_LAYOUT_TABLE_H

#include "plonk/layout.h"

// Puts the random elements among `count` cells down a witness column.
void layout_overlay_blinding(const Layout *layout, Cell first, uint32_t count, Limb *elements);

#endif
