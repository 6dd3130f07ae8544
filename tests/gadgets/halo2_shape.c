#include "halo2_shape.h"

#include "halo2/translation.h"

Halo2Shape halo2_shape(Rig *rig) {
    Translation translation = {0};
    Table table = rig_table(rig, false);
    rig_assert(rig, translate(&translation, &rig->layout.circuit, &table, &rig->diag),
               "halo2 takes the circuit");
    BridgeCircuit circuit = translation.circuit;
    translation_free(&translation);
    return (Halo2Shape){1U << circuit.height_bits, circuit.usable_rows, circuit.degree};
}
