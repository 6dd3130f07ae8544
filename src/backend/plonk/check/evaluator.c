#include "backend/plonk/check/evaluator.h"

#include <string.h>

#define NO_TERM UINT32_MAX

enum { SCRATCH_SIZE = 1 << 18 }; // bytes; a batch of one row may need more

bool evaluator_init(Evaluator *evaluator, const Circuit *circuit, Windows *windows) {
    const size_t nodes = circuit->nodes.count + 1;
    const size_t element_size = circuit->field->limbs * sizeof(Limb);
    *evaluator = (Evaluator){.circuit = circuit,
                             .windows = windows,
                             .cells = calloc(circuit->cells.count + 1, sizeof(WindowCell)),
                             .forms = calloc(nodes, sizeof(TermForm)),
                             .coefficients = malloc(nodes * element_size)};
    return evaluator->cells && evaluator->forms && evaluator->coefficients;
}

static void prepare_coefficient(Evaluator *evaluator, uint32_t index) {
    const Field *field = evaluator->circuit->field;
    const ExprNode *term = &evaluator->circuit->nodes.items[index];
    const Limb *plain = evaluator->circuit->coefficients.items + term->coefficient * field->limbs;
    Limb *scaled = evaluator->coefficients + index * field->limbs;
    field->kernels.neg(scaled, plain);
    if (term->factors.count == 1 && plonk_element_is(plain, field->limbs, 1)) {
        evaluator->forms[index] = TERM_CELL;
    } else if (term->factors.count == 1 && plonk_element_is(scaled, field->limbs, 1)) {
        evaluator->forms[index] = TERM_NEGATED_CELL;
    } else {
        memcpy(scaled, plain, field->limbs * sizeof(Limb));
        for (uint32_t i = 0; i < term->factors.count; i++) {
            field->kernels.to_montgomery(scaled, scaled);
        }
    }
}

static bool add_term(Evaluator *evaluator, uint32_t index, int32_t *least, int32_t *greatest) {
    const Span factors = evaluator->circuit->nodes.items[index].factors;
    for (uint32_t i = factors.first; i < factors.first + factors.count; i++) {
        Cell cell = evaluator->circuit->cells.items[i];
        *least = cell.row < *least ? cell.row : *least;
        *greatest = cell.row > *greatest ? cell.row : *greatest;
        if (!windows_add(evaluator->windows, &evaluator->cells[i], cell)) {
            return false;
        }
    }
    prepare_coefficient(evaluator, index);
    return true;
}

bool evaluator_add(Evaluator *evaluator, Span expressions, int32_t *least_rotation,
                   int32_t *greatest_rotation) {
    const Circuit *circuit = evaluator->circuit;
    for (uint32_t i = 0; i < expressions.count; i++) {
        Span nodes = circuit->expressions.items[expressions.first + i];
        if (nodes.count > evaluator->most_nodes) {
            evaluator->most_nodes = nodes.count;
        }
        for (uint32_t node = nodes.first; node < nodes.first + nodes.count; node++) {
            if (circuit->nodes.items[node].kind == EXPR_TERM &&
                !add_term(evaluator, node, least_rotation, greatest_rotation)) {
                return false;
            }
        }
    }
    return true;
}

bool evaluator_allocate(Evaluator *evaluator, uint32_t kept) {
    const size_t limbs = evaluator->circuit->field->limbs;
    const size_t arrays = (size_t)evaluator->most_nodes + 2;
    size_t rows = plonk_block_rows(0, evaluator->windows->table->padded_rows, MOST_BATCH_ROWS);
    while (rows > 1 && (arrays + kept) * rows * limbs * sizeof(Limb) > SCRATCH_SIZE) {
        rows /= 2;
    }
    evaluator->batch_rows = (uint32_t)rows;
    evaluator->values = (const Limb **)malloc(arrays * sizeof(Limb *));
    evaluator->scratch = malloc(arrays * rows * limbs * sizeof(Limb));
    if (!evaluator->values || !evaluator->scratch) {
        return false;
    }
    evaluator->spare = evaluator->scratch + evaluator->most_nodes * rows * limbs;
    evaluator->scaled = evaluator->spare + rows * limbs;
    return true;
}

void evaluator_start_batch(Evaluator *evaluator) {
    evaluator->scaled_term = NO_TERM;
}

// Consecutive rows are used where they lie. Others are gathered in `room`.
static const Limb *read_factor(Evaluator *evaluator, Limb *room, uint32_t cell,
                               const Batch *batch) {
    const size_t limbs = evaluator->windows->limbs;
    const uint32_t top = batch->rows[0];
    const Limb *column = windows_read(evaluator->windows, evaluator->cells[cell], top);
    if (batch->rows[batch->count - 1] - top == batch->count - 1) {
        return column;
    }
    for (uint32_t i = 0; i < batch->count; i++) {
        plonk_copy_element(room + i * limbs, column + (batch->rows[i] - top) * limbs, limbs);
    }
    return room;
}

static bool start_alike(const Evaluator *evaluator, uint32_t term, uint32_t other) {
    const size_t limbs = evaluator->windows->limbs;
    const ExprNode *nodes = evaluator->circuit->nodes.items;
    const WindowCell cell = evaluator->cells[nodes[term].factors.first];
    const WindowCell other_cell = evaluator->cells[nodes[other].factors.first];
    return cell.window == other_cell.window && cell.rotation == other_cell.rotation &&
           memcmp(evaluator->coefficients + term * limbs, evaluator->coefficients + other * limbs,
                  limbs * sizeof(Limb)) == 0;
}

// The lanes of a lookup gate all multiply by one column of steps, which is then scaled only once.
static void multiply_factors(Evaluator *evaluator, Limb *result, uint32_t index,
                             const Batch *batch) {
    const Field *field = evaluator->circuit->field;
    const Span factors = evaluator->circuit->nodes.items[index].factors;
    if (evaluator->scaled_term == NO_TERM ||
        !start_alike(evaluator, index, evaluator->scaled_term)) {
        const Limb *first = read_factor(evaluator, evaluator->scaled, factors.first, batch);
        field->kernels.scale_array(evaluator->scaled, first,
                                   evaluator->coefficients + index * field->limbs, batch->count);
        evaluator->scaled_term = index;
    }
    const Limb *product = evaluator->scaled;
    for (uint32_t i = 1; i < factors.count; i++, product = result) {
        const Limb *factor = read_factor(evaluator, evaluator->spare, factors.first + i, batch);
        field->kernels.mul_array(result, product, factor, batch->count);
    }
}

static const Limb *evaluate_term(Evaluator *evaluator, Limb *result, uint32_t index,
                                 const Batch *batch) {
    const Field *field = evaluator->circuit->field;
    const Span factors = evaluator->circuit->nodes.items[index].factors;
    const Limb *coefficient = evaluator->coefficients + index * field->limbs;
    if (!factors.count) {
        for (uint32_t i = 0; i < batch->count; i++) {
            plonk_copy_element(result + i * field->limbs, coefficient, field->limbs);
        }
        return result;
    }
    if (factors.count > 1) {
        multiply_factors(evaluator, result, index, batch);
        return result;
    }
    const Limb *cell = read_factor(evaluator, result, factors.first, batch);
    if (evaluator->forms[index] == TERM_CELL) {
        return cell;
    }
    if (evaluator->forms[index] == TERM_NEGATED_CELL) {
        field->kernels.neg_array(result, cell, batch->count);
    } else {
        field->kernels.scale_array(result, cell, coefficient, batch->count);
    }
    return result;
}

static const Limb *raise_to_power(Evaluator *evaluator, Limb *result, const Limb *plain,
                                  uint32_t exponent, size_t count) {
    const FieldKernels *kernels = &evaluator->circuit->field->kernels;
    Limb *base = evaluator->spare;
    const Limb *power = plain;
    kernels->to_montgomery_array(base, plain, count);
    for (uint32_t rest = exponent - 1; rest; rest >>= 1) {
        if (rest & 1) {
            kernels->mul_array(result, power, base, count);
            power = result;
        }
        if (rest > 1) {
            kernels->square_array(base, base, count);
        }
    }
    return power;
}

const Limb *evaluator_run(Evaluator *evaluator, uint32_t expression, const Batch *batch) {
    const Field *field = evaluator->circuit->field;
    const Span nodes = evaluator->circuit->expressions.items[expression];
    const size_t count = batch->count;
    const Limb **values = evaluator->values;
    Limb *result = evaluator->scratch;
    for (uint32_t i = 0; i < nodes.count; i++, result += count * field->limbs) {
        const ExprNode *node = &evaluator->circuit->nodes.items[nodes.first + i];
        values[i] = result;
        switch (node->kind) {
        case EXPR_TERM:
            values[i] = evaluate_term(evaluator, result, nodes.first + i, batch);
            break;
        case EXPR_POWER:
            values[i] = raise_to_power(evaluator, result, values[node->left], node->right, count);
            break;
        case EXPR_ADD:
            field->kernels.add_array(result, values[node->left], values[node->right], count);
            break;
        case EXPR_SUB:
            field->kernels.sub_array(result, values[node->left], values[node->right], count);
            break;
        case EXPR_MUL:
            field->kernels.mul_array(result, values[node->left], values[node->right], count);
            field->kernels.to_montgomery_array(result, result, count);
            break;
        }
    }
    return values[nodes.count - 1];
}

void evaluator_free(Evaluator *evaluator) {
    free(evaluator->cells);
    free(evaluator->forms);
    free(evaluator->coefficients);
    free(evaluator->scratch);
    free((void *)evaluator->values);
}
