// Reads an expression from a circuit file, where its nodes may come in any order.
#include "backend/plonk/files/reader.h"

enum { REFERENCE_SIZE = 5 };

typedef struct {
    uint32_t array;
    uint32_t index;
    size_t offset; // in the file
} Reference;

typedef enum { UNSEEN, ON_PATH, PLACED } Progress;

typedef struct StoredNode {
    ExprNode node;
    uint32_t operand_count;
    Reference operands[2];
    Progress progress;
    struct StoredNode *parent; // while on the path
    uint32_t position;         // in the expression, once placed
} StoredNode;

typedef struct {
    FileReader *reader;
    Circuit *circuit;
    VEC(StoredNode) arrays[NODE_ARRAYS];
    Span placed; // in the circuit's nodes
} StoredExpression;

static bool read_reference(FileReader *reader, Reference *reference) {
    reference->offset = reader->file.at;
    return reader_number(reader, &reference->array, 1, 0, NODE_ARRAYS - 1, "a node's array") &&
           reader_number(reader, &reference->index, 4, 0, UINT32_MAX, "a node's index");
}

static bool read_term(FileReader *reader, Circuit *circuit, ExprNode *term) {
    const size_t limbs = circuit->field->limbs;
    const size_t used = circuit->coefficients.count;
    const uint8_t *coefficient = reader_elements(reader, 1);
    if (!coefficient) {
        return false;
    }
    if (!VEC_RESIZE(&circuit->coefficients, used + limbs)) {
        return diag_out_of_memory(reader->file.diag);
    }
    plonk_decode_elements(circuit->field, circuit->coefficients.items + used, coefficient, 1);
    *term = (ExprNode){.kind = EXPR_TERM, .coefficient = (uint32_t)(used / limbs)};
    return reader_cells(reader, &term->factors, circuit, CELL_IN_GATE);
}

static bool read_node(FileReader *reader, Circuit *circuit, NodeArray array, StoredNode *stored) {
    if (array == ARRAY_TERMS) {
        return read_term(reader, circuit, &stored->node);
    }
    if (array == ARRAY_POWERS) {
        stored->node.kind = EXPR_POWER;
        stored->operand_count = 1;
        return reader_number(reader, &stored->node.right, 8, 1, INT32_MAX, "an exponent") &&
               read_reference(reader, &stored->operands[0]);
    }
    uint32_t operation = 0;
    if (!reader_number(reader, &operation, 1, 0, STORED_OPERATORS - 1, "an operator")) {
        return false;
    }
    stored->node.kind = (ExprKind)(EXPR_ADD + operation);
    stored->operand_count = 2;
    return read_reference(reader, &stored->operands[0]) &&
           read_reference(reader, &stored->operands[1]);
}

static bool read_array(StoredExpression *expression, NodeArray array) {
    uint32_t count = 0;
    if (!reader_count(expression->reader, &count, REFERENCE_SIZE)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        StoredNode stored = {0};
        if (!read_node(expression->reader, expression->circuit, array, &stored)) {
            return false;
        }
        if (!VEC_PUSH(&expression->arrays[array], stored)) {
            return diag_out_of_memory(expression->reader->file.diag);
        }
    }
    return true;
}

static StoredNode *resolve(StoredExpression *expression, Reference reference) {
    if (reference.index >= expression->arrays[reference.array].count) {
        file_view_report(&expression->reader->file, reference.offset,
                         "the expression has no such node");
        return NULL;
    }
    StoredNode *stored = &expression->arrays[reference.array].items[reference.index];
    if (stored->progress == ON_PATH) {
        file_view_report(&expression->reader->file, reference.offset,
                         "the expression contains a cycle");
        return NULL;
    }
    return stored;
}

static bool append(StoredExpression *expression, StoredNode *stored) {
    stored->progress = PLACED;
    stored->position = expression->placed.count++;
    return VEC_PUSH(&expression->circuit->nodes, stored->node) ||
           diag_out_of_memory(expression->reader->file.diag);
}

// Appends a node after its operands. It does not recurse, since a file chooses the depth.
static bool place(StoredExpression *expression, StoredNode *current) {
    while (current && current->progress != PLACED) {
        current->progress = ON_PATH;
        StoredNode *pending = NULL;
        for (uint32_t i = 0; i < current->operand_count && !pending; i++) {
            StoredNode *operand = resolve(expression, current->operands[i]);
            if (!operand) {
                return false;
            }
            *(i ? &current->node.right : &current->node.left) = operand->position;
            pending = operand->progress == UNSEEN ? operand : NULL;
        }
        if (pending) {
            pending->parent = current;
        } else if (!append(expression, current)) {
            return false;
        }
        current = pending ? pending : current->parent;
    }
    return true;
}

// Nodes that the root does not use are kept, so that their cells are validated too.
static bool place_all(StoredExpression *expression, Reference root_reference) {
    StoredNode *root = resolve(expression, root_reference);
    if (!root) {
        return false;
    }
    for (NodeArray array = 0; array < NODE_ARRAYS; array++) {
        for (size_t i = 0; i < expression->arrays[array].count; i++) {
            if (!place(expression, &expression->arrays[array].items[i])) {
                return false;
            }
        }
    }
    return root->position == expression->placed.count - 1 || append(expression, root);
}

bool reader_expression(FileReader *reader, Circuit *circuit) {
    StoredExpression expression = {
        .reader = reader, .circuit = circuit, .placed.first = (uint32_t)circuit->nodes.count};
    Reference root = {0};
    bool ok = read_array(&expression, ARRAY_TERMS) && read_array(&expression, ARRAY_POWERS) &&
              read_array(&expression, ARRAY_BINARIES) && read_reference(reader, &root) &&
              place_all(&expression, root) &&
              (VEC_PUSH(&circuit->expressions, expression.placed) ||
               diag_out_of_memory(reader->file.diag));
    for (NodeArray array = 0; array < NODE_ARRAYS; array++) {
        VEC_FREE(&expression.arrays[array]);
    }
    return ok;
}
