// The signature of a circuit that comes without its program.
#include "proof/key.h"

// A column without values has one cell, which is tied to the zero below it.
static uint32_t count_values(const Circuit *circuit, uint32_t column) {
    uint64_t size = column < circuit->public_sizes.count ? circuit->public_sizes.items[column] : 0;
    for (size_t i = 0; size == 1 && i < circuit->copies.count; i++) {
        Copy copy = circuit->copies.items[i];
        if (copy.first.kind == COLUMN_PUBLIC && copy.second.kind == COLUMN_PUBLIC &&
            copy.first.column == column && copy.second.column == column && copy.first.row == 0 &&
            copy.second.row == 1) {
            size = 0;
        }
    }
    return (uint32_t)size;
}

static IrType leaf_type(IrTypeKind kind, const char *name, uint32_t size) {
    return (IrType){.kind = kind,
                    .name = name,
                    .bits = 8 * size,
                    .size = size,
                    .store_size = size,
                    .alignment = 1,
                    .leaves = 1};
}

static const char *keep(Arena *arena, Text *text) {
    const char *kept = text->failed ? NULL : arena_text(arena, text->items, text->count);
    text_free(text);
    return kept;
}

static IrType element_type(const Field *field, Arena *arena) {
    char digits[2 * sizeof(Element) + 2];
    Text name = {0};
    Text modulus = {0};
    text_printf(&name, "__zkllvm_field_%s_base", field->name);
    text_printf(&modulus, "0x%s", mpz_get_str(digits, 16, field->modulus));
    IrType type = leaf_type(IR_TYPE_FIELD, keep(arena, &name), sizeof(Element));
    type.modulus = keep(arena, &modulus);
    return type;
}

bool describe_untyped(Description *description, const Circuit *circuit, NumPool *numbers,
                      Arena *arena) {
    uint32_t inputs = count_values(circuit, INPUT_COLUMN);
    uint32_t results = count_values(circuit, RESULT_COLUMN);
    struct Types {
        IrType byte, element, result;
    } *types = ARENA_NEW(arena, struct Types, 1);
    IrParameter *parameters = ARENA_NEW(arena, IrParameter, inputs);
    uint64_t *counts = ARENA_NEW(arena, uint64_t, inputs);
    ResultLeaf *leaves = ARENA_NEW(arena, ResultLeaf, results);
    IrType element = element_type(circuit->field, arena);
    if (!types || !parameters || !counts || !leaves || !element.name || !element.modulus) {
        return diag_out_of_memory(numbers->diag);
    }
    *types = (struct Types){leaf_type(IR_TYPE_INTEGER, "i8", 1),
                            element,
                            {.kind = IR_TYPE_ARRAY,
                             .name = "the results",
                             .size = results * element.size,
                             .store_size = results * element.size,
                             .alignment = 1,
                             .count = results,
                             .element = &types->element}};
    for (uint32_t i = 0; i < inputs; i++) {
        parameters[i].type = &types->element;
        counts[i] = 1;
    }
    for (uint32_t i = 0; i < results; i++) {
        leaves[i] = (ResultLeaf){&types->element, false, 1, element.bits};
    }
    *description = (Description){.modulus = num_from_mpz(numbers, circuit->field->modulus),
                                 .entry = {.source_name = "circuit",
                                           .result = &types->result,
                                           .parameter_count = inputs,
                                           .parameters = parameters},
                                 .counts = counts,
                                 .byte_type = &types->byte,
                                 .leaf_count = inputs,
                                 .results = {leaves, results, results}};
    return true;
}
