#include "plan/results.h"

#include "field/element.h"
#include "inputs/number.h"

void describe_leaf(Text *text, NumPool *numbers, const IrType *type, Num value, bool is_signed,
                   assigner_base base) {
    if (type->kind == IR_TYPE_FLOAT && base == ASSIGNER_DECIMAL &&
        (type->bits == 32 || type->bits == 64)) {
        number_write_float(text, type, num_low_u64(value));
        return;
    }
    NumView view;
    int radix = base == ASSIGNER_HEX ? 16 : 10;
    bool is_negatable = is_signed && type->kind == IR_TYPE_INTEGER;
    mpz_srcptr number =
        num_view(&view, is_negatable ? num_signed(numbers, value, type->bits) : value);
    char *digits = malloc(mpz_sizeinbase(number, radix) + 2);
    text->failed = text->failed || !digits;
    if (digits) {
        text_printf(text, "%s", mpz_get_str(digits, radix, number));
    }
    free(digits);
}

static const char *keep_leaf(Text *text, NumPool *numbers, Arena *arena, ResultLeaf leaf, Num value,
                             assigner_base base) {
    text->count = 0;
    describe_leaf(text, numbers, leaf.type, value, leaf.is_signed, base);
    return text->failed ? NULL : arena_text(arena, text->items, text->count);
}

bool results_add(ResultList *results, ResultLeaf leaf, Num value, Text *scratch, NumPool *numbers,
                 Arena *arena) {
    ResultText result = {keep_leaf(scratch, numbers, arena, leaf, value, ASSIGNER_DECIMAL), NULL};
    result.hex = keep_leaf(scratch, numbers, arena, leaf, value, ASSIGNER_HEX);
    return (result.decimal && result.hex && VEC_PUSH(results, result)) ||
           diag_out_of_memory(numbers->diag);
}

void results_describe(ResultList *results, ResultSource source, NumPool *numbers, Arena *arena) {
    Text text = {0};
    for (size_t i = 0, next = 0; i < source.count && diag_ok(numbers->diag); i++) {
        ResultLeaf leaf = source.leaves[i];
        Num value = NUM_ZERO;
        for (uint32_t part = 0; part < leaf.parts; part++) {
            Limb element[FIELD_MAX_LIMBS];
            source.read(source.context, next++, element);
            Num number = element_to_num(source.field, numbers, element);
            value = num_add(numbers, value, num_shift_left(numbers, number, part * leaf.part_bits));
        }
        results_add(results, leaf, value, &text, numbers, arena);
    }
    text_free(&text);
}

const char *result_text(const ResultList *results, size_t index, assigner_base base) {
    if (index >= results->count) {
        return NULL;
    }
    return base == ASSIGNER_HEX ? results->items[index].hex : results->items[index].decimal;
}
