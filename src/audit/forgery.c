// A forgery as a table or a witness. It counts only once the real checker has accepted it.
#include "audit/audit.h"
#include "backend/plonk/cells.h"
#include "backend/plonk/check/check.h"
#include "backend/r1cs/check.h"

static void overlay(const Audit *audit, size_t place, uint32_t count, Limb *elements) {
    const System *system = &audit->system;
    for (uint32_t i = 0; audit->by_variable.count && i < count; i++) {
        Variable variable_plus_one = system->by_place.items[place + i];
        if (variable_plus_one) {
            element_from_num(system->field, elements + i * system->field->limbs,
                             audit->by_variable.items[variable_plus_one - 1]);
        }
    }
}

static void read_cells(const void *source, Cell first, uint32_t count, Limb *elements) {
    const Audit *audit = source;
    audit->table.read(audit->table.source, first, count, elements);
    if (first.kind < COLUMN_CONSTANT) {
        overlay(audit, cell_place(&audit->table, first), count, elements);
    }
}

static void read_wires(const void *source, uint32_t first, uint32_t count, Limb *elements) {
    const Audit *audit = source;
    audit->witness.read(audit->witness.source, first, count, elements);
    overlay(audit, first, count, elements);
}

Table audit_table(Audit *audit) {
    Table table = audit->table = layout_table(audit->job.layout, audit->values);
    table.source = audit;
    table.read = read_cells;
    return table;
}

R1csWitness audit_witness(Audit *audit) {
    R1csWitness witness = audit->witness = r1cs_build_witness(audit->job.r1cs, audit->values);
    witness.source = audit;
    witness.read = read_wires;
    return witness;
}

bool audit_satisfies(Audit *audit) {
    Diag verdict = {0};
    bool accepted = false;
    if (audit->job.layout) {
        Table table = audit_table(audit);
        accepted = plonk_check(&audit->job.layout->circuit, &table, NOWHERE, &verdict);
    } else {
        R1csWitness witness = audit_witness(audit);
        accepted = r1cs_check(&audit->job.r1cs->system, &witness, NOWHERE, &verdict);
    }
    if (!accepted && verdict.status != ASSIGNER_FAILED && diag_ok(audit->system.diag)) {
        *audit->system.diag = verdict;
    }
    return accepted;
}

static bool are_honest(Audit *audit, const VariableList *variables) {
    System *system = &audit->system;
    for (size_t i = 0; i < variables->count; i++) {
        Variable variable = variables->items[i];
        VariableInfo info = system->variables.items[variable];
        Num value = info.honest;
        if (audit->by_variable.count) {
            value = audit->by_variable.items[variable];
        } else if (info.origin.wire_plus_one) {
            Limb element[FIELD_MAX_LIMBS];
            values_get(audit->values, info.origin.wire_plus_one - 1, element);
            value = system_element(system, element);
        }
        if (!num_equal(value, info.honest)) {
            return false;
        }
    }
    return true;
}

bool audit_confirms(Audit *audit) {
    return (audit->job.must_fail || !are_honest(audit, &audit->system.results)) &&
           are_honest(audit, &audit->system.inputs) && audit_satisfies(audit);
}
