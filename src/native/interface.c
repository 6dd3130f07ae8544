#include "native/interface.h"

#include "inputs/inputs.h"
#include "plan/format/description.h"
#include "plan/results.h"

// A plan's signature, and what a plan has no need of once the inputs' lengths are fixed.
static void codec_entry(Codec *codec, Description *description) {
    IrFunction *entry = &description->entry;
    codec_signature(codec, entry);
    codec_type(codec, &description->byte_type);
    for (uint32_t i = 0; i < entry->parameter_count && !codec->has_failed; i++) {
        IrParameter *parameter = (IrParameter *)&entry->parameters[i];
        codec_optional_type(codec, &parameter->inferred);
        CODEC_U64(codec, parameter->declared_count);
        CODEC_BOOL(codec, parameter->points_to_void);
        CODEC_BOOL(codec, parameter->is_slice);
    }
    bool has_signs = entry->result_leaf_is_signed != NULL;
    CODEC_BOOL(codec, entry->result_is_signed);
    CODEC_BOOL(codec, has_signs);
    if (has_signs && !codec->has_failed) {
        const uint8_t *signs = (const uint8_t *)entry->result_leaf_is_signed;
        codec_bytes(codec, &signs, result_type(entry)->leaves * sizeof(bool));
        entry->result_leaf_is_signed = (const bool *)signs;
    }
    description->counts = ARENA_NEW(codec->arena, uint64_t, entry->parameter_count);
    description->is_string = ARENA_NEW(codec->arena, bool, entry->parameter_count);
    codec_require(codec, (description->counts && description->is_string) ||
                             diag_out_of_memory(codec->diag));
    codec_facts(codec, description);
}

static bool holds_pointer(const IrType *type) {
    bool holds = type->kind == IR_TYPE_POINTER ||
                 (type->element && type->leaves && holds_pointer(type->element));
    for (uint64_t i = 0; !holds && type->kind == IR_TYPE_STRUCT && i < type->count; i++) {
        holds = holds_pointer(type->members[i]);
    }
    return holds;
}

static bool accepts_result(const IrFunction *entry, Diag *diag) {
    const IrType *type = result_type(entry);
    if (type->unsupported || type->leaves > INPUT_MAX_VALUES) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, entry->place,
                         "the result of '%s' cannot have the type %s", entry->source_name,
                         type->name);
    }
    return !holds_pointer(type) ||
           DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, entry->place,
                     "the result of '%s' holds a pointer, which means nothing outside the "
                     "circuit; return what it points to",
                     entry->source_name);
}

bool interface_write(Text *bytes, const IrModule *module, const IrFunction *entry, Diag *diag) {
    Arena arena = {0};
    Codec codec = {.diag = diag, .arena = &arena};
    Description description = {.entry = *entry, .byte_type = module->byte_type};
    IrParameter *parameters = ARENA_NEW(&arena, IrParameter, entry->parameter_count);
    bool ok = (parameters || diag_out_of_memory(diag)) && accepts_result(entry, diag);
    for (uint32_t i = 0; ok && i < entry->parameter_count; i++) {
        IrParameter *parameter = &parameters[i];
        *parameter = entry->parameters[i];
        if (parameter->type->kind == IR_TYPE_POINTER && !parameter->byval && !parameter->sret) {
            parameter->inferred = ir_pointee(module, entry, i);
        }
    }
    if (ok) {
        description.entry.parameters = parameters;
        codec_entry(&codec, &description);
        text_append(bytes, codec.written.items, codec.written.count);
        ok = (!bytes->failed || diag_out_of_memory(diag)) &&
             (!codec.has_failed ||
              DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, entry->place,
                        "the types of '%s' are too large to be stored", entry->source_name));
    }
    codec_free(&codec);
    arena_free(&arena);
    return ok;
}

bool interface_read(IrModule *module, const uint8_t *bytes, size_t size, Diag *diag) {
    Codec codec = {.diag = diag, .at = bytes, .end = bytes + size, .arena = &module->arena};
    Description description = {0};
    codec_entry(&codec, &description);
    codec_free(&codec);
    module->byte_type = description.byte_type;
    module->function_count = 1;
    module->functions = arena_copy(&module->arena, &description.entry, 1, sizeof(IrFunction));
    return (module->functions || diag_out_of_memory(diag)) &&
           (!codec.has_failed ||
            DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE, "this executable is damaged"));
}
