// Formulas that run on the field's kernels. A value stays in whichever form it comes out in, plain
// or Montgomery's: a coefficient can carry the conversion for nothing.
#include "plan/compile/maker.h"

static bool is_unit(Num coefficient) {
    return num_is(coefficient, 1) || num_is(coefficient, -1);
}

static Slice widen(Maker *maker, Slice natural) {
    SumPart part = {natural, NUM_ONE};
    Slice element = natural;
    integer_element(maker, &(Sum){.parts = {&part, 1, 1}}, &element);
    return element;
}

// Leaves only elements. Naturals with modest coefficients become one.
static void widen_naturals(Maker *maker, Sum *sum) {
    enum { ROOM_FOR_CARRIES = 18 };
    SumPart *parts = sum->parts.items;
    size_t modest = 0;
    for (size_t i = 0; i < sum->parts.count; i++) {
        SumPart part = parts[i];
        if (part.slice.kind != HELD_NATURAL) {
            continue;
        }
        if (part.slice.width + num_width(part.coefficient) + ROOM_FOR_CARRIES <
            maker->field->bits) {
            parts[i] = parts[modest];
            parts[modest++] = part;
        } else {
            parts[i].slice = widen(maker, part.slice);
        }
    }
    if (modest && emit_has_room(maker, modest, UINT16_MAX)) {
        Slice total = {0};
        integer_element(maker, &(Sum){.parts = {parts, modest, modest}}, &total);
        parts[0] = (SumPart){total, NUM_ONE};
        memmove(parts + 1, parts + modest, (sum->parts.count - modest) * sizeof *parts);
        sum->parts.count -= modest - 1;
    }
}

// The one that most of the parts without a coefficient have.
static HeldKind cheaper_kind(const Sum *sum) {
    ptrdiff_t lead = 0;
    for (size_t i = 0; i < sum->parts.count; i++) {
        SumPart part = sum->parts.items[i];
        if (is_unit(part.coefficient)) {
            lead += part.slice.kind == HELD_PLAIN ? 1 : -1;
        }
    }
    return lead > 0 ? HELD_PLAIN : HELD_MONTGOMERY;
}

typedef struct {
    WordList products;
    WordList addends;
    uint32_t first; // addend
} Dot;

static void push_pair(Maker *maker, WordList *list, uint32_t low, uint32_t high) {
    MAKER_PUSH(maker, list, low | (uint64_t)high << 32);
}

static Slice convert(Maker *maker, Slice element, HeldKind kind);

// A conversion is an instruction of its own, so that a value that is added often needs only one.
static void add_part(Maker *maker, Dot *dot, SumPart part, HeldKind kind) {
    bool is_negative = num_is(part.coefficient, -1);
    if (!is_unit(part.coefficient) || dot->addends.count == UINT8_MAX) {
        uint32_t power = 1U + (kind == HELD_MONTGOMERY) - (part.slice.kind == HELD_MONTGOMERY);
        push_pair(maker, &dot->products, part.slice.word,
                  emit_element(maker, part.coefficient, power));
    } else if (dot->first == NO_ADDEND && !is_negative) {
        dot->first = convert(maker, part.slice, kind).word;
    } else {
        push_pair(maker, &dot->addends, convert(maker, part.slice, kind).word, is_negative);
    }
}

// A sum of elements, and a product that comes out in the same kind, if there is one.
static Slice emit_dot(Maker *maker, const Product *product, const Sum *sum, HeldKind kind) {
    Dot dot = {.first = NO_ADDEND};
    if (product) {
        push_pair(maker, &dot.products, product->left, product->right);
    }
    if (!num_is(sum->constant, 0)) {
        dot.first = emit_element(maker, sum->constant, kind == HELD_MONTGOMERY);
    }
    for (size_t i = 0; i < sum->parts.count; i++) {
        add_part(maker, &dot, sum->parts.items[i], kind);
    }
    uint32_t word = dot.first;
    if ((dot.products.count || dot.addends.count || dot.first == NO_ADDEND) &&
        emit_has_room(maker, dot.products.count, UINT16_MAX)) {
        size_t start = emit_head(maker, (Head){CODE_DOT, (uint8_t)dot.addends.count,
                                               (uint16_t)dot.products.count, dot.first});
        for (size_t i = 0; i < dot.products.count + dot.addends.count; i++) {
            MAKER_PUSH(maker, &maker->code,
                       i < dot.products.count ? dot.products.items[i]
                                              : dot.addends.items[i - dot.products.count]);
        }
        word = emit_end_shared(maker, start, maker->field->limbs);
    }
    VEC_FREE(&dot.products);
    VEC_FREE(&dot.addends);
    return (Slice){word, (uint16_t)maker->field->bits, 0, (uint8_t)kind};
}

static Slice emit_linear(Maker *maker, Sum *sum, HeldKind kind) {
    widen_naturals(maker, sum);
    return emit_dot(maker, NULL, sum, kind == (HeldKind)HELD_EITHER ? cheaper_kind(sum) : kind);
}

static Slice convert(Maker *maker, Slice element, HeldKind kind) {
    if (element.kind == kind) {
        return element;
    }
    Product product = {element.word, emit_element(maker, NUM_ONE, kind == HELD_PLAIN ? 0 : 2)};
    return emit_dot(maker, &product, &(Sum){0}, kind);
}

// Two plain factors need a conversion. The older is likelier to be used again, converted.
Slice element_compute(Maker *maker, HeldKind kind) {
    Formula *formula = &maker->formula;
    if (!formula->left.parts.count) {
        return emit_linear(maker, &formula->rest, kind);
    }
    Slice left = emit_linear(maker, &formula->left, (HeldKind)HELD_EITHER);
    Slice right = emit_linear(maker, &formula->right, (HeldKind)HELD_EITHER);
    if (left.kind == HELD_PLAIN && right.kind == HELD_PLAIN) {
        bool is_square = left.word == right.word;
        Slice *older = left.word < right.word ? &left : &right;
        *older = convert(maker, *older, HELD_MONTGOMERY);
        left = is_square && kind != HELD_PLAIN ? *older : left;
    }
    widen_naturals(maker, &formula->rest);
    Slice result = emit_dot(maker, &(Product){left.word, right.word}, &formula->rest,
                            left.kind == right.kind ? HELD_MONTGOMERY : HELD_PLAIN);
    return kind == (HeldKind)HELD_EITHER ? result : convert(maker, result, kind);
}

Slice residue_compute(Maker *maker, uint32_t width) {
    Held held;
    if (integer_compute(maker, width, &held)) {
        if (num_is(held.offset, 0)) {
            return held.slice;
        }
        formula_set(maker, held);
    }
    Slice element;
    if (maker->formula.left.parts.count ||
        !integer_element(maker, &maker->formula.rest, &element)) {
        element = element_compute(maker, HELD_PLAIN);
    }
    return width ? slice_cut(maker, element, 0, width) : element;
}
