// A condition that depends on one small term is evaluated for all values of that term.
#include "interp/control/knowledge.h"

#include <string.h>

enum {
    DEEPEST_TERM = 16,
    MOST_NODES = 256, // that one assumption looks at
    DEEPEST_LOGIC = 6,
    WIDEST_VALUE = 61,
    STEPS_PER_TABLE = 32
};

// A term's value for each value of `subject`, which is zero if they are all the same.
typedef struct {
    Term subject;
    uint64_t values[SUBJECT_VALUES]; // in two's complement; any, past the subject's range
} Table;

typedef struct {
    Guards *guards;
    Guard guard;
    int nodes_left;
} Query;

// 0 if it has too many to be a subject.
static uint32_t count_values(const Trace *trace, Term term) {
    Range range = trace_range(trace, term);
    if (trace_width(trace, term) > WIDEST_VALUE) {
        return 0;
    }
    int64_t span = num_small_value(range.high) - num_small_value(range.low);
    return span < SUBJECT_VALUES ? (uint32_t)span + 1 : 0;
}

static void tabulate_itself(const Trace *trace, Term term, Table *table) {
    uint64_t low = (uint64_t)num_small_value(trace_range(trace, term).low);
    uint64_t step = term_is_node(term);
    table->subject = step ? term : NUM_ZERO;
    for (uint64_t i = 0; i < SUBJECT_VALUES; i++) {
        table->values[i] = low + i * step;
    }
}

// How many operands are values, or 0 if the operation is not evaluated.
static size_t count_operands(Op op) {
    switch (op) {
    case OP_NOT:
    case OP_IS_ZERO:
    case OP_BITS:
        return 1;
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return 2;
    case OP_SELECT:
        return 3;
    default:
        return 0;
    }
}

#define FILL(expression)                                                                           \
    for (size_t i = 0; i < SUBJECT_VALUES; i++) {                                                  \
        result[i] = (expression);                                                                  \
    }

static void apply(const Node *node, const Table *operands, uint64_t *restrict result) {
    const uint64_t *a = operands[0].values;
    const uint64_t *b = operands[1].values;
    if (node->op == OP_ADD) {
        FILL(a[i] + b[i])
    } else if (node->op == OP_SUB) {
        FILL(a[i] - b[i])
    } else if (node->op == OP_MUL) {
        FILL(a[i] * b[i])
    } else if (node->op == OP_AND) {
        FILL(a[i] & b[i])
    } else if (node->op == OP_OR) {
        FILL(a[i] | b[i])
    } else if (node->op == OP_XOR) {
        FILL(a[i] ^ b[i])
    } else if (node->op == OP_SELECT) {
        FILL(a[i] ? b[i] : operands[2].values[i])
    } else if (node->op == OP_BITS) {
        uint32_t offset = term_count(node->b) < 63 ? term_count(node->b) : 63;
        uint32_t count = term_count(node->c) < 63 ? term_count(node->c) : 63;
        FILL((uint64_t)((int64_t)a[i] >> offset) & (((uint64_t)1 << count) - 1))
    } else {
        FILL(a[i] == 0)
    }
}

static bool tabulate(Query *query, Term term, int depth, Table *table);

static bool tabulate_operation(Query *query, Node node, int depth, Table *table) {
    Term terms[] = {node.a, node.b, node.c};
    Table operands[COUNT_OF(terms)];
    size_t count = count_operands(node.op);
    if (!count || depth == DEEPEST_TERM || query->nodes_left-- <= 0) {
        return false;
    }
    table->subject = NUM_ZERO;
    for (size_t i = 0; i < count; i++) {
        if (!tabulate(query, terms[i], depth + 1, &operands[i])) {
            return false;
        }
        Term subject = operands[i].subject;
        if (term_is_node(subject) && term_is_node(table->subject) &&
            !num_equal(subject, table->subject)) {
            return false;
        }
        table->subject = term_is_node(subject) ? subject : table->subject;
    }
    query->guards->steps += STEPS_PER_TABLE;
    apply(&node, operands, table->values);
    return true;
}

// The subject is the deepest small term that all of this one is computed from. A bit is none: its
// parts may say more.
static bool tabulate(Query *query, Term term, int depth, Table *table) {
    const Trace *trace = query->guards->trace;
    term = guard_resolve(query->guards, query->guard, term);
    if (trace_width(trace, term) > WIDEST_VALUE) {
        return false;
    }
    if (term_is_node(term) && tabulate_operation(query, trace_node(trace, term), depth, table)) {
        return true;
    }
    if (term_is_node(term) && (trace_is_bit(trace, term) || !count_values(trace, term))) {
        return false;
    }
    tabulate_itself(trace, term, table);
    return true;
}

static size_t find(const Knowledge *knowledge, Term term) {
    size_t i = 0;
    while (i < knowledge->count && !num_equal(knowledge->subjects[i].term, term)) {
        i++;
    }
    return i;
}

static bool keep_only(Knowledge *knowledge, Subject allowed) {
    Subject *subjects = knowledge->subjects;
    size_t at = find(knowledge, allowed.term);
    uint64_t left = 0;
    for (size_t i = 0; i < COUNT_OF(allowed.values); i++) {
        allowed.values[i] &= at < knowledge->count ? subjects[at].values[i] : UINT64_MAX;
        left |= allowed.values[i];
    }
    at = at == MOST_SUBJECTS ? 0 : at;
    if (at < knowledge->count) {
        memmove(subjects + at, subjects + at + 1, (--knowledge->count - at) * sizeof *subjects);
    }
    subjects[knowledge->count++] = allowed;
    return left != 0;
}

static bool assume_table(Knowledge *knowledge, const Trace *trace, const Table *table, bool value) {
    if (term_is_constant(table->subject)) {
        return table->values[0] == value;
    }
    Subject allowed = {.term = table->subject};
    for (uint32_t i = count_values(trace, table->subject); i-- > 0;) {
        allowed.values[i / 64] |= (uint64_t)(table->values[i] == value) << i % 64;
    }
    return keep_only(knowledge, allowed);
}

// Of two cases, each of which may have turned out impossible.
static bool assume_either(Knowledge *knowledge, bool is_possible, const Knowledge *other,
                          bool is_other_possible) {
    if (!is_possible) {
        *knowledge = *other;
    } else if (is_other_possible) {
        knowledge_unite(knowledge, other);
    }
    return is_possible || is_other_possible;
}

static bool assume(Knowledge *knowledge, Query *query, Term bit, bool value, int depth);

static bool assume_parts(Knowledge *knowledge, Query *query, Node node, bool value, int depth) {
    if (node.op == (value ? OP_AND : OP_OR)) {
        return assume(knowledge, query, node.a, value, depth) &&
               assume(knowledge, query, node.b, value, depth);
    }
    Knowledge other = *knowledge;
    bool selects = node.op == OP_SELECT;
    bool first = assume(knowledge, query, node.a, selects || value, depth) &&
                 (!selects || assume(knowledge, query, node.b, value, depth));
    bool second = assume(&other, query, node.a, !selects && !value, depth) &&
                  assume(&other, query, selects ? node.c : node.b, value, depth);
    return assume_either(knowledge, first, &other, second);
}

static bool assume(Knowledge *knowledge, Query *query, Term bit, bool value, int depth) {
    const Trace *trace = query->guards->trace;
    Table table;
    bit = guard_resolve(query->guards, query->guard, bit);
    if (tabulate(query, bit, 0, &table)) {
        return assume_table(knowledge, trace, &table, value);
    }
    Node node = trace_node(trace, bit);
    if (node.op == OP_NOT) {
        return assume(knowledge, query, node.a, !value, depth);
    }
    bool is_logic = node.op == OP_SELECT || node.op == OP_AND || node.op == OP_OR;
    if (is_logic && depth < DEEPEST_LOGIC && query->nodes_left > 0 && trace_is_bit(trace, node.a) &&
        trace_is_bit(trace, node.b) && !assume_parts(knowledge, query, node, value, depth + 1)) {
        return false;
    }
    // The parts of a guard would only crowd out the rest.
    if (depth && is_logic) {
        return true;
    }
    tabulate_itself(trace, bit, &table);
    return assume_table(knowledge, trace, &table, value);
}

bool knowledge_assume(Knowledge *knowledge, Guards *guards, Guard guard, Term bit, bool value) {
    Query query = {guards, guard, MOST_NODES};
    return assume(knowledge, &query, bit, value, 0);
}

void knowledge_unite(Knowledge *knowledge, const Knowledge *other) {
    size_t kept = 0;
    for (size_t i = 0; i < knowledge->count; i++) {
        Subject subject = knowledge->subjects[i];
        size_t at = find(other, subject.term);
        if (at < other->count) {
            for (size_t k = 0; k < COUNT_OF(subject.values); k++) {
                subject.values[k] |= other->subjects[at].values[k];
            }
            knowledge->subjects[kept++] = subject;
        }
    }
    knowledge->count = kept;
}
