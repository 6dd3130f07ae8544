// Makes the nodes of halo2's expressions, and measures them.
#include "halo2/translator.h"

// Each is far beyond any gate of ours. They keep a hostile file from taking all memory or stack.
enum { MOST_DEGREE = 1025, MOST_DEPTH = 1 << 12, MOST_NODES = 1 << 22 };

static void limit(const Translator *translator, uint64_t found, unsigned most, const char *what) {
    if (found > most) {
        diag_report(translator->subject.diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                    "the circuit's constraints are too large for halo2: %s exceeds %u", what, most);
    }
}

static uint32_t larger(uint32_t first, uint32_t second) {
    return first > second ? first : second;
}

static Measure measure(const Translator *translator, BridgeNode node) {
    if (node.kind <= BRIDGE_SCALAR) {
        return (Measure){.degree = node.kind != BRIDGE_SCALAR, .depth = 1, .size = 1};
    }
    const bool is_binary = node.kind == BRIDGE_SUM || node.kind == BRIDGE_PRODUCT;
    const Measure left = translator->measures.items[node.left];
    const Measure right = is_binary ? translator->measures.items[node.right] : (Measure){0};
    return (Measure){.degree = node.kind == BRIDGE_PRODUCT ? left.degree + right.degree
                                                           : larger(left.degree, right.degree),
                     .depth = larger(left.depth, right.depth) + 1,
                     .size = left.size + right.size + 1};
}

static uint32_t add_node(Translator *translator, BridgeNode node) {
    if (!translator_ok(translator)) {
        return 0;
    }
    const Measure size = measure(translator, node);
    limit(translator, size.degree, MOST_DEGREE, "the degree of one");
    limit(translator, size.depth, MOST_DEPTH, "the depth of one");
    limit(translator, size.size, MOST_NODES, "the number of their operations");
    const bool added =
        VEC_PUSH(&translator->measures, size) && VEC_PUSH(&translator->result->nodes, node);
    return translator_got(translator, added) ? (uint32_t)translator->measures.count - 1 : 0;
}

static uint32_t add_scalar(Translator *translator, Scalar scalar) {
    translator_got(translator, VEC_PUSH(&translator->result->scalars, scalar));
    return (uint32_t)translator->result->scalars.count - 1;
}

static uint32_t operation(Translator *translator, BridgeKind kind, uint32_t left, uint32_t right) {
    return add_node(translator, (BridgeNode){.kind = kind, .left = left, .right = right});
}

uint32_t node_column(Translator *translator, BridgeKind kind, uint32_t column, int32_t rotation) {
    return add_node(translator, (BridgeNode){.kind = kind, .left = column, .rotation = rotation});
}

uint32_t node_scalar(Translator *translator, Scalar scalar) {
    return operation(translator, BRIDGE_SCALAR, add_scalar(translator, scalar), 0);
}

uint32_t node_scaled(Translator *translator, uint32_t node, Scalar scalar) {
    return scalar_is(scalar, 1)
               ? node
               : operation(translator, BRIDGE_SCALED, node, add_scalar(translator, scalar));
}

static uint32_t size_of(const Translator *translator, uint32_t node) {
    return translator->measures.items[node].size;
}

// halo2 takes time for a node in proportion to its depth. So a long sum is regrouped as it grows:
// parts of one size join, as the digits of a counter carry.
uint32_t node_sum(Translator *translator, uint32_t left, uint32_t right) {
    enum { SHALLOW = 64 };
    const Measure *measures = translator->measures.items;
    if (!translator_ok(translator) ||
        larger(measures[left].depth, measures[right].depth) <= SHALLOW) {
        return operation(translator, BRIDGE_SUM, left, right);
    }
    if (size_of(translator, left) < size_of(translator, right)) {
        return node_sum(translator, right, left);
    }
    while (translator_ok(translator)) {
        const BridgeNode sum = translator->result->nodes.items[left];
        if (sum.kind != BRIDGE_SUM || size_of(translator, sum.right) > size_of(translator, right)) {
            break;
        }
        right = operation(translator, BRIDGE_SUM, sum.right, right);
        left = sum.left;
    }
    return operation(translator, BRIDGE_SUM, left, right);
}

uint32_t node_difference(Translator *translator, uint32_t left, uint32_t right) {
    return node_sum(translator, left, operation(translator, BRIDGE_NEGATED, right, 0));
}

// halo2 would spread a scalar factor over a whole column first.
uint32_t node_product(Translator *translator, uint32_t left, uint32_t right) {
    if (!translator_ok(translator)) {
        return 0;
    }
    const BridgeNode *nodes = translator->result->nodes.items;
    if (nodes[right].kind == BRIDGE_SCALAR) {
        return operation(translator, BRIDGE_SCALED, left, nodes[right].left);
    }
    return nodes[left].kind == BRIDGE_SCALAR
               ? operation(translator, BRIDGE_SCALED, right, nodes[left].left)
               : operation(translator, BRIDGE_PRODUCT, left, right);
}

void node_use(Translator *translator, uint32_t node, uint32_t extra_degree) {
    if (translator_ok(translator)) {
        Translation *result = translator->result;
        const Measure size = translator->measures.items[node];
        result->circuit.degree = larger(result->circuit.degree, size.degree + extra_degree);
        result->circuit.depth = larger(result->circuit.depth, size.depth);
        result->expanded_nodes += size.size;
        limit(translator, result->expanded_nodes, MOST_NODES, "the number of their operations");
    }
}
