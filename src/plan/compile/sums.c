// From combinations of wires to combinations of slices.
#include "plan/compile/compiler.h"

static Num reduce(const Compiler *compiler, Num number) {
    if (num_width(number) + 2 <= compiler->field->bits) {
        return number;
    }
    return num_add_product_mod(compiler->numbers, number, NUM_ZERO, NUM_ZERO, compiler->modulus);
}

static Num multiply(const Compiler *compiler, Num a, Num b) {
    return num_is(a, 1) ? b : reduce(compiler, num_mul(compiler->numbers, a, b));
}

static Num add(const Compiler *compiler, Num a, Num b) {
    return num_is(b, 0) ? a : reduce(compiler, num_add(compiler->numbers, a, b));
}

void finish_inversions(Compiler *compiler) {
    size_t count = compiler->inverting.count;
    size_t limbs = compiler->field->limbs;
    if (!count || !diag_ok(compiler->diag)) {
        return;
    }
    emit_head(compiler, (Head){CODE_INVERT, 0, 0, (uint32_t)count});
    emit_words(compiler, compiler->divisors.items, count * sizeof(Divisor));
    uint32_t word = emit_end(compiler, count * limbs);
    for (size_t i = 0; i < count; i++, word += (uint32_t)limbs) {
        compiler->bindings[compiler->inverting.items[i]].slice =
            (Slice){word, (uint16_t)compiler->field->bits, 0, SLICE_MONTGOMERY};
    }
    compiler->inverting.count = 0;
    compiler->divisors.count = 0;
}

Binding binding_of(Compiler *compiler, Wire wire) {
    if (compiler->bindings[wire].slice.kind == SLICE_INVERTING) {
        finish_inversions(compiler);
    } else if (compiler->bindings[wire].slice.kind == SLICE_CALLING) {
        finish_calls(compiler);
    }
    return compiler->bindings[wire];
}

static void add_held(Compiler *compiler, Sum *sum, Binding binding, Num coefficient) {
    if (!num_is(binding.offset, 0)) {
        sum->constant =
            add(compiler, sum->constant, multiply(compiler, coefficient, binding.offset));
    }
    if (binding.slice.width && !num_is(coefficient, 0)) {
        COMPILER_PUSH(compiler, &sum->parts, (SumPart){binding.slice, coefficient});
    }
}

static void add_linear(Compiler *compiler, Sum *sum, const Linear *linear, Num scale) {
    sum->constant =
        add(compiler, sum->constant, multiply(compiler, scale, linear_constant(linear)));
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        Binding binding = binding_of(compiler, linear->terms[i].wire);
        Num coefficient = multiply(compiler, scale, linear->terms[i].coefficient);
        if (binding.slice.kind == SLICE_INLINED) {
            add_linear(compiler, sum, compiler->steps->items[binding.slice.word].source.rest,
                       coefficient);
        } else {
            add_held(compiler, sum, binding, coefficient);
        }
    }
}

static void clear(Sum *sum) {
    sum->constant = NUM_ZERO;
    sum->parts.count = 0;
}

static void fold_constant_factor(Compiler *compiler) {
    Formula *formula = &compiler->formula;
    if (formula->left.parts.count && formula->right.parts.count) {
        return;
    }
    const Sum *varying = formula->left.parts.count ? &formula->left : &formula->right;
    Num factor = formula->left.parts.count ? formula->right.constant : formula->left.constant;
    add_held(compiler, &formula->rest, (Binding){.offset = varying->constant}, factor);
    for (size_t i = 0; i < varying->parts.count; i++) {
        SumPart part = varying->parts.items[i];
        add_held(compiler, &formula->rest, (Binding){.slice = part.slice},
                 multiply(compiler, factor, part.coefficient));
    }
    clear(&formula->left);
    clear(&formula->right);
}

void formula_set(Compiler *compiler, Binding binding) {
    clear(&compiler->formula.left);
    clear(&compiler->formula.right);
    clear(&compiler->formula.rest);
    add_held(compiler, &compiler->formula.rest, binding, NUM_ONE);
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

static void join_equal(Compiler *compiler, Sum *sum) {
    SumPart *parts = sum->parts.items;
    size_t kept = 0;
    for (size_t i = 0; i < sum->parts.count; i++) {
        if (kept && order_of(parts[kept - 1].slice) == order_of(parts[i].slice)) {
            Num total = add(compiler, parts[kept - 1].coefficient, parts[i].coefficient);
            parts[kept - 1].coefficient = total;
            kept -= num_is(total, 0);
        } else {
            parts[kept++] = parts[i];
        }
    }
    sum->parts.count = kept;
}

static bool continues(const Compiler *compiler, SumPart low, SumPart high) {
    return low.slice.kind == SLICE_NATURAL && high.slice.kind == SLICE_NATURAL &&
           slice_address(low.slice) + low.slice.width == slice_address(high.slice) &&
           (uint32_t)low.slice.width + high.slice.width < compiler->field->bits &&
           num_equal(num_shift_left(compiler->numbers, low.coefficient, low.slice.width),
                     high.coefficient);
}

static void merge(Compiler *compiler, Sum *sum) {
    sort_parts(sum);
    join_equal(compiler, sum);
    SumPart *parts = sum->parts.items;
    size_t kept = 0;
    for (size_t i = 0; i < sum->parts.count; i++) {
        if (kept && continues(compiler, parts[kept - 1], parts[i])) {
            parts[kept - 1].slice.width += parts[i].slice.width;
        } else {
            parts[kept++] = parts[i];
        }
    }
    sum->parts.count = kept;
}

void formula_expand(Compiler *compiler, Form form) {
    Formula *formula = &compiler->formula;
    formula_set(compiler, (Binding){0});
    add_linear(compiler, &formula->rest, form.rest, NUM_ONE);
    if (form.left) {
        add_linear(compiler, &formula->left, form.left, NUM_ONE);
        add_linear(compiler, &formula->right, form.right, NUM_ONE);
        merge(compiler, &formula->left);
        merge(compiler, &formula->right);
        fold_constant_factor(compiler);
    }
    merge(compiler, &formula->rest);
}

Slice slice_cut(const Compiler *compiler, Slice whole, uint32_t offset, uint32_t width) {
    if (offset >= whole.width || !width) {
        return (Slice){0};
    }
    width = width < whole.width - offset ? width : whole.width - offset;
    uint64_t address = slice_address(whole) + offset;
    Slice slice = slice_of(compiler, (uint32_t)(address / 64), width);
    slice.shift = address % 64;
    return slice;
}
