#include "plonk/check_evaluator.h"

#include <string.h>

bool evaluator_init(Evaluator *evaluator, const Circuit *circuit, Windows *windows) {
    const size_t nodes = circuit->nodes.count + 1;
    const size_t element_size = circuit->field->limbs * sizeof(Limb);
    *evaluator = (Evaluator){.circuit = circuit,
                             .windows = windows,
                             .cells = calloc(circuit->cells.count + 1, sizeof(WindowCell)),
                             .forms = calloc(nodes, sizeof(TermForm)),
                             .coefficients = malloc(nodes * element_size),
                             .scratch = malloc(nodes * element_size),
                             .values = (const Limb **)malloc(nodes * sizeof(Limb *))};
    return evaluator->cells && evaluator->forms && evaluator->coefficients && evaluator->scratch &&
           evaluator->values;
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
        for (uint32_t node = nodes.first; node < nodes.first + nodes.count; node++) {
            if (circuit->nodes.items[node].kind == EXPR_TERM &&
                !add_term(evaluator, node, least_rotation, greatest_rotation)) {
                return false;
            }
        }
    }
    return true;
}

static const Limb *evaluate_term(Evaluator *evaluator, Limb *result, uint32_t index, uint32_t row) {
    const Field *field = evaluator->circuit->field;
    const Span factors = evaluator->circuit->nodes.items[index].factors;
    const Limb *product = evaluator->coefficients + index * field->limbs;
    for (uint32_t i = factors.first; i < factors.first + factors.count; i++) {
        const Limb *factor = windows_read(evaluator->windows, evaluator->cells[i], row);
        if (evaluator->forms[index] == TERM_CELL || plonk_element_is(factor, field->limbs, 0)) {
            return factor;
        }
        if (evaluator->forms[index] == TERM_NEGATED_CELL) {
            field->kernels.neg(result, factor);
        } else {
            field->kernels.mul(result, product, factor);
        }
        product = result;
    }
    return product;
}

static void raise_to_power(const Field *field, Limb *result, const Limb *plain, uint32_t exponent) {
    Limb base[FIELD_MAX_LIMBS];
    field->kernels.to_montgomery(base, plain);
    memcpy(result, plain, field->limbs * sizeof(Limb));
    for (uint32_t rest = exponent - 1; rest; rest >>= 1) {
        if (rest & 1) {
            field->kernels.mul(result, result, base);
        }
        if (rest > 1) {
            field->kernels.square(base, base);
        }
    }
}

const Limb *evaluator_run(Evaluator *evaluator, uint32_t expression, uint32_t row) {
    const Field *field = evaluator->circuit->field;
    const Span nodes = evaluator->circuit->expressions.items[expression];
    const Limb **values = evaluator->values;
    Limb *result = evaluator->scratch;
    for (uint32_t i = 0; i < nodes.count; i++, result += field->limbs) {
        const ExprNode *node = &evaluator->circuit->nodes.items[nodes.first + i];
        values[i] = result;
        switch (node->kind) {
        case EXPR_TERM:
            values[i] = evaluate_term(evaluator, result, nodes.first + i, row);
            break;
        case EXPR_POWER:
            raise_to_power(field, result, values[node->left], node->right);
            break;
        case EXPR_ADD:
            field->kernels.add(result, values[node->left], values[node->right]);
            break;
        case EXPR_SUB:
            field->kernels.sub(result, values[node->left], values[node->right]);
            break;
        case EXPR_MUL:
            field->kernels.mul(result, values[node->left], values[node->right]);
            field->kernels.to_montgomery(result, result);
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
