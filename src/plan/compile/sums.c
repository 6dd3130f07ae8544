// From combinations of wires to combinations of slices.
#include "plan/compile/maker.h"

static Num reduce(const Maker *maker, Num number) {
    if (num_width(number) + 2 <= maker->field->bits) {
        return number;
    }
    Num residue = num_mod(maker->numbers, number, maker->modulus);
    Num opposite = num_sub(maker->numbers, maker->modulus, residue);
    return num_compare(residue, opposite) < 0 ? residue : num_negate(maker->numbers, opposite);
}

static Num multiply(const Maker *maker, Num a, Num b) {
    return num_is(a, 1) ? b : reduce(maker, num_mul(maker->numbers, a, b));
}

static Num add(const Maker *maker, Num a, Num b) {
    return num_is(b, 0) ? a : reduce(maker, num_add(maker->numbers, a, b));
}

void finish_inversions(Maker *maker) {
    size_t count = maker->inverting.count;
    size_t limbs = maker->field->limbs;
    if (!count || !diag_ok(maker->diag)) {
        return;
    }
    emit_head(maker, (Head){CODE_INVERT, 0, 0, (uint32_t)count});
    emit_words(maker, maker->divisors.items, count * sizeof(Divisor));
    uint32_t word = emit_end(maker, count * limbs);
    for (size_t i = 0; i < count; i++, word += (uint32_t)limbs) {
        maker->held[maker->inverting.items[i]].slice =
            (Slice){word, (uint16_t)maker->field->bits, 0, HELD_MONTGOMERY};
    }
    maker->inverting.count = 0;
    maker->divisors.count = 0;
}

static void add_held(Maker *maker, Sum *sum, Held held, Num coefficient) {
    if (!num_is(held.offset, 0)) {
        sum->constant = add(maker, sum->constant, multiply(maker, coefficient, held.offset));
    }
    if (held.slice.width && !num_is(coefficient, 0)) {
        MAKER_PUSH(maker, &sum->parts, (SumPart){held.slice, coefficient});
    }
}

static void add_linear(Maker *maker, Sum *sum, const Linear *linear, Num scale) {
    sum->constant = add(maker, sum->constant, multiply(maker, scale, linear_constant(linear)));
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        const Held *held = &maker->held[linear->terms[i].wire];
        Num coefficient = multiply(maker, scale, linear->terms[i].coefficient);
        if (held->slice.kind == HELD_INVERTING) {
            finish_inversions(maker);
        }
        if (held->slice.kind == HELD_INLINED) {
            add_linear(maker, sum, maker->steps->items[held->slice.word].source.rest, coefficient);
        } else {
            add_held(maker, sum, *held, coefficient);
        }
    }
}

static void clear(Sum *sum) {
    sum->constant = NUM_ZERO;
    sum->parts.count = 0;
}

static void fold_constant_factor(Maker *maker) {
    Formula *formula = &maker->formula;
    if (formula->left.parts.count && formula->right.parts.count) {
        return;
    }
    const Sum *varying = formula->left.parts.count ? &formula->left : &formula->right;
    Num factor = formula->left.parts.count ? formula->right.constant : formula->left.constant;
    add_held(maker, &formula->rest, (Held){.offset = varying->constant}, factor);
    for (size_t i = 0; i < varying->parts.count; i++) {
        SumPart part = varying->parts.items[i];
        add_held(maker, &formula->rest, (Held){.slice = part.slice},
                 multiply(maker, factor, part.coefficient));
    }
    clear(&formula->left);
    clear(&formula->right);
}

void formula_set(Maker *maker, Held held) {
    clear(&maker->formula.left);
    clear(&maker->formula.right);
    clear(&maker->formula.rest);
    add_held(maker, &maker->formula.rest, held, NUM_ONE);
}

void formula_expand(Maker *maker, Form form) {
    formula_set(maker, (Held){0});
    add_linear(maker, &maker->formula.rest, form.rest, NUM_ONE);
    if (form.left) {
        add_linear(maker, &maker->formula.left, form.left, NUM_ONE);
        add_linear(maker, &maker->formula.right, form.right, NUM_ONE);
        fold_constant_factor(maker);
    }
}

static uint64_t order_of(Slice slice) {
    return slice_address(slice) << 16 | slice.width;
}

static int compare_parts(const void *first, const void *second) {
    uint64_t a = order_of(((const SumPart *)first)->slice);
    uint64_t b = order_of(((const SumPart *)second)->slice);
    return (a > b) - (a < b);
}

static void sort_parts(Sum *sum) {
    for (size_t i = 1; i < sum->parts.count; i++) {
        if (compare_parts(&sum->parts.items[i - 1], &sum->parts.items[i]) > 0) {
            qsort(sum->parts.items, sum->parts.count, sizeof(SumPart), compare_parts);
            return;
        }
    }
}

static void join_equal(Maker *maker, Sum *sum) {
    SumPart *parts = sum->parts.items;
    size_t kept = 0;
    for (size_t i = 0; i < sum->parts.count; i++) {
        if (kept && order_of(parts[kept - 1].slice) == order_of(parts[i].slice)) {
            Num total = add(maker, parts[kept - 1].coefficient, parts[i].coefficient);
            parts[kept - 1].coefficient = total;
            kept -= num_is(total, 0);
        } else {
            parts[kept++] = parts[i];
        }
    }
    sum->parts.count = kept;
}

static bool continues(const Maker *maker, SumPart low, SumPart high) {
    return low.slice.kind == HELD_NATURAL && high.slice.kind == HELD_NATURAL &&
           slice_address(low.slice) + low.slice.width == slice_address(high.slice) &&
           (uint32_t)low.slice.width + high.slice.width < maker->field->bits &&
           num_equal(num_shift_left(maker->numbers, low.coefficient, low.slice.width),
                     high.coefficient);
}

static void merge(Maker *maker, Sum *sum) {
    sort_parts(sum);
    join_equal(maker, sum);
    SumPart *parts = sum->parts.items;
    size_t kept = 0;
    for (size_t i = 0; i < sum->parts.count; i++) {
        if (kept && continues(maker, parts[kept - 1], parts[i])) {
            parts[kept - 1].slice.width += parts[i].slice.width;
        } else {
            parts[kept++] = parts[i];
        }
    }
    sum->parts.count = kept;
}

void formula_merge(Maker *maker) {
    Formula *formula = &maker->formula;
    if (formula->left.parts.count) {
        merge(maker, &formula->left);
        merge(maker, &formula->right);
        fold_constant_factor(maker);
    }
    merge(maker, &formula->rest);
}

Slice slice_cut(const Maker *maker, Slice whole, uint32_t offset, uint32_t width) {
    if (offset >= whole.width || !width) {
        return (Slice){0};
    }
    width = width < whole.width - offset ? width : whole.width - offset;
    uint64_t address = slice_address(whole) + offset;
    Slice slice = slice_of(maker, (uint32_t)(address / 64), width);
    slice.shift = address % 64;
    return slice;
}
