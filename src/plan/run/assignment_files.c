#include "plan/run/assignment_files.h"

#include "backend/plonk/files/write_table.h"
#include "backend/r1cs/files/files.h"

static void read_from(const AssignedFile *file, uint64_t first, uint32_t count, Limb *elements) {
    cells_read(&file->plan->cells, file->assignment->memory,
               file->plan->first_cells[file->index] + first, count, elements);
}

static void read_wires(const void *source, uint32_t first, uint32_t count, Limb *elements) {
    read_from(source, first, count, elements);
}

static void read_table(const void *source, Cell first, uint32_t count, Limb *elements) {
    const AssignedFile *file = source;
    uint64_t column = first.column;
    for (uint32_t kind = 0; kind < first.kind; kind++) {
        column += file->table.columns[kind];
    }
    read_from(file, column * file->table.padded_rows + (uint32_t)first.row, count, elements);
}

void assigned_file_init(AssignedFile *file, const StoredPlan *plan, const Assignment *assignment,
                        size_t index) {
    const FileShape *shape = &plan->description.files.items[index];
    *file = (AssignedFile){.plan = plan,
                           .assignment = assignment,
                           .index = index,
                           .table = {.field = plan->field,
                                     .rows = shape->rows,
                                     .padded_rows = shape->padded_rows,
                                     .source = file,
                                     .read = read_table},
                           .witness = {plan->field, shape->padded_rows, file, read_wires}};
    memcpy(file->table.columns, shape->columns, sizeof file->table.columns);
    file->image = plan->description.is_r1cs ? r1cs_witness_image(&file->witness)
                                            : plonk_table_image(&file->table);
}
