#include "plan/compile/compiler.h"

size_t emit_head(Compiler *compiler, Head head) {
    size_t start = compiler->code.count;
    emit_words(compiler, &head, sizeof head);
    return start;
}

void emit_words(Compiler *compiler, const void *operand, size_t size) {
    WordList *code = &compiler->code;
    if (VEC_RESERVE(code, code->count + size / sizeof *code->items)) {
        memcpy(code->items + code->count, operand, size);
        code->count += size / sizeof *code->items;
    } else {
        diag_out_of_memory(compiler->diag);
    }
}

void emit_slice(Compiler *compiler, Slice slice) {
    slice = slice_stored(slice);
    emit_words(compiler, &slice, sizeof slice);
}

void emit_amend(Compiler *compiler, size_t start, Head head) {
    if (start < compiler->code.count) {
        memcpy(compiler->code.items + start, &head, sizeof head);
    }
}

uint32_t emit_end(Compiler *compiler, uint64_t result_words) {
    uint32_t word = (uint32_t)compiler->top;
    compiler->top += result_words;
    if (compiler->top > UINT32_MAX) {
        diag_report_code(compiler->diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE,
                         "the plan needs more than 32 GiB for its values, which is the limit");
    }
    return word;
}

uint32_t emit_end_shared(Compiler *compiler, size_t start, uint64_t result_words) {
    if (!diag_ok(compiler->diag)) {
        return 0;
    }
    const uint64_t *code = compiler->code.items;
    size_t length = compiler->code.count - start;
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++) {
        hash = hash_mix(hash, code[start + i]);
    }
    Recent *recent = &compiler->recent[hash_mix(hash, 0) & compiler->recent_mask];
    if (recent->start && recent->hash == hash >> 32 &&
        memcmp(code + recent->start, code + start, length * sizeof *code) == 0) {
        compiler->code.count = start;
    } else {
        *recent = (Recent){.start = start,
                           .word = emit_end(compiler, result_words),
                           .hash = (uint32_t)(hash >> 32)};
    }
    return recent->word;
}

uint32_t emit_element(Compiler *compiler, Num value, uint32_t power) {
    const Field *field = compiler->field;
    Limb element[FIELD_MAX_LIMBS];
    element_from_num(field, element, value);
    for (; power; power--) {
        field->kernels.to_montgomery(element, element);
    }
    size_t start = emit_head(compiler, (Head){CODE_CONSTANT, (uint8_t)field->limbs, 0, 0});
    emit_words(compiler, element, field->limbs * sizeof *element);
    return emit_end_shared(compiler, start, field->limbs);
}

bool emit_has_room(Compiler *compiler, size_t count, size_t most) {
    return count <= most ||
           DIAG_FAIL(compiler->diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                     "a sum has more than %zu terms, which is a plan's limit", most);
}
