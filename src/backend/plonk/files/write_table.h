// A table's file, to write with several threads or to copy.
#ifndef ASSIGNER_BACKEND_PLONK_FILES_WRITE_TABLE_H
#define ASSIGNER_BACKEND_PLONK_FILES_WRITE_TABLE_H

#include "backend/image.h"
#include "backend/plonk/circuit.h"

// It reads from the table.
Image plonk_table_image(const Table *table);

#endif
