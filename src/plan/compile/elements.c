// Formulas that run on the field's kernels. A value stays in whichever form it comes out in, plain
// or Montgomery's: a coefficient can carry the conversion for nothing.
#include "plan/compile/compiler.h"

static Slice widen(Compiler *compiler, Slice natural) {
    SumPart part = {natural, NUM_ONE};
    Slice element = natural;
    integer_element(compiler, &(Sum){.parts = {&part, 1, 1}}, &element);
    return element;
}

// Leaves only elements. Naturals with modest coefficients become one.
static void widen_naturals(Compiler *compiler, Sum *sum) {
    enum { ROOM_FOR_CARRIES = 18 };
    SumPart *parts = sum->parts.items;
    size_t modest = 0;
    for (size_t i = 0; i < sum->parts.count; i++) {
        SumPart part = parts[i];
        if (part.slice.kind != SLICE_NATURAL) {
            continue;
        }
        if (part.slice.width + num_width(part.coefficient) + ROOM_FOR_CARRIES <
            compiler->field->bits) {
            parts[i] = parts[modest];
            parts[modest++] = part;
        } else {
            parts[i].slice = widen(compiler, part.slice);
        }
    }
    if (modest && emit_has_room(compiler, modest, UINT16_MAX)) {
        Slice total = {0};
        integer_element(compiler, &(Sum){.parts = {parts, modest, modest}}, &total);
        parts[0] = (SumPart){total, NUM_ONE};
        memmove(parts + 1, parts + modest, (sum->parts.count - modest) * sizeof *parts);
        sum->parts.count -= modest - 1;
    }
}

// The one that most of the parts without a coefficient have.
static SliceKind cheaper_kind(const Sum *sum) {
    ptrdiff_t lead = 0;
    for (size_t i = 0; i < sum->parts.count; i++) {
        SumPart part = sum->parts.items[i];
        if (coefficient_is_unit(part.coefficient)) {
            lead += part.slice.kind == SLICE_PLAIN ? 1 : -1;
        }
    }
    return lead > 0 ? SLICE_PLAIN : SLICE_MONTGOMERY;
}

typedef struct {
    WordList products;
    WordList addends;
    uint32_t first; // addend
} Dot;

static void push_pair(Compiler *compiler, WordList *list, uint32_t low, uint32_t high) {
    COMPILER_PUSH(compiler, list, low | (uint64_t)high << 32);
}

static Slice convert(Compiler *compiler, Slice element, SliceKind kind);

// A conversion is an instruction of its own, so that a value that is added often needs only one.
static void add_part(Compiler *compiler, Dot *dot, SumPart part, SliceKind kind) {
    bool is_negative = num_is(part.coefficient, -1);
    if (!coefficient_is_unit(part.coefficient) || dot->addends.count == UINT8_MAX) {
        uint32_t power = 1U + (kind == SLICE_MONTGOMERY) - (part.slice.kind == SLICE_MONTGOMERY);
        push_pair(compiler, &dot->products, part.slice.word,
                  emit_element(compiler, part.coefficient, power));
    } else if (dot->first == NO_ADDEND && !is_negative) {
        dot->first = convert(compiler, part.slice, kind).word;
    } else {
        push_pair(compiler, &dot->addends, convert(compiler, part.slice, kind).word, is_negative);
    }
}

// A sum of elements, and a product that comes out in the same kind, if there is one.
static Slice emit_dot(Compiler *compiler, const Product *product, const Sum *sum, SliceKind kind) {
    Dot dot = {.first = NO_ADDEND};
    if (product) {
        push_pair(compiler, &dot.products, product->left, product->right);
    }
    if (!num_is(sum->constant, 0)) {
        dot.first = emit_element(compiler, sum->constant, kind == SLICE_MONTGOMERY);
    }
    for (size_t i = 0; i < sum->parts.count; i++) {
        add_part(compiler, &dot, sum->parts.items[i], kind);
    }
    uint32_t word = dot.first;
    if ((dot.products.count || dot.addends.count || dot.first == NO_ADDEND) &&
        emit_has_room(compiler, dot.products.count, UINT16_MAX)) {
        size_t start = emit_head(compiler, (Head){CODE_DOT, (uint8_t)dot.addends.count,
                                                  (uint16_t)dot.products.count, dot.first});
        for (size_t i = 0; i < dot.products.count + dot.addends.count; i++) {
            COMPILER_PUSH(compiler, &compiler->code,
                          i < dot.products.count ? dot.products.items[i]
                                                 : dot.addends.items[i - dot.products.count]);
        }
        word = emit_end_shared(compiler, start, compiler->field->limbs);
    }
    VEC_FREE(&dot.products);
    VEC_FREE(&dot.addends);
    return (Slice){word, (uint16_t)compiler->field->bits, 0, (uint8_t)kind};
}

static Slice emit_linear(Compiler *compiler, Sum *sum, SliceKind kind) {
    widen_naturals(compiler, sum);
    return emit_dot(compiler, NULL, sum,
                    kind == (SliceKind)SLICE_EITHER ? cheaper_kind(sum) : kind);
}

static Slice convert(Compiler *compiler, Slice element, SliceKind kind) {
    if (element.kind == kind) {
        return element;
    }
    Product product = {element.word, emit_element(compiler, NUM_ONE, kind == SLICE_PLAIN ? 0 : 2)};
    return emit_dot(compiler, &product, &(Sum){0}, kind);
}

// Two plain factors need a conversion. The older is likelier to be used again, converted.
Slice element_compute(Compiler *compiler, SliceKind kind) {
    Formula *formula = &compiler->formula;
    if (!formula->left.parts.count) {
        return emit_linear(compiler, &formula->rest, kind);
    }
    Slice left = emit_linear(compiler, &formula->left, (SliceKind)SLICE_EITHER);
    Slice right = emit_linear(compiler, &formula->right, (SliceKind)SLICE_EITHER);
    if (left.kind == SLICE_PLAIN && right.kind == SLICE_PLAIN) {
        bool is_square = left.word == right.word;
        Slice *older = left.word < right.word ? &left : &right;
        *older = convert(compiler, *older, SLICE_MONTGOMERY);
        left = is_square && kind != SLICE_PLAIN ? *older : left;
    }
    widen_naturals(compiler, &formula->rest);
    Slice result = emit_dot(compiler, &(Product){left.word, right.word}, &formula->rest,
                            left.kind == right.kind ? SLICE_MONTGOMERY : SLICE_PLAIN);
    return kind == (SliceKind)SLICE_EITHER ? result : convert(compiler, result, kind);
}

Slice residue_compute(Compiler *compiler, uint32_t width) {
    Binding binding;
    if (integer_compute(compiler, width, &binding)) {
        if (num_is(binding.offset, 0)) {
            return binding.slice;
        }
        formula_set(compiler, binding);
    }
    Slice element;
    if (compiler->formula.left.parts.count ||
        !integer_element(compiler, &compiler->formula.rest, &element)) {
        element = element_compute(compiler, SLICE_PLAIN);
    }
    return width ? slice_cut(compiler, element, 0, width) : element;
}
