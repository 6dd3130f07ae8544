#include "plan/compile/maker.h"

size_t emit_head(Maker *maker, Head head) {
    size_t start = maker->code.count;
    emit_words(maker, &head, sizeof head);
    return start;
}

void emit_words(Maker *maker, const void *operand, size_t size) {
    WordList *code = &maker->code;
    if (VEC_RESERVE(code, code->count + size / sizeof *code->items)) {
        memcpy(code->items + code->count, operand, size);
        code->count += size / sizeof *code->items;
    } else {
        diag_out_of_memory(maker->diag);
    }
}

// Zero is any bit of ONE_WORD but the lowest.
void emit_slice(Maker *maker, Slice slice) {
    slice = slice.width ? slice : (Slice){ONE_WORD, 1, 1, 0};
    slice.kind = 0;
    emit_words(maker, &slice, sizeof slice);
}

void emit_amend(Maker *maker, size_t start, Head head) {
    if (start < maker->code.count) {
        memcpy(maker->code.items + start, &head, sizeof head);
    }
}

uint32_t emit_end(Maker *maker, uint64_t result_words) {
    uint32_t word = (uint32_t)maker->top;
    maker->top += result_words;
    if (maker->top > UINT32_MAX) {
        diag_report_code(maker->diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE,
                         "the plan needs more than 32 GiB for its values, which is the limit");
    }
    return word;
}

uint32_t emit_end_shared(Maker *maker, size_t start, uint64_t result_words) {
    if (!diag_ok(maker->diag)) {
        return 0;
    }
    const uint64_t *code = maker->code.items;
    size_t length = maker->code.count - start;
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++) {
        hash = hash_mix(hash, code[start + i]);
    }
    Recent *recent = &maker->recent[hash_mix(hash, 0) & maker->recent_mask];
    if (recent->start && recent->hash == hash >> 32 &&
        memcmp(code + recent->start, code + start, length * sizeof *code) == 0) {
        maker->code.count = start;
    } else {
        *recent = (Recent){
            .start = start, .word = emit_end(maker, result_words), .hash = (uint32_t)(hash >> 32)};
    }
    return recent->word;
}

uint32_t emit_element(Maker *maker, Num value, uint32_t power) {
    const Field *field = maker->field;
    Limb element[FIELD_MAX_LIMBS];
    element_from_num(field, element, value);
    for (; power; power--) {
        field->kernels.to_montgomery(element, element);
    }
    size_t start = emit_head(maker, (Head){CODE_CONSTANT, (uint8_t)field->limbs, 0, 0});
    emit_words(maker, element, field->limbs * sizeof *element);
    return emit_end_shared(maker, start, field->limbs);
}

bool emit_has_room(Maker *maker, size_t count, size_t most) {
    return count <= most ||
           DIAG_FAIL(maker->diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                     "a sum has more than %zu terms, which is a plan's limit", most);
}
