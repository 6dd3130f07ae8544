#include "proof/public_values.h"

#include <inttypes.h>

#include "backend/plonk/cells.h"
#include "field/element.h"

bool public_read_inputs(Inputs *inputs, const ProofKey *key, InputFile file, bool is_single,
                        Diag *diag) {
    const IrFunction *entry = key->interface.entry;
    const IrModule module = {
        .byte_type = key->description.byte_type, .function_count = 1, .functions = entry};
    bool done = is_single ? inputs_read_single(inputs, &module, entry, file, NEEDS_PUBLIC, diag)
                          : inputs_read_given(inputs, &module, entry, (InputChoice){.file = file},
                                              (InputChoice){.is_optional = true}, diag);
    if (!done && !key->has_types) {
        diag_note(diag, NOWHERE,
                  "a circuit without its plan has no types, so its public inputs are one JSON "
                  "array of field elements, %u in all",
                  entry->parameter_count);
    }
    return done;
}

static bool has_lengths(const ProofKey *key, const Inputs *inputs, const char *name, Diag *diag) {
    const IrFunction *entry = key->interface.entry;
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        const IrParameter *parameter = &entry->parameters[i];
        uint64_t given = inputs->arguments.items[i].count;
        uint64_t wanted = key->interface.arguments[i].count;
        if (inputs_has_entry(parameter, false) && given != wanted) {
            Text label = {0};
            text_printf(&label, "%%%u", i);
            diag_report(diag, ASSIGNER_BAD_INPUT, (Place){.file = name},
                        "parameter '%s' has length %" PRIu64 ", but the circuit is for length "
                        "%" PRIu64 "; another length needs another key",
                        parameter->name ? parameter->name : text_string(&label), given, wanted);
            text_free(&label);
            return false;
        }
    }
    return true;
}

static bool add_leaf(ElementList *column, const ProofKey *key, const InputLeaf *leaf,
                     NumPool *numbers) {
    Num whole = num_from_mpz(numbers, leaf->value);
    uint32_t step = interface_part_bits(&key->interface, numbers, leaf->type);
    for (uint32_t offset = 0; offset < leaf->type->bits; offset += step) {
        Element element;
        element_from_num(key->field, element.limbs, num_bits(numbers, whole, offset, step));
        if (!VEC_PUSH(column, element)) {
            return diag_out_of_memory(numbers->diag);
        }
    }
    return diag_ok(numbers->diag);
}

// A pinned input, or a string's last byte, could only make every proof false. Reading says which.
static bool suits_circuit(const ElementList *column, const ProofKey *key, const char *name,
                          Diag *diag) {
    Reading reading = {0};
    bool suits = reading_make(&reading, key, column, NULL, name, diag);
    reading_free(&reading);
    return suits;
}

bool public_column_of_inputs(ElementList *column, const ProofKey *key, const Inputs *inputs,
                             const char *name, Diag *diag) {
    NumPool numbers;
    num_pool_init(&numbers, diag);
    bool done = has_lengths(key, inputs, name, diag);
    for (size_t i = 0; done && i < inputs->leaves.count; i++) {
        const InputLeaf *leaf = &inputs->leaves.items[i];
        done = key->interface.entry->parameters[leaf->parameter].is_private ||
               add_leaf(column, key, leaf, &numbers);
    }
    num_pool_free(&numbers);
    return done && (column->count || VEC_RESIZE(column, 1) || diag_out_of_memory(diag)) &&
           suits_circuit(column, key, name, diag);
}

bool public_column_of_table(ElementList *column, const ProofKey *key, const Table *table,
                            uint32_t index, Diag *diag) {
    if (index >= key->circuit.public_sizes.count) {
        return true;
    }
    if (!VEC_RESIZE(column, key->circuit.public_sizes.items[index])) {
        return diag_out_of_memory(diag);
    }
    table->read(table->source, plonk_cell(COLUMN_PUBLIC, index, 0), (uint32_t)column->count,
                (Limb *)column->items);
    return true;
}

// The one cell of a column without values is left out.
static PublicValues keep_values(Reading *reading, const ProofKey *key, const ElementList *column,
                                bool has_values) {
    size_t count = has_values ? column->count : 0;
    Num *values = ARENA_NEW(&reading->arena, Num, count);
    if (!values) {
        diag_out_of_memory(&reading->diag);
        return (PublicValues){0};
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = element_to_num(key->field, &reading->numbers, column->items[i].limbs);
    }
    return (PublicValues){values, count, 0};
}

bool reading_make(Reading *reading, const ProofKey *key, const ElementList *inputs,
                  const ElementList *results, const char *name, Diag *diag) {
    const Interface *interface = &key->interface;
    Statement *statement = &reading->statement;
    num_pool_init(&reading->numbers, &reading->diag);
    statement->file = name ? arena_text(&reading->arena, name, strlen(name)) : NULL;
    statement->hides_result = true;
    statement->inputs =
        keep_values(reading, key, inputs, interface_input_values(interface, &reading->numbers));
    if (results && !key_hides_result(key)) {
        statement->hides_result = false;
        statement->results = keep_values(reading, key, results, interface_result_values(interface));
        statement->results.position = statement->inputs.count;
    }
    if (!diag_ok(&reading->diag) || !statement_read_leaves(&reading->leaves, statement, interface,
                                                           &reading->numbers, &reading->arena)) {
        *diag = reading->diag;
        return false;
    }
    reading->first_result =
        reading->leaves.count - (statement->hides_result ? 0 : interface->result_count);
    return true;
}

void reading_free(Reading *reading) {
    VEC_FREE(&reading->leaves);
    arena_free(&reading->arena);
    if (reading->numbers.diag) {
        num_pool_free(&reading->numbers);
    }
}
