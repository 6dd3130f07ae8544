#include "plan/assignment_files.h"

#include "plonk/file_write_table.h"
#include "plonk/layout_table.h"
#include "r1cs/files.h"

struct Blinder {
    Layout layout; // only what layout_blind needs
};

void assignment_free_blinding(Assignment *assignment) {
    for (size_t i = 0; assignment->blinders && i < assignment->plan->description.files.count; i++) {
        VEC_FREE(&assignment->blinders[i].layout.blinding);
    }
}

bool assignment_blind(Assignment *assignment) {
    const Description *description = &assignment->plan->description;
    assignment->blinders = ARENA_NEW(&assignment->arena, Blinder, description->files.count);
    bool done = assignment->blinders || diag_out_of_memory(&assignment->diag);
    for (size_t i = 0; done && i < description->files.count; i++) {
        const FileShape *shape = &description->files.items[i];
        Layout *blinder = &assignment->blinders[i].layout;
        blinder->circuit.field = assignment->plan->field;
        blinder->padded_rows = shape->padded_rows;
        blinder->blind_rows = shape->blind_rows;
        blinder->wire_columns[COLUMN_WITNESS].count = shape->columns[COLUMN_WITNESS];
        done = layout_blind(blinder, &assignment->diag);
    }
    return done;
}

static void read_from(const AssignedFile *file, uint64_t first, uint32_t count, Limb *elements) {
    cells_read(&file->plan->cells, file->assignment->memory,
               file->plan->first_cells[file->index] + first, count, elements);
}

static void read_wires(const void *source, uint32_t first, uint32_t count, Limb *elements) {
    read_from(source, first, count, elements);
}

static void read_table(const void *source, Cell first, uint32_t count, Limb *elements) {
    const AssignedFile *file = source;
    const Layout *blinder = &file->assignment->blinders[file->index].layout;
    uint64_t column = first.column;
    for (uint32_t kind = 0; kind < first.kind; kind++) {
        column += file->table.columns[kind];
    }
    read_from(file, column * file->table.padded_rows + (uint32_t)first.row, count, elements);
    if (first.kind == COLUMN_WITNESS) {
        layout_overlay_blinding(blinder, first, count, elements);
    }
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
