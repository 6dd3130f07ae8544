// What the source says of the entry's inputs and result beyond their layout.
#include "inputs/types.h"
#include "plan/format/description.h"

static bool has_facts(const IrType *type) {
    return type->sign != IR_SIGN_UNKNOWN;
}

// One number, which is 0 or 1 outside Rust.
static void codec_meaning(Codec *codec, IrType *type) {
    uint64_t both =
        codec_number(codec, 2 * (uint64_t)type->form + type->is_character, 2 * IR_FORM_UTF8 + 1);
    if (codec_reads(codec)) {
        type->form = (IrForm)(both / 2);
        type->is_character = both % 2;
    }
    codec_require(codec, (type->bits == 8 || (!type->is_character && type->form != IR_FORM_UTF8)) &&
                             (type->bits == 32 || type->form != IR_FORM_UNICODE));
}

static void codec_integer(Codec *codec, IrType *type) {
    CODEC_AS(codec, IrSign, type->sign, IR_SIGN_SIGNED);
    if (!has_facts(type)) {
        return;
    }
    codec_meaning(codec, type);
    CODEC_AS(codec, uint32_t, type->enumerator_count, type->bits <= 64 ? UINT32_MAX : 0);
    if (!type->enumerator_count) {
        codec_require(codec, type->form != IR_FORM_NAMED);
        return;
    }
    uint64_t *values = CODEC_ARRAY(codec, type->enumerators, type->enumerator_count);
    for (uint32_t i = 0; values && i < type->enumerator_count && !codec->has_failed; i++) {
        CODEC_AS(codec, uint64_t, values[i], UINT64_MAX >> (64 - type->bits));
        codec_require(codec, !i || values[i - 1] < values[i]);
    }
    const char **names = type->form == IR_FORM_NAMED
                             ? CODEC_ARRAY(codec, type->enumerator_names, type->enumerator_count)
                             : NULL;
    for (uint32_t i = 0; names && i < type->enumerator_count; i++) {
        codec_string(codec, &names[i]);
    }
}

static void codec_pointer(Codec *codec, IrParameter *parameter, uint64_t count, bool *is_string) {
    bool is_declared = count && parameter->declared_count == count;
    CODEC_AS(codec, bool, is_declared, count > 0);
    enum { TYPED, VOID, SLICE };
    uint64_t kind =
        codec_number(codec, parameter->is_slice ? SLICE : parameter->points_to_void, SLICE);
    if (codec_reads(codec)) {
        parameter->points_to_void = kind == VOID;
        parameter->is_slice = kind == SLICE;
    }
    CODEC_AS(codec, bool, *is_string, count > 0 && type_is_byte(parameter->pointee));
    if (codec_reads(codec) && is_declared) {
        parameter->declared_count = count;
    }
}

// Each integer type in the order of its number, then each plain pointer.
void codec_facts(Codec *codec, Description *description) {
    const IrFunction *entry = &description->entry;
    if (codec->has_failed) {
        return;
    }
    for (size_t i = 0; i < codec->types.items.count; i++) {
        IrType *type = (IrType *)codec->types.items.items[i];
        if (type->kind == IR_TYPE_INTEGER) {
            codec_integer(codec, type);
        }
    }
    if (codec_reads(codec)) {
        description->is_string = ARENA_NEW(codec->arena, bool, entry->parameter_count);
        codec_require(codec, description->is_string || diag_out_of_memory(codec->diag));
    }
    for (uint32_t i = 0; i < entry->parameter_count && !codec->has_failed; i++) {
        IrParameter *parameter = (IrParameter *)&entry->parameters[i];
        if (parameter->pointee && !value_type(parameter) && !parameter->sret) {
            codec_pointer(codec, parameter, description->counts[i], &description->is_string[i]);
        }
    }
}
