// A table held whole, so that a test can change any cell.
#ifndef ASSIGNER_TESTS_TABLE_COPY_H
#define ASSIGNER_TESTS_TABLE_COPY_H

#include "rig.h"

typedef struct {
    Rig *rig;
    Table table;
    VEC(Limb) cells[COLUMN_KINDS];
} TableCopy;

// Of the rig's last run.
TableCopy *table_copy_new(Rig *rig);
void table_copy_free(TableCopy *copy);

Num table_copy_get(const TableCopy *copy, Cell cell);

// Reduces the value.
void table_copy_set(TableCopy *copy, Cell cell, Num value);

#endif
