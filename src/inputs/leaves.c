// The numbers of an entry.
#include "inputs/number.h"
#include "inputs/reader.h"
#include "support/sort.h"
#include "support/utf8.h"

InputLeaf *add_leaf(Reader *reader, const IrType *type) {
    enum { BITS_PER_VALUE = 256 };
    reader->weight += (type->bits + BITS_PER_VALUE - 1) / BITS_PER_VALUE;
    if (reader->weight > INPUT_MAX_VALUES) {
        report(reader, ASSIGNER_UNSUPPORTED, &(Item){0},
               "the inputs hold more than %d values of up to %d bits, which is the limit",
               INPUT_MAX_VALUES, BITS_PER_VALUE);
        reader->diag->code = ASSIGNER_CODE_TOO_LARGE;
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

bool refuse_range(const Reader *reader, const Item *item, const IrType *type) {
    if (type->kind == IR_TYPE_FIELD) {
        return REFUSE(reader, item, "the value does not fit %s: its magnitude must be below %s",
                      type->name, type->modulus);
    }
    if (type->kind == IR_TYPE_FLOAT) {
        return REFUSE(reader, item, "the value does not fit %s", type->name);
    }
    if (type->sign == IR_SIGN_UNSIGNED) {
        return REFUSE(reader, item,
                      "the value does not fit %s, which is unsigned: it must be from 0 to 2^%u - 1",
                      type->name, type->bits);
    }
    bool is_signed = type->sign == IR_SIGN_SIGNED;
    return REFUSE(reader, item, "the value does not fit %s%s: it must be from -2^%u to 2^%u - 1%s",
                  type->name, is_signed ? ", which is signed" : "", type->bits - 1,
                  type->bits - is_signed,
                  type->is_character ? "; a string can give a char array any bytes" : "");
}

bool check_value(const Reader *reader, const Item *item, const InputLeaf *leaf) {
    enum { MOST_LISTED = 16 };
    const IrType *type = leaf->type;
    uint64_t value = mpz_get_ui(leaf->value);
    if (type->form == IR_FORM_UNICODE && !unicode_is_scalar(value)) {
        return REFUSE(reader, item, "a char is at most 0x10ffff, and is no surrogate");
    }
    if (type->form == IR_FORM_NONZERO && !mpz_sgn(leaf->value)) {
        return REFUSE(reader, item, "%s cannot be zero", type->name);
    }
    if (!type->enumerator_count ||
        bsearch(&value, type->enumerators, type->enumerator_count, sizeof value, compare_u64)) {
        return true;
    }
    Text list = {0};
    for (uint32_t i = 0; i < type->enumerator_count && i < MOST_LISTED; i++) {
        text_printf(&list, "%s", i ? ", " : "");
        number_write_small(&list, type, type->enumerators[i]);
    }
    report(reader, ASSIGNER_BAD_INPUT, item,
           "the value is not one of the enumerators, which are %s%s", text_string(&list),
           type->enumerator_count > MOST_LISTED ? ", ..." : "");
    text_free(&list);
    return false;
}

bool read_leaf(Reader *reader, const Item *item, const IrType *type) {
    InputLeaf *leaf = add_leaf(reader, type);
    if (!leaf) {
        return false;
    }
    if (cJSON_IsBool(item->node) && type_is_flag(type)) {
        mpz_set_ui(leaf->value, cJSON_IsTrue(item->node) != 0);
        return check_value(reader, item, leaf);
    }
    NumberStatus status = NUMBER_MALFORMED;
    if (cJSON_IsNumber(item->node) || cJSON_IsString(item->node)) {
        status =
            number_read(leaf->value, json_text(reader->json, item->node), type, &reader->buffer);
    }
    switch (status) {
    case NUMBER_OK:
        return check_value(reader, item, leaf);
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

bool add_blank(Reader *reader, const Item *item, const IrType *type) {
    if (!check_supported(reader, item, type)) {
        return false;
    }
    if (type_is_number(type)) {
        InputLeaf *leaf = add_leaf(reader, type);
        if (leaf) {
            mpz_set_ui(leaf->value, type_blank(type));
        }
        return leaf != NULL;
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
    DeclaredArray declared;
    const IrType *type = fixed_type(reader, &declared, argument);
    return !type || add_blank(reader, &(Item){0}, type);
}
