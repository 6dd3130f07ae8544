// Only what cannot be derived is stored, and the rest of a type is worked out as it is read.
#include <string.h>

#include "inputs/types.h"
#include "plan/format/codec.h"

_Static_assert(IR_TYPE_UNSUPPORTED == 8 && IR_CURVE_BLS12381 == 4 && IR_FORM_UNIT == 5 &&
                   IR_FORM_OPTION == 7,
               "plans hold these numbers");

enum { MOST_DEPTH = 520, WIDEST_INTEGER = 1 << 23, WIDEST_FLOAT = 128, WIDEST_FIELD = 1 << 13 };

typedef struct {
    IrType type;
    uint32_t height; // of nesting
} ReadType;

static uint64_t add_or_most(uint64_t a, uint64_t b) {
    return __builtin_add_overflow(a, b, &a) ? UINT64_MAX : a;
}

static uint64_t multiply_or_most(uint64_t a, uint64_t b) {
    return __builtin_mul_overflow(a, b, &a) ? UINT64_MAX : a;
}

static bool is_leaf(const IrType *type) {
    return type->kind >= IR_TYPE_INTEGER && type->kind <= IR_TYPE_FLOAT;
}

static void codec_alternatives(Codec *codec, IrType *type) {
    CODEC_U64(codec, type->alternative_count);
    IrAlternative *all = CODEC_ARRAY(codec, type->alternatives, type->alternative_count);
    for (uint64_t i = 0; i < type->alternative_count && !codec->has_failed; i++) {
        CODEC_U64(codec, all[i].selector);
        codec_string(codec, &all[i].name);
        codec_type(codec, &all[i].type);
        CODEC_U64(codec, all[i].member);
    }
}

static void codec_members(Codec *codec, IrType *type) {
    enum { UNNAMED, NAMED, CHOICE }; // or else one of Rust's forms
    uint64_t form = type->member_names ? NAMED : UNNAMED;
    form = type->alternative_count ? CHOICE : form;
    form = codec_number(codec, type->form ? type->form : form, IR_FORM_OPTION);
    if (codec_reads(codec) && form > CHOICE && codec_require(codec, form >= IR_FORM_UNIT)) {
        type->form = (IrForm)form;
    }
    bool has_names = form != UNNAMED;
    const IrType **members = CODEC_ARRAY(codec, type->members, type->count);
    uint64_t *offsets = CODEC_ARRAY(codec, type->offsets, type->count);
    const char **names = has_names ? CODEC_ARRAY(codec, type->member_names, type->count) : NULL;
    for (uint64_t i = 0; i < type->count && !codec->has_failed; i++) {
        codec_type(codec, &members[i]);
        CODEC_U64(codec, offsets[i]);
        if (names) {
            codec_optional_string(codec, &names[i]);
        }
    }
    if (form == CHOICE || type_has_variants(type)) {
        codec_alternatives(codec, type);
    }
}

static void codec_definition(Codec *codec, IrType *type) {
    CODEC_AS(codec, IrTypeKind, type->kind, IR_TYPE_UNSUPPORTED);
    codec_string(codec, &type->name);
    CODEC_U64(codec, type->size);
    CODEC_U64(codec, type->store_size);
    CODEC_AS(codec, uint64_t, type->alignment, (uint64_t)1 << 32);
    if (is_leaf(type)) {
        CODEC_AS(codec, uint32_t, type->bits, WIDEST_INTEGER);
    }
    if (type->kind == IR_TYPE_FIELD) {
        codec_string(codec, &type->modulus);
    } else if (type->kind == IR_TYPE_ARRAY || type->kind == IR_TYPE_VECTOR) {
        CODEC_U64(codec, type->count);
        CODEC_AS(codec, IrCurve, type->curve, IR_CURVE_BLS12381);
        codec_type(codec, &type->element);
    } else if (type->kind == IR_TYPE_STRUCT) {
        CODEC_U64(codec, type->count);
        codec_members(codec, type);
    }
}

static bool has_modulus(const IrType *field) {
    mpz_t modulus;
    bool is_valid = mpz_init_set_str(modulus, field->modulus, 0) == 0 &&
                    mpz_cmp_ui(modulus, 1) > 0 && mpz_sizeinbase(modulus, 2) <= field->bits;
    mpz_clear(modulus);
    return is_valid && field->bits <= WIDEST_FIELD;
}

static bool finish_leaf(IrType *type) {
    type->leaves = 1;
    return type->bits && type->store_size == (type->bits + 7) / 8 &&
           type->size >= type->store_size && type->size <= WIDEST_INTEGER &&
           (type->kind != IR_TYPE_POINTER || type->bits == IR_POINTER_BITS) &&
           (type->kind != IR_TYPE_FLOAT || type->bits <= WIDEST_FLOAT) &&
           (type->kind != IR_TYPE_FIELD || has_modulus(type));
}

static bool add_part(ReadType *whole, const IrType *part, uint64_t count) {
    uint32_t height = ((const ReadType *)part)->height + 1;
    whole->height = height > whole->height ? height : whole->height;
    whole->type.leaves = add_or_most(whole->type.leaves, multiply_or_most(count, part->leaves));
    whole->type.unsupported = whole->type.unsupported ? whole->type.unsupported : part->unsupported;
    return part->kind != IR_TYPE_VOID && whole->height <= MOST_DEPTH;
}

static bool finish_sequence(ReadType *read) {
    const IrType *type = &read->type;
    const IrType *element = type->element;
    if (!add_part(read, element, type->count)) {
        return false;
    }
    if (type->kind == IR_TYPE_VECTOR) {
        return !type->curve && type->count && type->count <= UINT32_MAX &&
               (element->unsupported ||
                (is_leaf(element) && type->store_size == (type->count * element->bits + 7) / 8));
    }
    return type->store_size == multiply_or_most(type->count, element->size) &&
           (!type->curve || (type->count == 2 && element->kind == IR_TYPE_FIELD));
}

static bool finish_choice(ReadType *read) {
    const IrType *type = &read->type;
    bool is_valid = type->count && type->members[type->count - 1]->kind == IR_TYPE_INTEGER &&
                    type->member_names[type->count - 1];
    for (uint64_t i = 0; is_valid && i < type->alternative_count; i++) {
        IrAlternative alternative = type->alternatives[i];
        is_valid = alternative.member < type->count - 1 && add_part(read, alternative.type, 0) &&
                   alternative.type->leaves <= type->members[alternative.member]->leaves;
    }
    return is_valid;
}

static bool finish(ReadType *read) {
    IrType *type = &read->type;
    bool is_valid = type->alignment && type->size >= type->store_size;
    if (is_leaf(type)) {
        return is_valid && finish_leaf(type);
    }
    if (type->element) {
        return is_valid && finish_sequence(read);
    }
    type->unsupported = type->kind == IR_TYPE_UNSUPPORTED ? type : NULL;
    for (uint64_t i = 0; i < type->count; i++) {
        is_valid = is_valid && add_part(read, type->members[i], 1) &&
                   add_or_most(type->offsets[i], type->members[i]->store_size) <= type->size;
    }
    bool is_choice = type->alternative_count || type_has_variants(type);
    return is_valid && (type->form != IR_FORM_UNIT || !type->count) &&
           (!is_choice || finish_choice(read));
}

static const IrType *read_definition(Codec *codec) {
    ReadType *read = ARENA_NEW(codec->arena, ReadType, 1);
    if (!codec_require(codec, read || diag_out_of_memory(codec->diag))) {
        return NULL;
    }
    codec_definition(codec, &read->type);
    codec_require(codec, !codec->has_failed && finish(read));
    return &read->type;
}

// 0 for none, 1 before a new one, or else its number plus two. It is numbered after its parts.
void codec_optional_type(Codec *codec, const IrType **type) {
    enum { NONE, NEW, FIRST };
    Shared *types = &codec->types;
    const IrType *subject = codec_reads(codec) ? NULL : *type;
    uint64_t hash = hash_mix(0, (uintptr_t)subject);
    uint64_t number = subject ? shared_find(types, hash, subject, false) : 0;
    number = number < types->items.count ? FIRST + number : NEW;
    number = codec_number(codec, subject ? number : NONE, types->items.count + NEW);
    if (number == NEW && codec_require(codec, codec->depth <= MOST_DEPTH)) {
        codec->depth++;
        if (subject) {
            codec_definition(codec, (IrType *)subject);
        } else {
            subject = read_definition(codec);
        }
        codec->depth--;
        shared_add(codec, types, hash, subject);
    } else if (number >= FIRST) {
        subject = types->items.items[number - FIRST];
    }
    if (codec_reads(codec)) {
        *type = codec->has_failed ? NULL : subject;
    }
}

void codec_type(Codec *codec, const IrType **type) {
    codec_optional_type(codec, type);
    codec_require(codec, *type != NULL);
}
