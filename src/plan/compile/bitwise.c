// Functions of words. Their operands are sums of bits, which mostly lie in memory as a word
// already.
#include "plan/compile/compiler.h"

enum { WORD = 64, HALF = 32 };

// A word whose bit i lies at (shift + i) % 64.
static Slice rotated(uint32_t word, uint32_t shift) {
    return (Slice){word, WORD, (uint8_t)(shift % WORD), SLICE_NATURAL};
}

// Finds the operand in memory, rotated, if it is there. Half a word, written twice, rotates as
// well.
static bool find_rotation(Compiler *compiler, const Linear *operand, Slice *found) {
    uint32_t differences = 0;
    uint64_t sources = 0;
    for (uint32_t i = 0; i < operand->count; i++) {
        Binding bit = compiler->bindings[operand->terms[i].wire];
        uint32_t shift = bit.slice.shift - num_trailing_zeros(operand->terms[i].coefficient);
        *found = i ? *found : rotated(bit.slice.word, shift);
        if (bit.slice.kind != SLICE_NATURAL || bit.slice.width != 1 || !num_is(bit.offset, 0) ||
            bit.slice.word != found->word) {
            return false;
        }
        differences |= (shift - found->shift) % WORD;
        sources |= (uint64_t)1 << bit.slice.shift;
    }
    if (!differences) {
        return true;
    }
    uint32_t low = (uint32_t)__builtin_ctzl(sources);
    if (differences != HALF || num_width(operand->terms[operand->count - 1].coefficient) > HALF ||
        sources >> low >> HALF) {
        return false;
    }
    Slice half = {found->word, (uint16_t)(WORD - low < HALF ? WORD - low : HALF), (uint8_t)low, 0};
    *found = rotated(integer_word(compiler, half, num_small(((int64_t)1 << HALF) + 1)),
                     (found->shift - low) % HALF);
    return true;
}

// Only the bits that the operand has terms for are right.
static Slice compile_operand(Compiler *compiler, const Linear *operand) {
    Slice word = {0};
    if (!operand || find_rotation(compiler, operand, &word)) {
        return word;
    }
    formula_expand(compiler, (Form){.rest = operand});
    bool may_have_neighbours = compiler->formula.rest.parts.count < 2;
    word = residue_compute(compiler, 0);
    return rotated(may_have_neighbours ? integer_word(compiler, word, NUM_ONE) : word.word, 0);
}

// The result is rotated as the first operand is.
Slice compile_bitwise(Compiler *compiler, const Step *step) {
    Slice a = compile_operand(compiler, step->source.left);
    Slice b = compile_operand(compiler, step->source.right);
    Slice c = compile_operand(compiler, step->source.rest);
    uint64_t flips = step_flips(compiler->steps, step);
    Bitwise bitwise = {.words = {b.word, c.word},
                       .rotations = {(b.shift - a.shift) & 63, (c.shift - a.shift) & 63},
                       .flips = flips << a.shift | flips >> (-a.shift & 63)};
    size_t start =
        emit_head(compiler, (Head){CODE_BITWISE, 1, (uint16_t)step->truth_table, a.word});
    emit_words(compiler, &bitwise, sizeof bitwise);
    return rotated(emit_end_shared(compiler, start, 1), a.shift);
}

Slice compile_bit(Compiler *compiler, const Step *step) {
    Slice word = compiler->bindings[step->source.rest->terms[0].wire].slice;
    return (Slice){word.word, 1, (uint8_t)((word.shift + step->shift) % WORD), SLICE_NATURAL};
}
