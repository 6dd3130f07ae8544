#include "audit/values.h"

#include <string.h>

__extension__ typedef __int128 Wide;
__extension__ typedef unsigned __int128 WideMagnitude;

bool values_init(Values *values, const Field *field, uint32_t wire_count, Diag *diag) {
    *values = (Values){.field = field,
                       .diag = diag,
                       .wiring.wire_count = wire_count,
                       .kinds = calloc((size_t)wire_count + 1, sizeof *values->kinds),
                       .words = calloc((size_t)wire_count + 1, sizeof *values->words)};
    return (values->kinds && values->words) || diag_out_of_memory(diag);
}

bool values_init_with_units(Values *values, const Field *field, const Steps *top,
                            const UnitCircuitList *units, Diag *diag) {
    Wiring wiring;
    *values = (Values){0};
    bool done = wiring_init(&wiring, top, units, diag) &&
                values_init(values, field, wiring.wire_count, diag);
    values->wiring = wiring;
    return done;
}

void values_free(Values *values) {
    wiring_free(&values->wiring);
    free(values->kinds);
    free(values->words);
    VEC_FREE(&values->elements);
    VEC_FREE(&values->pending);
    VEC_FREE(&values->to_invert);
    *values = (Values){0};
}

void values_set(Values *values, Wire wire, const Limb *element) {
    const Field *field = values->field;
    Limb negated[FIELD_MAX_LIMBS];
    values->kinds[wire] = VALUE_WORD;
    values->words[wire] = element[0];
    if (element_is_word(field, element)) {
        return;
    }
    field->kernels.neg(negated, element);
    size_t place = values->elements.count;
    if (element_is_word(field, negated)) {
        values->kinds[wire] = VALUE_NEGATED_WORD;
        values->words[wire] = negated[0];
    } else if (VEC_RESIZE(&values->elements, place + field->limbs)) {
        memcpy(values->elements.items + place, element, field->limbs * sizeof *element);
        values->kinds[wire] = VALUE_ELEMENT;
        values->words[wire] = place;
    } else {
        diag_out_of_memory(values->diag);
    }
}

void values_get(const Values *values, Wire wire, Limb *element) {
    const Field *field = values->field;
    if (values->kinds[wire] == VALUE_ELEMENT) {
        memcpy(element, values->elements.items + values->words[wire],
               field->limbs * sizeof *element);
        return;
    }
    element_from_word(field, element, values->words[wire]);
    if (values->kinds[wire] == VALUE_NEGATED_WORD) {
        field->kernels.neg(element, element);
    }
}

void values_set_inverse(Values *values, Wire wire, const Limb *element) {
    size_t place = values->to_invert.count;
    if (!VEC_RESIZE(&values->to_invert, place + values->field->limbs) ||
        !VEC_PUSH(&values->pending, wire)) {
        diag_out_of_memory(values->diag);
        return;
    }
    memcpy(values->to_invert.items + place, element, values->field->limbs * sizeof *element);
    values->kinds[wire] = VALUE_PENDING;
}

void values_finish_inversions(Values *values) {
    const Field *field = values->field;
    size_t count = values->pending.count;
    Limb *batch = values->to_invert.items;
    if (count) {
        field->kernels.to_montgomery_array(batch, batch, count);
    }
    if (count && field_invert_batch(field, batch, count, values->diag)) {
        field->kernels.from_montgomery_array(batch, batch, count);
        for (size_t i = 0; i < count; i++) {
            values_set(values, values->pending.items[i], batch + i * field->limbs);
        }
    }
    values->pending.count = 0;
    values->to_invert.count = 0;
}

static bool to_wide(Num number, Wide *result) {
    if (num_is_small(number)) {
        *result = num_small_value(number);
        return true;
    }
    NumView view;
    mpz_srcptr value = num_view(&view, number);
    if (mpz_size(value) > 2 || mpz_getlimbn(value, 1) > INT64_MAX) {
        return false;
    }
    *result = mpz_sgn(value) * ((Wide)mpz_getlimbn(value, 1) << 64 | mpz_getlimbn(value, 0));
    return true;
}

static bool sum_words(const Values *values, const Linear *linear, Wide *sum) {
    if (!to_wide(linear_constant(linear), sum)) {
        return false;
    }
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        Wire wire = values->base + linear->terms[i].wire;
        Wide term = 0;
        if (values->kinds[wire] > VALUE_NEGATED_WORD ||
            !to_wide(linear->terms[i].coefficient, &term) ||
            __builtin_mul_overflow(values->kinds[wire] == VALUE_WORD ? term : -term,
                                   (Wide)values->words[wire], &term) ||
            __builtin_add_overflow(*sum, term, sum)) {
            return false;
        }
    }
    return true;
}

static bool evaluate_in_words(const Values *values, Form form, Limb *element) {
    const Field *field = values->field;
    Wide left = 0;
    Wide right = 0;
    Wide sum = 0;
    if (!sum_words(values, form.rest, &sum) ||
        (form.left &&
         (!sum_words(values, form.left, &left) || !sum_words(values, form.right, &right) ||
          __builtin_mul_overflow(left, right, &left) || __builtin_add_overflow(sum, left, &sum)))) {
        return false;
    }
    WideMagnitude magnitude = sum < 0 ? -(WideMagnitude)sum : (WideMagnitude)sum;
    // Only what is surely below the modulus needs no reduction.
    if (field->bits <= 128 && magnitude >> (field->bits - 1)) {
        return false;
    }
    element_from_word(field, element, (uint64_t)magnitude);
    if (field->limbs > 1) {
        element[1] = (uint64_t)(magnitude >> 64);
    }
    if (sum < 0) {
        field->kernels.neg(element, element);
    }
    return true;
}

// A Montgomery product of plain elements is too small by R. Such products are summed apart, so that
// one conversion puts them all right.
typedef struct {
    Limb plain[FIELD_MAX_LIMBS];
    Limb products[FIELD_MAX_LIMBS];
    bool has_products;
} Sum;

static void add_product(const Field *field, Sum *sum, Limb *factor, const Limb *other) {
    field->kernels.mul(sum->has_products ? factor : sum->products, factor, other);
    if (sum->has_products) {
        field->kernels.add(sum->products, sum->products, factor);
    }
    sum->has_products = true;
}

static void start_sum(Values *values, const Linear *linear, Sum *sum) {
    const Field *field = values->field;
    Limb term[FIELD_MAX_LIMBS];
    Limb coefficient[FIELD_MAX_LIMBS];
    element_from_num(field, sum->plain, linear_constant(linear));
    sum->has_products = false;
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        LinearTerm part = linear->terms[i];
        part.wire += values->base;
        if (values->kinds[part.wire] == VALUE_PENDING) {
            values_finish_inversions(values);
        }
        values_get(values, part.wire, term);
        if (num_is(part.coefficient, 1)) {
            field->kernels.add(sum->plain, sum->plain, term);
        } else if (num_is(part.coefficient, -1)) {
            field->kernels.sub(sum->plain, sum->plain, term);
        } else {
            element_from_num(field, coefficient, part.coefficient);
            add_product(field, sum, term, coefficient);
        }
    }
}

static Limb *finish_sum(const Field *field, Sum *sum) {
    if (sum->has_products) {
        field->kernels.to_montgomery(sum->products, sum->products);
        field->kernels.add(sum->plain, sum->plain, sum->products);
    }
    return sum->plain;
}

void values_evaluate(Values *values, Form form, Limb *element) {
    if (evaluate_in_words(values, form, element)) {
        return;
    }
    const Field *field = values->field;
    Sum sum;
    start_sum(values, form.rest, &sum);
    if (form.left) {
        Sum left;
        Sum right;
        start_sum(values, form.left, &left);
        start_sum(values, form.right, &right);
        add_product(field, &sum, finish_sum(field, &left), finish_sum(field, &right));
    }
    memcpy(element, finish_sum(field, &sum), field->limbs * sizeof *element);
}

static void read_wire(const void *memory, CellOrigin origin, Limb *element) {
    const Values *values = memory;
    values_get(values, wiring_wire(&values->wiring, origin), element);
}

static void read_cells(const FileValues *file, uint64_t first, uint32_t count, Limb *elements) {
    file_cells_read(file, read_wire, first, count, elements);
}

FileValues values_file(const Values *values, const FileCells *cells) {
    return (FileValues){values->field, cells->shape, read_cells, .cells = cells, .memory = values};
}
