// A selector that multiplied a whole expression would raise its degree by one. So it is pushed down
// to the terms, where it joins their fixed factors in one column: s * (z - step * z') has degree 3,
// but s * z - (s * step) * z' has degree 2.
#include <string.h>

#include "halo2/translator.h"

typedef enum { PLAIN, SELECTED, FORMS } Form;

typedef struct {
    bool is_written[FORMS];
    uint32_t node[FORMS];
} Image;

typedef struct {
    uint32_t at;
    Form form;
} Step;

typedef struct {
    Translator *translator;
    const ExprNode *nodes;
    Image *images;
    Cell selector;
} Walk;

void translate_reach(const Translator *translator, Span expressions, SelectorRule *rule) {
    const Circuit *circuit = translator->subject.circuit;
    const uint32_t rows = translator->subject.table->rows;
    for (uint32_t i = 0; i < expressions.count; i++) {
        const Span span = circuit->expressions.items[expressions.first + i];
        for (uint32_t at = 0; at < span.count; at++) {
            const ExprNode *node = &circuit->nodes.items[span.first + at];
            for (uint32_t j = 0; node->kind == EXPR_TERM && j < node->factors.count; j++) {
                const int32_t rotation = circuit->cells.items[node->factors.first + j].row;
                const uint32_t distance = (uint32_t)abs(rotation);
                if (rotation < 0 && distance > rule->first_row) {
                    rule->first_row = distance;
                } else if (rotation > 0 && rows - distance < rule->end_row) {
                    rule->end_row = rows - distance;
                }
            }
        }
    }
}

// The forms in which a node takes its left and right operands. One factor takes the selector.
static Form operand_form(const Walk *walk, const ExprNode *node, Form form, bool is_right) {
    if (node->kind != EXPR_MUL) {
        return form;
    }
    const ExprNode *left = &walk->nodes[node->left];
    const bool left_is_scalar = left->kind == EXPR_TERM && !left->factors.count;
    return is_right == left_is_scalar ? form : PLAIN;
}

// The first operand of a step that is not written yet, or else the step itself.
static Step first_missing(const Walk *walk, Step step) {
    const ExprNode *node = &walk->nodes[step.at];
    if (node->kind == EXPR_TERM) {
        return step;
    }
    Step operands[] = {{node->left, operand_form(walk, node, step.form, false)},
                       {node->right, operand_form(walk, node, step.form, true)}};
    if (node->kind == EXPR_POWER) {
        operands[1] = (Step){node->left, node->right > 1 ? PLAIN : step.form};
    }
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        if (!walk->images[operands[i].at].is_written[operands[i].form]) {
            return operands[i];
        }
    }
    return step;
}

static uint32_t write_term(const Walk *walk, const ExprNode *term, Form form) {
    Translator *translator = walk->translator;
    const Circuit *circuit = translator->subject.circuit;
    Scalar coefficient;
    memcpy(&coefficient, circuit->coefficients.items + (size_t)term->coefficient * BRIDGE_LIMBS,
           sizeof coefficient);
    bool has_factor = form == SELECTED;
    uint32_t product =
        has_factor ? translate_selected(translator, walk->selector, term->factors) : 0;
    for (uint32_t i = 0; i < term->factors.count; i++) {
        const Cell cell = circuit->cells.items[term->factors.first + i];
        if (form == PLAIN || !is_fixed(cell)) {
            const uint32_t factor = translate_cell(translator, cell);
            product = has_factor ? node_product(translator, product, factor) : factor;
            has_factor = true;
        }
    }
    return has_factor ? node_scaled(translator, product, coefficient)
                      : node_scalar(translator, coefficient);
}

static uint32_t write_power(const Walk *walk, const ExprNode *power, Form form) {
    const Image *base = &walk->images[power->left];
    uint32_t product = base->node[form];
    uint32_t square = base->node[PLAIN];
    for (uint32_t rest = power->right - 1; rest; rest /= 2) {
        product = rest % 2 ? node_product(walk->translator, product, square) : product;
        square = rest > 1 ? node_product(walk->translator, square, square) : square;
    }
    return product;
}

static uint32_t write_node(const Walk *walk, const ExprNode *node, Form form) {
    if (node->kind == EXPR_TERM) {
        return write_term(walk, node, form);
    }
    if (node->kind == EXPR_POWER) {
        return write_power(walk, node, form);
    }
    const uint32_t left = walk->images[node->left].node[operand_form(walk, node, form, false)];
    const uint32_t right = walk->images[node->right].node[operand_form(walk, node, form, true)];
    if (node->kind == EXPR_MUL) {
        return node_product(walk->translator, left, right);
    }
    return node->kind == EXPR_ADD ? node_sum(walk->translator, left, right)
                                  : node_difference(walk->translator, left, right);
}

// Columns are numbered as they are met. So this goes from left to right through the tree, which a
// circuit keeps when it is written and read, unlike the order of its nodes. It does not recurse,
// since a file chooses the depth.
uint32_t translate_expression(Translator *translator, uint32_t expression, const Cell *selector) {
    const Circuit *circuit = translator->subject.circuit;
    const Span span = circuit->expressions.items[expression];
    const Walk walk = {translator, circuit->nodes.items + span.first,
                       calloc(span.count, sizeof(Image)), selector ? *selector : (Cell){0}};
    Step *path = calloc(span.count, sizeof *path);
    uint32_t written = 0;
    if (translator_got(translator, walk.images && path)) {
        path[0] = (Step){span.count - 1, selector ? SELECTED : PLAIN};
        for (uint32_t depth = 1; depth && translator_ok(translator);) {
            const Step step = first_missing(&walk, path[depth - 1]);
            if (step.at != path[depth - 1].at) {
                path[depth++] = step;
                continue;
            }
            written = write_node(&walk, &walk.nodes[step.at], step.form);
            walk.images[step.at].node[step.form] = written;
            walk.images[step.at].is_written[step.form] = true;
            depth--;
        }
    }
    free(walk.images);
    free(path);
    return written;
}
