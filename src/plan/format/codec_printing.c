// The nodes that printed values are computed from.
#include "plan/format/description.h"

// A plan holds an operation's place in this list: only append. Each operand has a letter: 't' any
// term, 'n' a count, 'p' a positive constant, 'a' advice, 'c' a call.
static const struct {
    Op op;
    char operands[4];
} STORED[] = {
    {OP_INPUT, "ntt"},    {OP_ADD, "ttt"},       {OP_SUB, "ttt"},           {OP_MUL, "ttt"},
    {OP_QUOTIENT, "ttt"}, {OP_REMAINDER, "ttt"}, {OP_BITS, "tnn"},          {OP_AND, "ttt"},
    {OP_OR, "ttt"},       {OP_XOR, "ttt"},       {OP_NOT, "ttt"},           {OP_IS_ZERO, "ttt"},
    {OP_SELECT, "ttt"},   {OP_FIELD_ADD, "ttt"}, {OP_FIELD_SUB, "ttt"},     {OP_FIELD_MUL, "ttt"},
    {OP_MOD, "ttt"},      {OP_RATIO, "ttp"},     {OP_FIELD_INVERSE, "ttt"}, {OP_BOUNDED, "ttt"},
    {OP_ARRAY, "ttt"},    {OP_STORE, "ttt"},     {OP_LOAD, "ttt"},          {OP_LIST, "ttt"},
    {OP_ADVICE, "ntn"},   {OP_PICK, "anp"},      {OP_CALL, "ntt"},          {OP_RESULT, "cnt"}};

// How far back the node is, or 0 and then a constant.
static void codec_term(Codec *codec, Term *term, size_t nodes) {
    uint64_t distance =
        codec_number(codec, term_is_node(*term) ? nodes - term_index(*term) : 0, nodes);
    if (!distance) {
        codec_num(codec, term);
    } else if (codec_reads(codec)) {
        *term = term_at(nodes - distance);
    }
}

static bool suits(char letter, Term term, const Node *nodes) {
    enum { LARGEST_COUNT = 1 << 25 };
    switch (letter) {
    case 'n':
        return num_is_small(term) && (uint64_t)num_small_value(term) <= LARGEST_COUNT;
    case 'p':
        return term_is_constant(term) && num_sign(term) > 0;
    case 'a':
        return term_is_node(term) && nodes[term_index(term)].op == OP_ADVICE;
    case 'c':
        return term_is_node(term) && nodes[term_index(term)].op == OP_CALL;
    default:
        return true;
    }
}

static void codec_node(Codec *codec, Node *nodes, size_t index) {
    Node *node = &nodes[index];
    uint64_t stored = 0;
    while (stored < COUNT_OF(STORED) && STORED[stored].op != node->op) {
        stored++;
    }
    stored = codec_number(codec, stored, COUNT_OF(STORED) - 1);
    node->op = (uint8_t)STORED[stored].op;
    Term *operands[] = {&node->a, &node->b, &node->c};
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        codec_term(codec, operands[i], index);
        codec_require(codec, suits(STORED[stored].operands[i], *operands[i], nodes));
    }
}

// Of each unit that may be called: its nodes, ports and outputs, and those of all that it calls.
// Calls nest, so without a limit a small file could keep a run busy for ever.
typedef VEC(uint64_t) WorkList;

static uint64_t codec_trace(Codec *codec, KeptTrace *kept, size_t input_count,
                            const WorkList *callable) {
    const uint64_t most_work = (uint64_t)1 << 34;
    Node *nodes = CODEC_VEC(codec, kept->nodes);
    uint64_t work = kept->nodes.count + kept->port_count;
    for (size_t i = 0; i < kept->nodes.count && !codec->has_failed; i++) {
        codec_node(codec, nodes, i);
        uint32_t number = term_count(nodes[i].a);
        codec_require(codec, nodes[i].op != OP_INPUT || number < input_count);
        if (nodes[i].op == OP_CALL && codec_require(codec, number < callable->count)) {
            work += callable->items[number];
            codec_require(codec, work <= most_work);
        }
    }
    Term *terms = CODEC_VEC(codec, kept->terms);
    for (size_t i = 0; i < kept->terms.count && !codec->has_failed; i++) {
        codec_term(codec, &terms[i], kept->nodes.count);
    }
    return work + kept->terms.count;
}

void codec_printing(Codec *codec, Printing *printing, size_t input_count) {
    KeptTrace *units = CODEC_VEC(codec, printing->units);
    WorkList callable = {0};
    for (size_t i = 0; i < printing->units.count && !codec->has_failed; i++) {
        CODEC_U32(codec, units[i].port_count);
        uint64_t work = codec_trace(codec, &units[i], units[i].port_count, &callable);
        codec_require(codec, units[i].port_count <= units[i].nodes.count);
        codec_require(codec, VEC_PUSH(&callable, work) || diag_out_of_memory(codec->diag));
    }
    codec_trace(codec, &printing->top, input_count, &callable);
    VEC_FREE(&callable);
}
