// A plan of version 1 holds the nodes that printed values are computed from.
#include "plan/format/version1.h"
#include "trace/evaluate.h"

typedef struct {
    VEC(Node) nodes;
    TermList terms; // of each call that prints
} StoredTrace;

// A plan holds an operation's place in this list. Each operand has a letter: 't' any
// term, 'n' a count, 'p' a positive constant, 'a' advice.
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
    {OP_ADVICE, "ntn"},   {OP_PICK, "anp"}};

// How far back the node is, or 0 and then a constant.
static Term read_term(Codec *codec, size_t nodes) {
    uint64_t distance = codec_number(codec, 0, nodes);
    Term term = distance ? term_at(nodes - distance) : NUM_ZERO;
    if (!distance) {
        codec_num(codec, &term);
    }
    return term;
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
    default:
        return true;
    }
}

static void read_node(Codec *codec, Node *nodes, size_t index) {
    Node *node = &nodes[index];
    uint64_t stored = codec_number(codec, 0, COUNT_OF(STORED) - 1);
    node->op = (uint8_t)STORED[stored].op;
    Term *operands[] = {&node->a, &node->b, &node->c};
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        *operands[i] = read_term(codec, index);
        codec_require(codec, suits(STORED[stored].operands[i], *operands[i], nodes));
    }
}

static size_t printed_term_count(const HostCall *call) {
    return call->print ? host_call_term_count(call) : 0;
}

// Each run reads it for itself, since its numbers have to be in the run's pool. What is read is
// safe to evaluate.
static bool read_trace(StoredTrace *trace, const Description *description, Arena *arena,
                       NumPool *numbers) {
    const HostCalls *host = &description->host;
    Codec codec = {.diag = numbers->diag,
                   .at = host->trace,
                   .end = host->trace + host->trace_size,
                   .arena = arena,
                   .numbers = numbers};
    Node *nodes = CODEC_VEC(&codec, trace->nodes);
    for (size_t i = 0; i < trace->nodes.count && !codec.has_failed; i++) {
        read_node(&codec, nodes, i);
        codec_require(&codec,
                      nodes[i].op != OP_INPUT || term_count(nodes[i].a) < description->parts.count);
    }
    Term *terms = CODEC_VEC(&codec, trace->terms);
    for (size_t i = 0; i < trace->terms.count && !codec.has_failed; i++) {
        terms[i] = read_term(&codec, trace->nodes.count);
    }
    size_t wanted = 0;
    for (size_t i = 0; i < host->calls.count; i++) {
        wanted += printed_term_count(&host->calls.items[i]);
    }
    return !codec.has_failed && trace->terms.count == wanted;
}

void version1_read_printing(Codec *codec, Description *description) {
    HostCalls *host = &description->host;
    if (!host->calls.count) {
        return;
    }
    CODEC_U64(codec, host->trace_size);
    codec_bytes(codec, &host->trace, host->trace_size);
    StoredTrace trace = {0};
    Arena scratch = {0};
    codec_require(codec,
                  !codec->has_failed && read_trace(&trace, description, &scratch, codec->numbers));
    host->trace_size = trace.terms.count ? host->trace_size : 0;
    arena_free(&scratch);
}

bool version1_run_printing(const Description *description, Hints *hints, const Num *inputs) {
    Execution *execution = hints->execution;
    Trace trace = execution->trace;
    StoredTrace stored = {0};
    Advisor advisor = hints_advisor(hints);
    NumList values = {0};
    NumList arguments = {0};
    bool done = read_trace(&stored, description, &execution->arena, trace.numbers);
    trace.nodes.items = stored.nodes.items;
    trace.nodes.count = stored.nodes.count;
    done = done && stored.terms.items && trace_evaluate(&trace, inputs, &advisor, &values);
    for (uint32_t i = 0, next = 0; done && i < description->host.calls.count; i++) {
        done = VEC_RESIZE(&arguments, printed_term_count(&description->host.calls.items[i]));
        for (size_t k = 0; done && k < arguments.count; k++) {
            arguments.items[k] = term_value(&values, stored.terms.items[next++]);
        }
        done = done && (!arguments.count || advisor.run_hint(hints, i, &arguments, NULL));
    }
    VEC_FREE(&arguments);
    VEC_FREE(&values);
    advisor_free(&advisor);
    return done || diag_out_of_memory(trace.diag);
}
