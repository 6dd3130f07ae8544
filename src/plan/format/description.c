#include "plan/format/description.h"

#include "plan/format/module_check.h"

enum { MOST_COLUMNS = (1 << 30) - 1, WIDEST_LEAF = 1 << 16 };

static void codec_files(Codec *codec, Description *description) {
    CODEC_BOOL(codec, description->is_r1cs);
    FileShape *files = CODEC_VEC(codec, description->files);
    for (size_t i = 0; files && i < description->files.count; i++) {
        FileShape *file = &files[i];
        for (size_t kind = 0; kind < COUNT_OF(file->columns); kind++) {
            CODEC_AS(codec, uint32_t, file->columns[kind],
                     description->is_r1cs ? !kind : MOST_COLUMNS);
        }
        CODEC_AS(codec, uint32_t, file->padded_rows, INT32_MAX);
        CODEC_AS(codec, uint32_t, file->rows, file->padded_rows);
        uint32_t unused = 0; // some stored plans count rows of padding here
        CODEC_AS(codec, uint32_t, unused, file->padded_rows - file->rows);
        codec_require(codec, !description->is_r1cs || file->columns[0]);
    }
    codec_require(codec, description->files.count > 0);
}

static void codec_inputs(Codec *codec, Description *description) {
    const IrFunction *entry = &description->entry;
    codec_signature(codec, &description->entry);
    codec_type(codec, &description->byte_type);
    uint64_t *counts = CODEC_ARRAY(codec, description->counts, entry->parameter_count);
    for (uint32_t i = 0; counts && i < entry->parameter_count; i++) {
        const IrParameter *parameter = &entry->parameters[i];
        CODEC_U64(codec, counts[i]);
        codec_require(codec, parameter->type->kind != IR_TYPE_POINTER || parameter->pointee ||
                                 parameter->byval || parameter->sret);
    }
    CODEC_AS(codec, size_t, description->leaf_count, UINT32_MAX);
    InputPart *parts = CODEC_VEC(codec, description->parts);
    for (size_t i = 0; parts && i < description->parts.count; i++) {
        CODEC_AS(codec, size_t, parts[i].leaf, UINT32_MAX);
        CODEC_U32(codec, parts[i].offset);
        CODEC_U32(codec, parts[i].bits);
        codec_require(codec, parts[i].leaf < description->leaf_count);
    }
    PinnedLeaf *pinned = CODEC_VEC(codec, description->pinned);
    for (size_t i = 0; pinned && i < description->pinned.count; i++) {
        CODEC_AS(codec, size_t, pinned[i].leaf, UINT32_MAX);
        codec_num(codec, &pinned[i].value);
        codec_require(codec, pinned[i].leaf < description->leaf_count);
    }
}

static void codec_results(Codec *codec, Description *description) {
    ResultLeaf *results = CODEC_VEC(codec, description->results);
    for (size_t i = 0; i < description->results.count && !codec->has_failed; i++) {
        codec_type(codec, &results[i].type);
        CODEC_BOOL(codec, results[i].is_signed);
        CODEC_AS(codec, uint32_t, results[i].parts, WIDEST_LEAF);
        CODEC_AS(codec, uint32_t, results[i].part_bits, WIDEST_LEAF);
        codec_require(codec,
                      !codec->has_failed && lane_of(results[i].type) == results[i].type &&
                          (uint64_t)results[i].parts * results[i].part_bits / 2 <= WIDEST_LEAF);
    }
}

void codec_interface(Codec *codec, Description *description) {
    codec_num(codec, &description->modulus);
    codec_files(codec, description);
    codec_inputs(codec, description);
    codec_results(codec, description);
}

static void codec_message(Codec *codec, Message *message) {
    CODEC_AS(codec, assigner_status, message->status, ASSIGNER_INTERNAL);
    assigner_diagnostic *lines = CODEC_VEC(codec, message->lines);
    codec_require(codec, message->status != ASSIGNER_OK && message->lines.count);
    for (size_t i = 0; lines && i < message->lines.count; i++) {
        CODEC_AS(codec, assigner_severity, lines[i].severity, ASSIGNER_SEVERITY_INTERNAL);
        codec_optional_string(codec, &lines[i].place.file);
        CODEC_U64(codec, lines[i].place.line);
        CODEC_U64(codec, lines[i].place.column);
        codec_string(codec, &lines[i].text);
    }
}

void message_report(Diag *diag, Message message) {
    *diag = (Diag){.status = message.status};
    for (size_t i = 0; i < message.lines.count; i++) {
        diag_add(diag, message.lines.items[i]);
    }
}

static void codec_selection(Codec *codec, Selection *selection) {
    WordRange *ranges = CODEC_VEC(codec, selection->ranges);
    for (size_t i = 0; ranges && i < selection->ranges.count; i++) {
        CODEC_U32(codec, ranges[i].skipped);
        CODEC_U32(codec, ranges[i].taken);
    }
}

static void codec_unit(Codec *codec, UnitCode *unit) {
    CODEC_AS(codec, size_t, unit->code.count, UINT32_MAX);
    CODEC_AS(codec, size_t, unit->code.input_count, UINT32_MAX);
    CODEC_AS(codec, size_t, unit->code.message_count, UINT32_MAX);
    CODEC_U32(codec, unit->instance_count);
    codec_selection(codec, &unit->outputs);
    codec_selection(codec, &unit->kept);
}

static void codec_units(Codec *codec, UnitCodeList *list) {
    UnitCode *units = CODEC_VEC(codec, *list);
    for (size_t i = 0; units && i < list->count; i++) {
        codec_unit(codec, &units[i]);
    }
}

static void codec_span(Codec *codec, StoredSpan *span) {
    CODEC_AS(codec, SpanKind, span->kind, SPAN_WALK);
    CODEC_U64(codec, span->count);
    if (span->kind == SPAN_WALK) {
        CODEC_U32(codec, span->array);
        CODEC_U64(codec, span->walk.first);
        CODEC_U32(codec, span->walk.stride);
        CODEC_U32(codec, span->walk.step);
        CODEC_U32(codec, span->walk.take);
        CODEC_U32(codec, span->walk.gap);
    }
}

static void codec_contents(Codec *codec, PlanContents *contents) {
    codec_units(codec, &contents->units);
    uint32_t *messages = CODEC_VEC(codec, contents->message_tables);
    for (size_t i = 0; messages && i < contents->message_tables.count; i++) {
        CODEC_U32(codec, messages[i]);
    }
    CellArray *arrays = CODEC_VEC(codec, contents->arrays);
    for (size_t i = 0; arrays && i < contents->arrays.count; i++) {
        CODEC_U32(codec, arrays[i].unit_plus_one);
        CODEC_U32(codec, arrays[i].run_count);
    }
    StoredSpan *spans = CODEC_VEC(codec, contents->spans);
    for (size_t i = 0; spans && i < contents->spans.count; i++) {
        codec_span(codec, &spans[i]);
    }
}

void codec_description(Codec *codec, Description *description) {
    codec_interface(codec, description);
    Message *messages = CODEC_VEC(codec, description->messages);
    for (size_t i = 0; messages && i < description->messages.count; i++) {
        codec_message(codec, &messages[i]);
    }
    codec_contents(codec, &description->contents);
    codec_host_calls(codec, &description->host);
    if (description->host.calls.count) {
        CODEC_U64(codec, description->host.printing_words);
        codec_units(codec, &description->host.printing_units);
    }
    codec_facts(codec, description);
}
