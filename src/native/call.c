#include "native/call.h"

#include "inputs/types.h"
#include "plan/results.h"

typedef void VisitLeaf(void *context, const IrType *leaf, uint64_t bit);

// A place is counted in bits, since a vector packs its lanes.
static void visit_leaves(const IrType *type, uint64_t bit, VisitLeaf *visit, void *context) {
    if (type->leaves && !type->element && type->kind != IR_TYPE_STRUCT) {
        visit(context, type, bit);
        return;
    }
    for (uint64_t i = 0; type->leaves && i < type->count; i++) {
        const IrType *part = type_part(type, i);
        uint64_t stride = type->kind == IR_TYPE_VECTOR ? part->bits : 8 * part->size;
        visit_leaves(part, bit + (type->element ? i * stride : 8 * type->offsets[i]), visit,
                     context);
    }
}

typedef struct {
    uint8_t *memory; // zeroed
    const InputLeaf *next;
} Storer;

static void store_leaf(void *context, const IrType *leaf, uint64_t bit) {
    Storer *storer = context;
    mpz_srcptr value = storer->next++->value;
    for (mp_bitcnt_t i = mpz_scan1(value, 0); i < leaf->bits; i = mpz_scan1(value, i + 1)) {
        storer->memory[(bit + i) / 8] |= (uint8_t)(1U << (bit + i) % 8);
    }
}

static bool add_slot(NativeCall *call, const IrType *type, uint64_t count) {
    enum { ALIGNMENT = 64 };
    size_t size = 0;
    void *memory = NULL;
    if (__builtin_mul_overflow(type->size, count, &size) || !VEC_PUSH(&call->sizes, size) ||
        !VEC_PUSH(&call->slots, NULL) ||
        posix_memalign(&memory, type->alignment > ALIGNMENT ? type->alignment : ALIGNMENT, size)) {
        return false;
    }
    VEC_LAST(&call->slots) = memset(memory, 0, size);
    return true;
}

bool native_call_prepare(NativeCall *call, Diag *diag) {
    for (uint32_t i = 0; i < call->entry->parameter_count; i++) {
        const IrType *sret = call->entry->parameters[i].sret;
        InputArgument argument = call->inputs.arguments.items[i];
        if (!add_slot(call, sret ? sret : argument.type, sret ? 1 : argument.count)) {
            return diag_out_of_memory(diag);
        }
        if (!sret && argument.count && argument.type->leaves) {
            Storer storer = {call->slots.items[i], &call->inputs.leaves.items[argument.first_leaf]};
            for (uint64_t k = 0; k < argument.count; k++) {
                visit_leaves(argument.type, 8 * k * argument.type->size, store_leaf, &storer);
            }
        }
    }
    return add_slot(call, call->entry->result, 1) || diag_out_of_memory(diag);
}

typedef struct {
    const IrFunction *entry;
    const uint8_t *memory;
    NumPool numbers;
    Arena arena;
    Text scratch;
    ResultList results;
} Describer;

static void describe(void *context, const IrType *leaf, uint64_t bit) {
    Describer *self = context;
    const bool *signs = self->entry->result_leaf_is_signed;
    uint32_t skipped = (uint32_t)(bit % 8);
    Num bytes =
        num_from_bytes(&self->numbers, self->memory + bit / 8, (skipped + leaf->bits + 7) / 8);
    ResultLeaf result = {.type = leaf,
                         .is_signed =
                             signs ? signs[self->results.count] : self->entry->result_is_signed};
    results_add(&self->results, result, num_bits(&self->numbers, bytes, skipped, leaf->bits),
                &self->scratch, &self->numbers, &self->arena);
}

static void print_lines(const ResultList *results, assigner_base base, assigner_printer printer) {
    for (size_t i = 0; i < results->count; i++) {
        const char *text = result_text(results, i, base);
        printer.write(printer.context, text, strlen(text));
        printer.write(printer.context, "\n", 1);
    }
}

bool native_call_print(const NativeCall *call, bool as_json, assigner_base base,
                       assigner_printer printer, Diag *diag) {
    const IrFunction *entry = call->entry;
    Describer describer = {.entry = entry, .memory = VEC_LAST(&call->slots)};
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        describer.memory = entry->parameters[i].sret ? call->slots.items[i] : describer.memory;
    }
    num_pool_init(&describer.numbers, diag);
    visit_leaves(result_type(entry), 0, describe, &describer);
    if (diag_ok(diag) && as_json) {
        results_print_json(&describer.results, entry, base, printer, diag);
    } else if (diag_ok(diag)) {
        print_lines(&describer.results, base, printer);
    }
    VEC_FREE(&describer.results);
    text_free(&describer.scratch);
    arena_free(&describer.arena);
    num_pool_free(&describer.numbers);
    return diag_ok(diag);
}

void native_call_free(NativeCall *call) {
    for (size_t i = 0; i < call->slots.count; i++) {
        free(call->slots.items[i]);
    }
    VEC_FREE(&call->slots);
    VEC_FREE(&call->sizes);
    inputs_free(&call->inputs);
}
