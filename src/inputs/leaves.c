// The numbers of an entry.
#include "inputs/number.h"
#include "inputs/reader.h"

InputLeaf *add_leaf(Reader *reader, const IrType *type) {
    enum { BITS_PER_VALUE = 256 };
    reader->weight += (type->bits + BITS_PER_VALUE - 1) / BITS_PER_VALUE;
    if (reader->weight > INPUT_MAX_VALUES) {
        report(reader, ASSIGNER_UNSUPPORTED, &(Item){0},
               "the inputs hold more than %d values of up to %d bits, which is the limit",
               INPUT_MAX_VALUES, BITS_PER_VALUE);
        return NULL;
    }
    if (!VEC_PUSH(&reader->inputs->leaves,
                  (InputLeaf){.type = type, .parameter = reader->parameter})) {
        diag_out_of_memory(reader->diag);
        return NULL;
    }
    InputLeaf *leaf = &VEC_LAST(&reader->inputs->leaves);
    mpz_init(leaf->value);
    return leaf;
}

static bool refuse_range(const Reader *reader, const Item *item, const IrType *type) {
    if (type->kind == IR_TYPE_FIELD) {
        return REFUSE(reader, item, "the value does not fit %s: it must be from 0 to below %s",
                      type->name, type->modulus);
    }
    if (type->kind == IR_TYPE_FLOAT) {
        return REFUSE(reader, item, "the value does not fit %s", type->name);
    }
    return REFUSE(reader, item, "the value does not fit %s: it must be from -2^%u to 2^%u - 1",
                  type->name, type->bits - 1, type->bits);
}

bool read_leaf(Reader *reader, const Item *item, const IrType *type) {
    InputLeaf *leaf = add_leaf(reader, type);
    if (!leaf) {
        return false;
    }
    if (cJSON_IsBool(item->node) && type->kind == IR_TYPE_INTEGER && type->bits == 1) {
        mpz_set_ui(leaf->value, cJSON_IsTrue(item->node) != 0);
        return true;
    }
    NumberStatus status = NUMBER_MALFORMED;
    if (cJSON_IsNumber(item->node) || cJSON_IsString(item->node)) {
        status =
            number_read(leaf->value, json_text(reader->json, item->node), type, &reader->buffer);
    }
    switch (status) {
    case NUMBER_OK:
        return true;
    case NUMBER_MALFORMED:
        return REFUSE(reader, item, "%s needs a number, in decimal or 0x hex", type->name);
    case NUMBER_FRACTIONAL:
        return REFUSE(reader, item, "%s needs a whole number, not a fraction", type->name);
    case NUMBER_OUT_OF_RANGE:
        return refuse_range(reader, item, type);
    default:
        return diag_out_of_memory(reader->diag);
    }
}

static bool add_blank(Reader *reader, const Item *item, const IrType *type) {
    if (!check_supported(reader, item, type)) {
        return false;
    }
    if (type_is_number(type)) {
        return add_leaf(reader, type) != NULL;
    }
    for (uint64_t i = 0; type->leaves && i < type->count; i++) {
        Item part = {.parent = item, .whole = type, .index = i};
        if (!add_blank(reader, &part, type_part(type, i))) {
            return false;
        }
    }
    if (type->curve) {
        mpz_set_ui(VEC_LAST(&reader->inputs->leaves).value, 1);
    }
    return true;
}

bool add_blank_argument(Reader *reader, InputArgument *argument) {
    const IrType *type = value_type(&reader->entry->parameters[reader->parameter]);
    argument->type = type ? type : reader->module->byte_type;
    argument->count = type != NULL;
    return !type || add_blank(reader, &(Item){0}, type);
}
