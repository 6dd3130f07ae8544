// What a proof has shown, as text.
#include "api/proof_handles.h"

assigner_statement *statement_new(const ProofKey *key, const ElementList *inputs,
                                  const ProofFile *proof, Diag *diag) {
    assigner_statement *statement = calloc(1, sizeof *statement);
    if (!statement) {
        diag_out_of_memory(diag);
        return NULL;
    }
    statement->key = key;
    if (!reading_make(&statement->reading, key, inputs, &proof->results, proof->name, diag)) {
        assigner_statement_free(statement);
        return NULL;
    }
    return statement;
}

static ResultList results_of(const assigner_statement *statement) {
    const Reading *reading = &statement->reading;
    size_t count = reading->leaves.count - reading->first_result;
    return (ResultList){count ? reading->leaves.items + reading->first_result : NULL, count, count};
}

size_t assigner_statement_result_count(const assigner_statement *statement) {
    return results_of(statement).count;
}

const char *assigner_statement_result(const assigner_statement *statement, size_t index,
                                      assigner_base base) {
    ResultList results = results_of(statement);
    return result_text(&results, index, base);
}

assigner_status assigner_statement_json(const assigner_statement *statement, assigner_base base,
                                        assigner_printer printer, assigner_error *error) {
    NumPool numbers;
    *error = (assigner_error){0};
    num_pool_init(&numbers, error);
    bool done = statement_print_json(&statement->reading.statement, &statement->key->interface,
                                     base, printer, &numbers);
    num_pool_free(&numbers);
    return done ? ASSIGNER_OK : error->status;
}

assigner_status assigner_statement_result_json(const assigner_statement *statement,
                                               assigner_base base, assigner_printer printer,
                                               assigner_error *error) {
    static const IrType NOTHING = {.kind = IR_TYPE_VOID};
    static const IrFunction SILENT = {.result = &NOTHING};
    ResultList results = results_of(statement);
    *error = (assigner_error){0};
    results_print_json(&results,
                       key_hides_result(statement->key) ? &SILENT : statement->key->interface.entry,
                       base, printer, error);
    return error->status;
}

void assigner_statement_free(assigner_statement *statement) {
    if (statement) {
        reading_free(&statement->reading);
        assigner_key_free(statement->own_key);
    }
    free(statement);
}
