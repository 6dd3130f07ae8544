// A node is one number: its operation, and above it the codes of its three operands. A constant
// that does not fit its code comes as a number of its own, just after.
#include "trace/scout_program.h"

#include "trace/float.h"
#include "trace/operations.h"

enum { OP_WIDTH = 8, CODE_WIDTH = 48, TAG_WIDTH = 2, WIDEST_SLICE = 1 << 25 };
enum { TAG_NODE, TAG_SMALL, TAG_FOLLOWS, TAG_NEGATED };

void scout_segment_free(ScoutSegment *segment) {
    VEC_FREE(&segment->actions);
    VEC_FREE(&segment->outputs);
    VEC_FREE(&segment->checks);
}

typedef struct {
    NumPool *numbers;
    TermList *arguments;
    uint32_t *places; // by node, plus one; 0 for one that the scout does not need
    bool has_failed;
} Writer;

static void put(Writer *writer, Num number) {
    writer->has_failed |= !VEC_PUSH(writer->arguments, number);
}

static void put_count(Writer *writer, size_t count) {
    put(writer, num_small((int64_t)count));
}

static Num code_of(const Writer *writer, Term term) {
    if (term_is_node(term)) {
        return num_small((int64_t)(writer->places[term_index(term)] - 1) << TAG_WIDTH | TAG_NODE);
    }
    if (num_sign(term) < 0) {
        return num_small(TAG_NEGATED);
    }
    return num_small(num_width(term) <= CODE_WIDTH - TAG_WIDTH
                         ? num_small_value(term) << TAG_WIDTH | TAG_SMALL
                         : TAG_FOLLOWS);
}

static void put_node(Writer *writer, Op op, const Term operands[3]) {
    NumPool *numbers = writer->numbers;
    Num packed = num_small(op);
    for (uint32_t i = 0; i < 3; i++) {
        Num code = code_of(writer, operands[i]);
        packed = num_add(numbers, packed, num_shift_left(numbers, code, OP_WIDTH + i * CODE_WIDTH));
    }
    put(writer, packed);
    for (uint32_t i = 0; i < 3; i++) {
        Num code = code_of(writer, operands[i]);
        if (num_is(code, TAG_FOLLOWS) || num_is(code, TAG_NEGATED)) {
            put(writer, num_is(code, TAG_FOLLOWS) ? operands[i] : num_negate(numbers, operands[i]));
        }
    }
}

static uint32_t number_needed_nodes(const ScoutSegment *segment, uint32_t *places) {
    const Trace *trace = segment->trace;
    for (size_t i = 0; i < segment->actions.count; i++) {
        term_add_use(places, segment->actions.items[i]);
    }
    for (size_t i = 0; i < segment->outputs.count; i++) {
        term_add_use(places, segment->outputs.items[i]);
    }
    for (size_t i = 0; i < segment->checks.count; i++) {
        term_add_use(places, segment->checks.items[i].term);
    }
    trace_spread_uses(trace, places, NULL);
    uint32_t count = 0;
    for (size_t i = 0; i < trace->nodes.count; i++) {
        places[i] = places[i] ? ++count : 0;
    }
    return count;
}

static void put_segment(Writer *writer, const ScoutSegment *segment) {
    const Trace *trace = segment->trace;
    put_count(writer, segment->instances);
    put_count(writer, segment->exhausted_flag);
    put_count(writer, number_needed_nodes(segment, writer->places));
    for (size_t i = 0; i < trace->nodes.count; i++) {
        const Node *node = &trace->nodes.items[i];
        if (writer->places[i]) {
            put_node(writer, node->op, (Term[]){node->a, node->b, node->c});
        }
    }
    put_count(writer, segment->outputs.count);
    for (size_t i = 0; i < segment->outputs.count; i++) {
        put_node(writer, OP_LIST, (Term[3]){segment->outputs.items[i]});
    }
    put_count(writer, segment->checks.count);
    for (size_t i = 0; i < segment->checks.count; i++) {
        ScoutCheck check = segment->checks.items[i];
        put_node(writer, OP_LIST, (Term[3]){check.term, num_small(check.flag)});
    }
}

bool scout_write(TermList *arguments, ScoutHeading heading, const ScoutSegment *segments,
                 NumPool *numbers) {
    Writer writer = {.numbers = numbers, .arguments = arguments};
    const uint32_t counts[] = {heading.is_fitting,   heading.first_inner, heading.blank_cells,
                               heading.flag_count,   heading.blank_flag,  heading.result_count,
                               heading.segment_count};
    put(&writer, num_sub(numbers, heading.modulus, NUM_ONE));
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        put_count(&writer, counts[i]);
    }
    for (uint32_t i = 0; i < heading.segment_count && !writer.has_failed; i++) {
        writer.places = calloc(segments[i].trace->nodes.count + 1, sizeof *writer.places);
        writer.has_failed = !writer.places;
        if (writer.places) {
            put_segment(&writer, &segments[i]);
        }
        free(writer.places);
    }
    return !writer.has_failed || diag_out_of_memory(numbers->diag);
}

Num scout_read_number(ArgumentReader *reader) {
    reader->is_damaged |= reader->next >= reader->arguments->count;
    return reader->is_damaged ? NUM_ZERO : reader->arguments->items[reader->next++];
}

uint32_t scout_read_count(ArgumentReader *reader, uint64_t most) {
    Num count = scout_read_number(reader);
    reader->is_damaged |= num_sign(count) < 0 || num_width(count) > 32 || num_low_u64(count) > most;
    return reader->is_damaged ? 0 : term_count(count);
}

static uint32_t read_length(ArgumentReader *reader) {
    return scout_read_count(reader, reader->arguments->count - reader->next);
}

static Term read_operand(ArgumentReader *reader, const Trace *trace, Num packed, uint32_t index) {
    NumPool *numbers = trace->numbers;
    uint64_t code =
        num_low_u64(num_bits(numbers, packed, OP_WIDTH + index * CODE_WIDTH, CODE_WIDTH));
    uint64_t rest = code >> TAG_WIDTH;
    switch (code % (1 << TAG_WIDTH)) {
    case TAG_NODE:
        reader->is_damaged |= rest >= trace->nodes.count;
        return reader->is_damaged ? NUM_ZERO : term_at(rest);
    case TAG_SMALL:
        return num_small((int64_t)rest);
    case TAG_FOLLOWS:
        return scout_read_number(reader);
    default:
        return num_negate(numbers, scout_read_number(reader));
    }
}

static Node read_node(ArgumentReader *reader, const Trace *trace) {
    Num packed = scout_read_number(reader);
    Node node = {.op = (uint8_t)num_low_u64(packed)};
    node.a = read_operand(reader, trace, packed, 0);
    node.b = read_operand(reader, trace, packed, 1);
    node.c = read_operand(reader, trace, packed, 2);
    return node;
}

static bool is_count(Term term, uint64_t most) {
    return term_is_constant(term) && num_is_small(term) && (uint64_t)num_small_value(term) <= most;
}

// A plan from a file may hold anything.
static bool can_evaluate(const Trace *trace, Node node) {
    switch (node.op) {
    case OP_BITS:
        return is_count(node.b, WIDEST_SLICE) && is_count(node.c, WIDEST_SLICE);
    case OP_PICK:
        return trace_is(trace, node.a, OP_ADVICE) && is_count(node.b, UINT32_MAX) &&
               is_count(node.c, WIDEST_SLICE);
    case OP_ADVICE:
        return is_count(node.a, UINT32_MAX) && is_count(node.c, UINT32_MAX);
    case OP_FLOAT:
        return float_is_code(node.c);
    case OP_NOT:
    case OP_IS_ZERO:
    case OP_SELECT:
    case OP_FIELD_INVERSE:
    case OP_RATIO:
    case OP_BOUNDED:
    case OP_LIST:
        return true;
    default:
        return node.op < OP_COUNT && OPERATIONS[node.op].compute;
    }
}

static bool read_segment(ArgumentReader *reader, ScoutSegment *segment, uint32_t last_flag) {
    Trace *trace = segment->trace;
    bool done = true;
    segment->instances = scout_read_count(reader, MOST_INSTANCES);
    segment->exhausted_flag = scout_read_count(reader, last_flag);
    for (uint32_t left = read_length(reader); done && left && !reader->is_damaged; left--) {
        Node node = read_node(reader, trace);
        reader->is_damaged |= !can_evaluate(trace, node);
        done = VEC_PUSH(&trace->nodes, node);
    }
    for (uint32_t left = read_length(reader); done && left; left--) {
        done = VEC_PUSH(&segment->outputs, read_node(reader, trace).a);
    }
    for (uint32_t left = read_length(reader); done && left; left--) {
        Node check = read_node(reader, trace);
        reader->is_damaged |= !is_count(check.b, last_flag);
        done = VEC_PUSH(&segment->checks, (ScoutCheck){check.a, term_count(check.b)});
    }
    return done;
}

bool scout_program_read(ScoutProgram *program, ArgumentReader *reader, NumPool *numbers) {
    enum { MOST_FLAGS = 1 << 24 };
    *program = (ScoutProgram){0};
    ScoutHeading heading = {.modulus = num_add(numbers, scout_read_number(reader), NUM_ONE)};
    heading.is_fitting = scout_read_count(reader, 1);
    heading.first_inner = scout_read_count(reader, UINT32_MAX);
    heading.blank_cells = scout_read_count(reader, MOST_INSTANCES);
    heading.flag_count = scout_read_count(reader, MOST_FLAGS);
    reader->is_damaged |= !heading.flag_count;
    heading.blank_flag = scout_read_count(reader, heading.flag_count - 1);
    heading.result_count = scout_read_count(reader, MOST_FLAGS);
    heading.segment_count = read_length(reader);
    program->segments = calloc(heading.segment_count + (size_t)1, sizeof *program->segments);
    program->traces = calloc(heading.segment_count + (size_t)1, sizeof *program->traces);
    bool done = program->segments && program->traces;
    program->heading = done ? heading : program->heading;
    for (uint32_t i = 0; done && i < heading.segment_count && !reader->is_damaged; i++) {
        trace_init(&program->traces[i], numbers, heading.modulus);
        program->segments[i].trace = &program->traces[i];
        done = read_segment(reader, &program->segments[i], heading.flag_count - 1);
    }
    return done || diag_out_of_memory(numbers->diag);
}

void scout_program_free(ScoutProgram *program) {
    for (uint32_t i = 0; i < program->heading.segment_count; i++) {
        trace_free(&program->traces[i]);
        scout_segment_free(&program->segments[i]);
    }
    free(program->segments);
    free(program->traces);
}
