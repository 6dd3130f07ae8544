// An assignment's cells, as the writers of tables and witnesses read them.
#ifndef ASSIGNER_PLAN_RUN_ASSIGNMENT_FILES_H
#define ASSIGNER_PLAN_RUN_ASSIGNMENT_FILES_H

#include "backend/image.h"
#include "backend/plonk/circuit.h"
#include "backend/r1cs/system.h"
#include "plan/run/assignment.h"

// It reads from the assignment, which must have run.
FileValues assignment_values(const Assignment *assignment, size_t file);

// One file of an assignment. It points into itself, so it must not move.
typedef struct {
    FileValues values;
    Table table;
    R1csWitness witness;
    Image image;
} AssignedFile;

// Without an assignment, only the image's size is of use.
void assigned_file_init(AssignedFile *file, const Plan *plan, const Assignment *assignment,
                        size_t index);

#endif
