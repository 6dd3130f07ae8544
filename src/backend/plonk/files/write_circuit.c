#include "backend/plonk/files/files.h"
#include "backend/plonk/files/format.h"

enum { BUFFER_SIZE = 1 << 16 };

typedef struct {
    Output *output;
    const Circuit *circuit;
    uint32_t *indices; // of the current expression's nodes, each within its array
    size_t used;
    uint8_t buffer[BUFFER_SIZE];
} Writer;

static inline uint8_t *claim(Writer *writer, size_t size) {
    if (writer->used + size > BUFFER_SIZE) {
        output_write(writer->output, writer->buffer, writer->used);
        writer->used = 0;
    }
    writer->used += size;
    return writer->buffer + writer->used - size;
}

static inline void put(Writer *writer, uint64_t value, size_t size) {
    store_big_endian(claim(writer, size), value, size);
}

static void put_cell(Writer *writer, Cell cell, bool relative) {
    put(writer, cell.column, 8);
    put(writer, (uint32_t)cell.row, 4);
    put(writer, relative, 1);
    put(writer, cell.kind, 1);
}

static void put_cells(Writer *writer, Span cells, bool relative) {
    put(writer, cells.count, 8);
    for (uint32_t i = 0; i < cells.count; i++) {
        put_cell(writer, writer->circuit->cells.items[cells.first + i], relative);
    }
}

static NodeArray array_of(const ExprNode *node) {
    if (node->kind == EXPR_TERM) {
        return ARRAY_TERMS;
    }
    return node->kind == EXPR_POWER ? ARRAY_POWERS : ARRAY_BINARIES;
}

static void put_reference(Writer *writer, const ExprNode *nodes, uint32_t node) {
    put(writer, array_of(&nodes[node]), 1);
    put(writer, writer->indices[node], 4);
}

static void put_node(Writer *writer, const ExprNode *nodes, const ExprNode *node) {
    const Field *field = writer->circuit->field;
    if (node->kind == EXPR_TERM) {
        const Limb *coefficients = writer->circuit->coefficients.items;
        plonk_encode_elements(field, claim(writer, field->bytes),
                              coefficients + node->coefficient * field->limbs, 1);
        put_cells(writer, node->factors, true);
    } else if (node->kind == EXPR_POWER) {
        put(writer, node->right, 8);
        put_reference(writer, nodes, node->left);
    } else {
        put(writer, node->kind - EXPR_ADD, 1);
        put_reference(writer, nodes, node->left);
        put_reference(writer, nodes, node->right);
    }
}

static void put_expression(Writer *writer, Span expression) {
    const ExprNode *nodes = writer->circuit->nodes.items + expression.first;
    uint32_t counts[NODE_ARRAYS] = {0};
    for (uint32_t i = 0; i < expression.count; i++) {
        writer->indices[i] = counts[array_of(&nodes[i])]++;
    }
    for (NodeArray array = 0; array < NODE_ARRAYS; array++) {
        put(writer, counts[array], 8);
        for (uint32_t i = 0; i < expression.count; i++) {
            if (array_of(&nodes[i]) == array) {
                put_node(writer, nodes, &nodes[i]);
            }
        }
    }
    put_reference(writer, nodes, expression.count - 1);
}

static void put_expressions(Writer *writer, Span expressions) {
    put(writer, expressions.count, 8);
    for (uint32_t i = 0; i < expressions.count; i++) {
        put_expression(writer, writer->circuit->expressions.items[expressions.first + i]);
    }
}

static void put_lookup_gate(Writer *writer, LookupGate gate) {
    put(writer, gate.selector, 8);
    put(writer, gate.lookups.count, 8);
    for (uint32_t i = 0; i < gate.lookups.count; i++) {
        Lookup lookup = writer->circuit->lookups.items[gate.lookups.first + i];
        put(writer, (uint64_t)lookup.table + 1, 8);
        put_expressions(writer, lookup.inputs);
    }
}

static void put_circuit(Writer *writer, const Circuit *circuit) {
    put(writer, circuit->gates.count, 8);
    for (size_t i = 0; i < circuit->gates.count; i++) {
        put(writer, circuit->gates.items[i].selector, 8);
        put_expressions(writer, circuit->gates.items[i].constraints);
    }
    put(writer, circuit->copies.count, 8);
    for (size_t i = 0; i < circuit->copies.count; i++) {
        put_cell(writer, circuit->copies.items[i].first, false);
        put_cell(writer, circuit->copies.items[i].second, false);
    }
    put(writer, circuit->lookup_gates.count, 8);
    for (size_t i = 0; i < circuit->lookup_gates.count; i++) {
        put_lookup_gate(writer, circuit->lookup_gates.items[i]);
    }
    put(writer, circuit->tables.count, 8);
    for (size_t i = 0; i < circuit->tables.count; i++) {
        put(writer, circuit->tables.items[i].selector, 8);
        put(writer, circuit->tables.items[i].width, 8);
        put_cells(writer, circuit->tables.items[i].columns, false);
    }
    put(writer, circuit->public_sizes.count, 8);
    for (size_t i = 0; i < circuit->public_sizes.count; i++) {
        put(writer, circuit->public_sizes.items[i], 8);
    }
}

bool plonk_write_circuit(Output *output, const Circuit *circuit, Diag *diag) {
    Writer writer = {.output = output,
                     .circuit = circuit,
                     .indices = calloc(circuit->nodes.count + 1, sizeof(uint32_t))};
    if (!writer.indices) {
        return diag_out_of_memory(diag);
    }
    put_circuit(&writer, circuit);
    output_write(output, writer.buffer, writer.used);
    free(writer.indices);
    return true;
}
