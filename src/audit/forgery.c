// A forgery as a table or a witness. It counts only once the real checker has accepted it.
#include "audit/audit.h"
#include "backend/backend.h"

// A cell's number is its place in `by_place`, which ends before the fixed columns.
static void read_cells(const FileValues *file, uint64_t first, uint32_t count, Limb *elements) {
    const Audit *audit = file->memory;
    const System *system = &audit->system;
    FileValues wires = values_file(audit->values, file->cells);
    wires.read(&wires, first, count, elements);
    for (uint32_t i = 0;
         audit->by_variable.count && i < count && first + i < system->by_place.count; i++) {
        Variable variable_plus_one = system->by_place.items[first + i];
        if (variable_plus_one) {
            element_from_num(system->field, elements + i * system->field->limbs,
                             audit->by_variable.items[variable_plus_one - 1]);
        }
    }
}

FileValues audit_file(const Audit *audit) {
    const FileCells *cells =
        audit->job.layout ? &audit->job.layout->cells : &audit->job.r1cs->cells;
    return (FileValues){audit->values->field, cells->shape, read_cells, .cells = cells,
                        .memory = audit};
}

bool audit_satisfies(Audit *audit) {
    const AuditJob *job = &audit->job;
    FileValues file = audit_file(audit);
    Diag verdict = {0};
    bool accepted = job->layout ? PLONK_BACKEND.check(job->layout, &file, 1, NOWHERE, &verdict)
                                : R1CS_BACKEND.check(job->r1cs, &file, 1, NOWHERE, &verdict);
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
