#include "plan/run/assignment_files.h"

#include "backend/plonk/files/write_table.h"
#include "backend/r1cs/files/files.h"

static void read_cells(const FileValues *file, uint64_t first, uint32_t count, Limb *elements) {
    cells_read(file->cells, file->memory, file->first_cell + first, count, elements);
}

FileValues assignment_values(const Assignment *assignment, size_t file) {
    const Plan *plan = assignment->plan;
    return (FileValues){.field = plan->field,
                        .shape = plan->description.files.items[file],
                        .read = read_cells,
                        .cells = &plan->cells,
                        .first_cell = plan->first_cells[file],
                        .memory = assignment->memory};
}

void assigned_file_init(AssignedFile *file, const Plan *plan, const Assignment *assignment,
                        size_t index) {
    file->values = assignment_values(assignment ? assignment : &(Assignment){.plan = plan}, index);
    file->table = plonk_table(&file->values);
    file->witness = r1cs_witness(&file->values);
    file->image = plan->description.is_r1cs ? r1cs_witness_image(&file->witness)
                                            : plonk_table_image(&file->table);
}
