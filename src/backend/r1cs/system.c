#include "backend/r1cs/system.h"

#include "circuit/file_cells.h"

static void read_wires(const void *source, uint32_t first, uint32_t count, Limb *elements) {
    const FileValues *values = source;
    values->read(values, first, count, elements);
}

R1csWitness r1cs_witness(const FileValues *values) {
    return (R1csWitness){values->field, values->shape.padded_rows, values, read_wires};
}
