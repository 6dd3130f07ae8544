#include "wasm/runtime/signal_values.h"

#include "inputs/number.h"
#include "inputs/reader.h"
#include "wasm/runtime/signal_names.h"

typedef struct {
    Reader reader;
    const Field *field;
    SignalValues next;
    mpz_t scratch;
    // Of the last number's type, since a field's modulus is slow to read.
    const IrType *type;
    uint32_t limb_bits;
    bool is_native;
} Decoder;

static bool take_element(Decoder *decoder, const Item *item, mpz_t value) {
    if (*decoder->next.forms++ == ELEMENT_MISSING) {
        return REFUSE(&decoder->reader, item, "no value is given");
    }
    field_to_integer(decoder->field, value, decoder->next.elements);
    decoder->next.elements += decoder->field->limbs;
    return mpz_cmp(value, decoder->field->modulus) < 0 ||
           REFUSE(&decoder->reader, item, "a signal must be below the circuit's modulus");
}

static bool take_limbs(Decoder *decoder, const Item *item, InputLeaf *leaf) {
    const uint32_t bits = decoder->limb_bits;
    for (uint32_t offset = 0; offset < leaf->type->bits; offset += bits) {
        if (!take_element(decoder, item, decoder->scratch)) {
            return false;
        }
        if (mpz_sizeinbase(decoder->scratch, 2) > bits) {
            return REFUSE(&decoder->reader, item,
                          "%s is given in limbs, lowest first, each from 0 to 2^%u - 1",
                          leaf->type->name, bits);
        }
        mpz_mul_2exp(decoder->scratch, decoder->scratch, offset);
        mpz_add(leaf->value, leaf->value, decoder->scratch);
    }
    return true;
}

// The loader has added the modulus to a negative number. Leaves the magnitude.
static bool take_sign(Decoder *decoder, mpz_t value) {
    if (mpz_sizeinbase(value, 2) + 2 <= decoder->field->bits) {
        return false;
    }
    mpz_sub(value, decoder->field->modulus, value);
    return true;
}

// The loader takes only whole numbers.
static bool make_float(mpz_t value, bool is_negative, uint32_t bits) {
    union {
        float number;
        uint32_t bits;
    } narrow = {(float)mpz_get_ui(value)};
    union {
        double number;
        uint64_t bits;
    } wide = {(double)mpz_get_ui(value)};
    bool fits = mpz_size(value) <= 1;
    mpz_set_ui(value, (bits == 32 ? narrow.bits : wide.bits) | (uint64_t)is_negative << (bits - 1));
    return fits;
}

static bool make_leaf(Decoder *decoder, const Item *item, InputLeaf *leaf, ElementForm form) {
    const Reader *reader = &decoder->reader;
    const IrType *type = leaf->type;
    if (type->kind == IR_TYPE_FIELD) {
        return decoder->is_native ||
               number_fit(leaf->value, !decoder->limb_bits && take_sign(decoder, leaf->value),
                          type) ||
               refuse_range(reader, item, type);
    }
    if (type->kind == IR_TYPE_FLOAT && form == ELEMENT_VALUE) {
        return (!decoder->limb_bits &&
                make_float(leaf->value, take_sign(decoder, leaf->value), type->bits)) ||
               REFUSE(reader, item, "give the bits of this %s, under the key \"NAME:bits\"",
                      type->name);
    }
    if (form == ELEMENT_BITS || decoder->limb_bits) {
        return mpz_sizeinbase(leaf->value, 2) <= type->bits ||
               REFUSE(reader, item, "the bits of %s must be from 0 to 2^%u - 1", type->name,
                      type->bits);
    }
    // Text has no other way in, so a char takes any byte.
    return (type->is_character && mpz_sizeinbase(leaf->value, 2) <= type->bits) ||
           number_fit(leaf->value, take_sign(decoder, leaf->value), type) ||
           refuse_range(reader, item, type);
}

static bool take_number(Decoder *decoder, const Item *item, const IrType *type) {
    if (type != decoder->type) {
        decoder->type = type;
        decoder->is_native = signal_is_native(decoder->field, type);
        decoder->limb_bits = signal_limb_bits(decoder->field, type);
    }
    const ElementForm form = *decoder->next.forms;
    InputLeaf *leaf = add_leaf(&decoder->reader, type);
    return leaf &&
           (decoder->limb_bits ? take_limbs(decoder, item, leaf)
                               : take_element(decoder, item, leaf->value)) &&
           make_leaf(decoder, item, leaf, form) && check_value(&decoder->reader, item, leaf);
}

static bool take_value(Decoder *decoder, const Item *item, const IrType *type) {
    if (type_is_number(type)) {
        return take_number(decoder, item, type);
    }
    for (Item part = {.parent = item, .whole = type}; type->leaves && part.index < type->count;
         part.index++) {
        if (!take_value(decoder, &part, type_part(type, part.index))) {
            return false;
        }
    }
    return !type->curve || check_point(&decoder->reader, item, type);
}

static bool take_argument(Decoder *decoder, const Plan *plan) {
    Reader *reader = &decoder->reader;
    const bool is_single = value_type(&reader->entry->parameters[reader->parameter]) != NULL;
    InputArgument argument = {.type = signal_item_type(plan, reader->parameter),
                              .count = plan->description.counts[reader->parameter],
                              .first_leaf = reader->inputs->leaves.count};
    const Item whole = {0};
    for (Item part = {.parent = &whole}; part.index < argument.count; part.index++) {
        if (!take_value(decoder, is_single ? &whole : &part, argument.type)) {
            return false;
        }
    }
    return check_utf8(reader, &whole, &argument) &&
           (VEC_PUSH(&reader->inputs->arguments, argument) || diag_out_of_memory(reader->diag));
}

bool signal_values_read(Inputs *inputs, const Plan *plan, SignalValues values, Diag *diag) {
    const IrFunction *entry = &plan->description.entry;
    Decoder decoder = {.reader = {.inputs = inputs, .entry = entry, .diag = diag},
                       .field = plan->field,
                       .next = values};
    mpz_init(decoder.scratch);
    bool done = true;
    for (; done && decoder.reader.parameter < entry->parameter_count; decoder.reader.parameter++) {
        done = take_argument(&decoder, plan);
    }
    mpz_clear(decoder.scratch);
    return done;
}
