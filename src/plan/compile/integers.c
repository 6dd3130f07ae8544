// Formulas whose bounds show that they never wrap around the modulus. They run on integers, modulo
// a power of two that the result fits, however large the terms are.
#include "plan/compile/compiler.h"

// The uses of `scratch`. Bounds take two places, the low one first.
enum { WHOLE = 0, LEFT = 2, RIGHT = 4, TERM = 6, DIGITS = 7 };

static bool bound_sum(Compiler *compiler, const Sum *sum, mpz_t *bounds) {
    NumView view;
    mpz_ptr most = compiler->scratch[TERM];
    mpz_set(bounds[0], num_view(&view, sum->constant));
    mpz_set(bounds[1], bounds[0]);
    for (size_t i = 0; i < sum->parts.count; i++) {
        SumPart part = sum->parts.items[i];
        if (part.slice.kind != SLICE_NATURAL) {
            return false;
        }
        mpz_srcptr coefficient = num_view(&view, part.coefficient);
        mpz_ptr bound = bounds[mpz_sgn(coefficient) > 0];
        if (part.slice.width <= 64) {
            mpz_addmul_ui(bound, coefficient, low_mask(part.slice.width));
        } else {
            mpz_mul_2exp(most, coefficient, part.slice.width);
            mpz_add(bound, bound, most);
            mpz_sub(bound, bound, coefficient);
        }
    }
    return true;
}

static bool bound_formula(Compiler *compiler, const Formula *formula) {
    mpz_t *scratch = compiler->scratch;
    if (!bound_sum(compiler, &formula->rest, scratch + WHOLE)) {
        return false;
    }
    if (!formula->left.parts.count) {
        return true;
    }
    if (!bound_sum(compiler, &formula->left, scratch + LEFT) ||
        !bound_sum(compiler, &formula->right, scratch + RIGHT)) {
        return false;
    }
    for (int side = 0; side < 2; side++) {
        for (int corner = 0; corner < 4; corner++) {
            mpz_mul(scratch[TERM], scratch[LEFT + corner / 2], scratch[RIGHT + corner % 2]);
            if (!corner || (mpz_cmp(scratch[TERM], scratch[DIGITS]) > 0) == side) {
                mpz_swap(scratch[TERM], scratch[DIGITS]);
            }
        }
        mpz_add(scratch[WHOLE + side], scratch[WHOLE + side], scratch[DIGITS]);
    }
    return true;
}

// Whether the formula lies strictly between minus and plus the modulus. Leaves its bounds.
static bool is_unreduced(Compiler *compiler, const Formula *formula) {
    return bound_formula(compiler, formula) &&
           mpz_cmpabs(compiler->scratch[WHOLE], compiler->field->modulus) < 0 &&
           mpz_cmpabs(compiler->scratch[WHOLE + 1], compiler->field->modulus) < 0;
}

static uint32_t magnitude_bits(mpz_srcptr number) {
    return mpz_sgn(number) ? (uint32_t)mpz_sizeinbase(number, 2) : 0;
}

// Adds a term for each word of coefficient * 2^at, and returns how many.
static size_t emit_piece(Compiler *compiler, FormTerm term, mpz_srcptr coefficient, uint32_t at,
                         uint32_t size) {
    bool is_negative = mpz_sgn(coefficient) < 0;
    size_t count = 0;
    if (at) {
        mpz_mul_2exp(compiler->scratch[DIGITS], coefficient, at);
        coefficient = compiler->scratch[DIGITS];
    }
    for (uint32_t i = 0; i < size; i++) {
        uint64_t digit = mpz_getlimbn(coefficient, i);
        term.position = (uint8_t)i;
        term.is_negative = is_negative && size > 1;
        term.coefficient = is_negative && size == 1 ? -digit : digit;
        if (digit) {
            emit_words(compiler, &term, sizeof term);
            count++;
        }
    }
    return count;
}

static uint16_t emit_sum(Compiler *compiler, const Sum *sum, mpz_srcptr constant, uint32_t size) {
    NumView view;
    size_t count = emit_piece(compiler, (FormTerm){.word = ONE_WORD}, constant, 0, size);
    for (size_t i = 0; i < sum->parts.count; i++) {
        SumPart part = sum->parts.items[i];
        for (uint32_t at = 0, width = 0; at < part.slice.width; at += width) {
            uint64_t address = slice_address(part.slice) + at;
            uint32_t room = 64 - (uint32_t)(address % 64);
            width = part.slice.width - at < room ? part.slice.width - at : room;
            FormTerm term = {.word = (uint32_t)(address / 64),
                             .up = (uint8_t)(room - width),
                             .down = (uint8_t)(64 - width)};
            count += emit_piece(compiler, term, num_view(&view, part.coefficient), at, size);
        }
    }
    emit_has_room(compiler, count, UINT16_MAX);
    return (uint16_t)count;
}

// The formula less the offset, modulo 2^(64 * size).
static uint32_t emit_form(Compiler *compiler, const Formula *formula, Num offset, uint32_t size) {
    NumView views[2];
    Head head = {CODE_FORM, (uint8_t)size, 0, 0};
    size_t start = emit_head(compiler, head);
    if (formula->left.parts.count) {
        uint32_t left =
            emit_sum(compiler, &formula->left, num_view(views, formula->left.constant), size);
        uint32_t right =
            emit_sum(compiler, &formula->right, num_view(views, formula->right.constant), size);
        head.index = left ? left | right << 16 : 0;
        if (!left && diag_ok(compiler->diag)) { // all its terms are multiples of 2^(64 * size)
            compiler->code.count = start + 1;
        }
    }
    mpz_sub(compiler->scratch[TERM], num_view(views, formula->rest.constant),
            num_view(views + 1, offset));
    head.count = emit_sum(compiler, &formula->rest, compiler->scratch[TERM], size);
    emit_amend(compiler, start, head);
    return emit_end_shared(compiler, start, size);
}

static Slice emit_natural(Compiler *compiler, Num offset, uint32_t width) {
    return width
               ? slice_of(compiler,
                          emit_form(compiler, &compiler->formula, offset, words_for(width)), width)
               : (Slice){0};
}

uint32_t integer_word(Compiler *compiler, Slice slice, Num factor) {
    Formula formula = {.rest.parts = {&(SumPart){slice, factor}, 1, 1}};
    return emit_form(compiler, &formula, NUM_ZERO, 1);
}

// Whether the formula is at most one slice and a constant, and so needs no instruction.
static bool is_held(const Formula *formula, Binding *binding) {
    const Sum *rest = &formula->rest;
    *binding =
        (Binding){rest->parts.count ? rest->parts.items[0].slice : (Slice){0}, rest->constant};
    return !formula->left.parts.count && binding->slice.kind == SLICE_NATURAL &&
           (!rest->parts.count ||
            (rest->parts.count == 1 && num_is(rest->parts.items[0].coefficient, 1)));
}

// Whether the residue, which fits the width, is the formula's own value and not one modulus more.
static bool is_own_residue(Compiler *compiler, uint32_t width) {
    mpz_add(compiler->scratch[TERM], compiler->scratch[WHOLE], compiler->field->modulus);
    return mpz_sgn(compiler->scratch[WHOLE]) >= 0 ||
           (width && magnitude_bits(compiler->scratch[TERM]) > width);
}

bool integer_compute(Compiler *compiler, uint32_t width, Binding *result) {
    mpz_t *bounds = compiler->scratch + WHOLE;
    if (is_held(&compiler->formula, result) && (!width || num_is(result->offset, 0))) {
        result->slice = width ? slice_cut(compiler, result->slice, 0, width) : result->slice;
        return true;
    }
    if (!is_unreduced(compiler, &compiler->formula)) {
        return false;
    }
    if (is_own_residue(compiler, width)) {
        uint32_t bits = magnitude_bits(bounds[1]);
        *result = (Binding){
            .slice = emit_natural(compiler, NUM_ZERO, width && width < bits ? width : bits)};
        return true;
    }
    mpz_sub(bounds[1], bounds[1], bounds[0]);
    uint32_t spread = magnitude_bits(bounds[1]);
    if (spread >= compiler->field->bits) {
        return false;
    }
    result->offset = num_from_mpz(compiler->numbers, bounds[0]);
    result->slice = emit_natural(compiler, result->offset, spread);
    return true;
}

bool integer_test(Compiler *compiler, Slice *result) {
    Binding binding;
    if (is_held(&compiler->formula, &binding) && num_is(binding.offset, 0)) {
        *result = binding.slice;
        return true;
    }
    if (!is_unreduced(compiler, &compiler->formula)) {
        return false;
    }
    uint32_t low = magnitude_bits(compiler->scratch[WHOLE]);
    uint32_t high = magnitude_bits(compiler->scratch[WHOLE + 1]);
    *result = emit_natural(compiler, NUM_ZERO, low > high ? low : high);
    return true;
}

bool integer_element(Compiler *compiler, const Sum *sum, Slice *result) {
    const Formula formula = {.rest = *sum};
    const uint32_t limbs = (uint32_t)compiler->field->limbs;
    if (!is_unreduced(compiler, &formula)) {
        return false;
    }
    bool is_signed = mpz_sgn(compiler->scratch[WHOLE]) < 0;
    uint32_t word = emit_form(compiler, &formula, NUM_ZERO, limbs + is_signed);
    if (is_signed) {
        size_t start = emit_head(compiler, (Head){CODE_REDUCE, (uint8_t)limbs, 0, word});
        word = emit_end_shared(compiler, start, limbs);
    }
    *result = slice_of(compiler, word, compiler->field->bits);
    return true;
}
