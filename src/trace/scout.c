// Whether a value is ever read shows only later, so the program runs twice.
#include "trace/evaluate.h"
#include "trace/scout_program.h"

enum { WIDEST_VALUE = 1 << 25, MOST_OUTPUTS = 1 << 26, MOST_TICKS = 1 << 27 };

#define MOST_WORK ((uint64_t)1 << 30)
#define NO_FLAG UINT32_MAX
#define NO_SEGMENT UINT32_MAX

typedef struct {
    Num space;
    Num origin;
    Num offset;
    Num value;
    uint32_t time;
    uint32_t first_reads; // of the value that it began with
    bool is_blank;        // it began so
} Cell;

typedef INTERNED(Cell) CellSet;

typedef struct {
    uint32_t segment;
    size_t first_value;
} Waiting;

typedef struct {
    uint32_t runs;
    size_t first_output;
} Pool;

typedef struct {
    NumPool *numbers;
    Advisor *advisor;
    ScoutProgram program;
    ArgumentReader reader;
    NumList *outputs;
    Pool *pools;
    VEC(bool) is_read;     // by time; it lasts from the first run to the second
    CellSet earlier_cells; // likewise
    uint64_t work;
    uint64_t earlier_limbs;
    // Of one run of the program.
    CellSet cells;
    uint32_t blank_count;
    VEC(Waiting) waiting;
    NumList waiting_values;
    ExitKind exit;
    uint32_t next; // or NO_SEGMENT, if there has been no exit
    NumList passed;
    uint32_t flag;
    // Of one run of a segment.
    NumList state;
    NumList returned;
    NumList values;
    NumList arguments;
    NumList answers; // for each piece of advice, their number and then the answers
} Scout;

static bool is_running(const Scout *scout) {
    return diag_ok(scout->numbers->diag) && !scout->reader.is_damaged;
}

static void got_memory(const Scout *scout, bool succeeded) {
    if (!succeeded) {
        diag_out_of_memory(scout->numbers->diag);
    }
}

static void append(const Scout *scout, NumList *list, const Num *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        got_memory(scout, VEC_PUSH(list, items[i]));
    }
}

static void take_exit(Scout *scout, const Num *items, size_t count) {
    enum { IS_TAKEN, KIND, SEGMENT, VALUES };
    if (count < VALUES || num_is(items[IS_TAKEN], 0)) {
        return;
    }
    uint64_t segment = num_low_u64(items[SEGMENT]);
    if (segment >= scout->program.heading.segment_count || num_low_u64(items[KIND]) > EXIT_FINISH) {
        scout->reader.is_damaged = true;
    } else if (num_is(items[KIND], EXIT_FRAME)) {
        Waiting frame = {(uint32_t)segment, scout->waiting_values.count};
        got_memory(scout, VEC_PUSH(&scout->waiting, frame));
        append(scout, &scout->waiting_values, items + VALUES, count - VALUES);
    } else {
        scout->exit = (ExitKind)num_low_u64(items[KIND]);
        scout->next = (uint32_t)segment;
        scout->passed.count = 0;
        append(scout, &scout->passed, items + VALUES, count - VALUES);
    }
}

static bool may_be_blank(const Scout *scout, const Cell *key) {
    uint64_t origin = num_low_u64(key->origin);
    return num_is(key->space, SPACE_CELLS) && origin >= scout->program.heading.first_inner &&
           origin % 2 && num_width(key->origin) <= 32 && num_sign(key->offset) >= 0 &&
           num_width(key->offset) <= 32 && num_low_u64(key->offset) % CELL_BYTES == 0;
}

static void answer(Scout *scout, Num first, bool second) {
    append(scout, &scout->answers, (Num[]){first, num_small(second)}, 2);
}

static void peek(Scout *scout, const Num *items) {
    Cell key = {items[0], items[1], items[2], NUM_ZERO, 0, 0, false};
    const Cell *cell = INTERN_FIND(&scout->cells, &key, space, offset);
    answer(scout, cell ? cell->value : NUM_ZERO, cell || may_be_blank(scout, &key));
}

static void close_cell(Scout *scout, const Num *items) {
    enum { IS_USED, SPACE, ORIGIN, OFFSET, VALUE, TIME, IS_NEW };
    if (num_is(items[IS_USED], 0)) {
        return;
    }
    Cell key = {items[SPACE], items[ORIGIN], items[OFFSET], NUM_ZERO, 0, 0, false};
    bool is_new = !num_is(items[IS_NEW], 0);
    uint64_t time = num_low_u64(items[TIME]);
    size_t known = scout->cells.count;
    key.is_blank = !is_new && may_be_blank(scout, &key);
    Cell *cell = time < MOST_TICKS ? INTERN(&scout->cells, &key, space, offset) : NULL;
    scout->reader.is_damaged |= time >= MOST_TICKS;
    if (!cell || (time >= scout->is_read.count && !VEC_RESIZE(&scout->is_read, time + 1))) {
        got_memory(scout, time >= MOST_TICKS);
        return;
    }
    scout->blank_count += key.is_blank && scout->cells.count > known;
    cell->first_reads += !cell->time && !is_new;
    if (num_is(key.space, SPACE_FRAMES) && is_new) {
        const Cell *earlier = INTERN_FIND(&scout->earlier_cells, &key, space, offset);
        answer(scout, num_small(earlier ? earlier->first_reads : 0), false);
        cell->value = items[VALUE];
    } else if (num_is(key.space, SPACE_CELLS) || num_is(key.space, SPACE_HEADERS)) {
        scout->is_read.items[cell->time] = true;
        answer(scout, num_small(cell->time), scout->is_read.items[time]);
        cell->value = items[VALUE];
        cell->time = (uint32_t)time;
    }
}

static Num act(Scout *scout, const Trace *trace, Node node) {
    enum { PEEK_ARGUMENTS = 3, CLOSE_ARGUMENTS = 7 };
    NumList *arguments = &scout->arguments;
    size_t start = scout->answers.count;
    if (!trace_list_items(trace, node.b, arguments) || !VEC_PUSH(&scout->answers, NUM_ZERO)) {
        got_memory(scout, false);
        return NUM_ZERO;
    }
    for (size_t i = 0; i < arguments->count; i++) {
        arguments->items[i] = term_value(&scout->values, arguments->items[i]);
    }
    uint32_t kind = term_count(node.a);
    if (kind == SCOUT_EXIT) {
        take_exit(scout, arguments->items, arguments->count);
    } else if (kind == SCOUT_PEEK && arguments->count == PEEK_ARGUMENTS) {
        peek(scout, arguments->items);
    } else if (kind == SCOUT_CLOSE && arguments->count == CLOSE_ARGUMENTS) {
        close_cell(scout, arguments->items);
    } else if (kind == ADVICE_HINT) {
        got_memory(scout, scout->advisor->run_hint(scout->advisor->hint_context, term_count(node.c),
                                                   arguments, &scout->answers));
    } else if (kind == SCOUT_STATE) {
        append(scout, &scout->answers, scout->state.items, scout->state.count);
    } else {
        const NumList *given = kind == SCOUT_RETURNED ? &scout->returned : arguments;
        append(scout, &scout->answers, given->items, given->count);
    }
    scout->work += arguments->count + scout->answers.count - start;
    scout->answers.items[start] = num_small((int64_t)(scout->answers.count - start - 1));
    return num_small((int64_t)start);
}

static Num pick(const Scout *scout, Node node) {
    const Num *answers = scout->answers.items + term_count(term_value(&scout->values, node.a));
    Num whole =
        term_count(node.b) < term_count(answers[0]) ? answers[1 + term_count(node.b)] : NUM_ZERO;
    return pick_count(node) ? num_bits(scout->numbers, whole, 0, pick_count(node)) : whole;
}

static void refuse_length(const Scout *scout) {
    diag_report_code(scout->numbers->diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE,
                     "the program runs longer on this input than any --budget allows");
}

static void spend(Scout *scout, uint64_t work) {
    scout->work += work;
    if (scout->work + scout->numbers->limbs_handled - scout->earlier_limbs > MOST_WORK) {
        refuse_length(scout);
    }
}

static Num evaluate(Scout *scout, Evaluator *evaluator, Node node) {
    if (node.op == OP_ADVICE) {
        return act(scout, evaluator->trace, node);
    }
    return node.op == OP_PICK ? pick(scout, node) : evaluate_node(evaluator, node);
}

static void evaluate_segment(Scout *scout, const Trace *trace) {
    Evaluator evaluator = {.trace = trace, .values = &scout->values};
    scout->answers.count = 0;
    got_memory(scout, VEC_RESIZE(&scout->values, trace->nodes.count));
    for (size_t i = 0; i < trace->nodes.count && is_running(scout); i++) {
        Node node = trace->nodes.items[i];
        Num value = evaluate(scout, &evaluator, node);
        scout->values.items[i] = value;
        if (!num_is_small(value)) {
            scout->reader.is_damaged |= num_width(value) > WIDEST_VALUE;
            spend(scout, 0);
        }
    }
    spend(scout, trace->nodes.count + 1);
}

static void run_segment(Scout *scout, uint32_t index) {
    const ScoutSegment *segment = &scout->program.segments[index];
    bool is_fitting = scout->program.heading.is_fitting;
    Pool *pool = &scout->pools[index];
    if (pool->runs == (is_fitting ? MOST_INSTANCES : segment->instances)) {
        scout->flag = segment->exhausted_flag;
        return;
    }
    evaluate_segment(scout, segment->trace);
    spend(scout, segment->checks.count + segment->outputs.count);
    for (size_t i = 0; i < segment->checks.count && is_running(scout); i++) {
        ScoutCheck check = segment->checks.items[i];
        if (check.flag < scout->flag && !num_is(term_value(&scout->values, check.term), 0)) {
            scout->flag = check.flag;
        }
    }
    Num *outputs = scout->outputs->items + pool->first_output +
                   (is_fitting ? 1 : pool->runs * segment->outputs.count);
    for (size_t i = 0; i < segment->outputs.count && is_running(scout); i++) {
        Num value = term_value(&scout->values, segment->outputs.items[i]);
        outputs[i] = is_fitting ? num_or(scout->numbers, outputs[i], value) : value;
    }
    pool->runs++;
}

// False once the program has ended.
static bool enter_next(Scout *scout, uint32_t *segment) {
    if (scout->next == NO_SEGMENT || scout->exit == EXIT_FINISH ||
        (scout->exit == EXIT_RETURN && !scout->waiting.count)) {
        return false;
    }
    *segment = scout->next;
    scout->next = NO_SEGMENT;
    scout->state.count = 0;
    scout->returned.count = 0;
    append(scout, scout->exit == EXIT_JUMP ? &scout->state : &scout->returned, scout->passed.items,
           scout->passed.count);
    if (scout->exit == EXIT_RETURN) {
        Waiting frame = scout->waiting.items[--scout->waiting.count];
        *segment = frame.segment;
        for (size_t i = frame.first_value; i < scout->waiting_values.count; i++) {
            got_memory(scout, VEC_PUSH(&scout->state, scout->waiting_values.items[i]));
        }
        scout->waiting_values.count = frame.first_value;
    }
    return true;
}

static void run_program(Scout *scout, size_t start, uint32_t first_cells) {
    ArgumentReader *reader = &scout->reader;
    reader->next = start;
    scout->earlier_cells = scout->cells;
    scout->cells = (CellSet){0};
    scout->blank_count = 0;
    scout->waiting.count = 0;
    scout->waiting_values.count = 0;
    scout->next = NO_SEGMENT;
    scout->flag = NO_FLAG;
    for (uint32_t i = 0; i < scout->program.heading.segment_count; i++) {
        scout->pools[i].runs = 0;
    }
    for (uint32_t i = 0; i < first_cells && is_running(scout); i++) {
        Cell cell = {.space = scout_read_number(reader)};
        cell.origin = scout_read_number(reader);
        cell.offset = scout_read_number(reader);
        cell.value = scout_read_number(reader);
        got_memory(scout, INTERN(&scout->cells, &cell, space, offset) != NULL);
    }
    reader->is_damaged |= scout->cells.count != first_cells;
    while (reader->next < reader->arguments->count && is_running(scout)) {
        uint32_t length = scout_read_count(reader, reader->arguments->count - reader->next - 1);
        take_exit(scout, reader->arguments->items + reader->next, length);
        reader->next += length;
    }
    for (uint32_t segment = 0;
         scout->flag == NO_FLAG && is_running(scout) && enter_next(scout, &segment);) {
        run_segment(scout, segment);
    }
}

static int compare_cells(const void *first, const void *second) {
    const Cell *a = first;
    const Cell *b = second;
    int order = num_compare(a->origin, b->origin);
    return order ? order : num_compare(a->offset, b->offset);
}

// This sorts the cells, which can then no longer be found.
static void list_blanks(Scout *scout, Num *outputs) {
    uint64_t origin = scout->program.heading.first_inner + (uint64_t)1;
    uint64_t next_word = 0;
    if (scout->cells.count) {
        qsort(scout->cells.items, scout->cells.count, sizeof(Cell), compare_cells);
    }
    for (size_t i = 0; i < scout->cells.count; i++) {
        const Cell *cell = &scout->cells.items[i];
        if (cell->is_blank) {
            uint64_t step = (num_low_u64(cell->origin) - origin) / 2;
            uint64_t word = num_low_u64(cell->offset) / CELL_BYTES;
            *outputs++ = NUM_ONE;
            *outputs++ = num_from_u64(scout->numbers, step);
            *outputs++ = num_from_u64(scout->numbers, step ? word : word - next_word);
            origin = num_low_u64(cell->origin);
            next_word = word + 1;
        }
    }
}

static void report(Scout *scout, Num *flags, uint32_t first_cells) {
    const ScoutHeading *heading = &scout->program.heading;
    Num *outputs = flags + heading->flag_count;
    if (!heading->is_fitting && scout->flag == NO_FLAG &&
        scout->blank_count > heading->blank_cells) {
        scout->flag = heading->blank_flag;
    }
    if (scout->flag != NO_FLAG) {
        flags[scout->flag] = NUM_ONE;
    } else if (heading->is_fitting) {
        *outputs = num_small(scout->blank_count);
        for (uint32_t i = 0; i < heading->segment_count; i++) {
            scout->outputs->items[scout->pools[i].first_output] = num_small(scout->pools[i].runs);
        }
    } else {
        for (uint32_t i = 0; i < first_cells; i++) {
            *outputs++ = num_small(scout->cells.items[i].first_reads);
        }
        bool has_result = scout->next != NO_SEGMENT;
        for (size_t i = 0; has_result && i < heading->result_count && i < scout->passed.count;
             i++) {
            outputs[i] = scout->passed.items[i];
        }
        list_blanks(scout, outputs + heading->result_count);
    }
}

static void make_room(Scout *scout, uint32_t first_cells) {
    const ScoutHeading *heading = &scout->program.heading;
    size_t count = scout->outputs->count + heading->flag_count;
    count += heading->is_fitting ? 1
                                 : (size_t)first_cells + heading->result_count +
                                       (size_t)OUTPUTS_PER_BLANK * heading->blank_cells;
    scout->pools = calloc(heading->segment_count + (size_t)1, sizeof *scout->pools);
    got_memory(scout, scout->pools != NULL);
    for (uint32_t i = 0; scout->pools && i < heading->segment_count && count <= MOST_OUTPUTS; i++) {
        const ScoutSegment *segment = &scout->program.segments[i];
        scout->pools[i].first_output = count;
        count += heading->is_fitting ? 1 + segment->outputs.count
                                     : segment->instances * segment->outputs.count;
    }
    if (count > MOST_OUTPUTS) {
        refuse_length(scout);
    } else {
        got_memory(scout, VEC_RESIZE(scout->outputs, count));
    }
}

static void scout_free(Scout *scout) {
    scout_program_free(&scout->program);
    free(scout->pools);
    VEC_FREE(&scout->is_read);
    INTERN_FREE(&scout->cells);
    INTERN_FREE(&scout->earlier_cells);
    VEC_FREE(&scout->waiting);
    VEC_FREE(&scout->waiting_values);
    VEC_FREE(&scout->passed);
    VEC_FREE(&scout->state);
    VEC_FREE(&scout->returned);
    VEC_FREE(&scout->values);
    VEC_FREE(&scout->arguments);
    VEC_FREE(&scout->answers);
}

bool scout_run(Advisor *advisor, const NumList *arguments, NumList *outputs) {
    NumPool *numbers = advisor->numbers;
    Scout scout = {.numbers = numbers,
                   .advisor = advisor,
                   .reader.arguments = arguments,
                   .outputs = outputs,
                   .earlier_limbs = numbers->limbs_handled};
    size_t first_flag = outputs->count;
    uint32_t first_cells = 0;
    if (scout_program_read(&scout.program, &scout.reader, numbers)) {
        first_cells = scout_read_count(&scout.reader, arguments->count / ARGUMENTS_PER_CELL);
    }
    if (is_running(&scout)) {
        make_room(&scout, first_cells);
    }
    size_t start = scout.reader.next;
    for (int runs = scout.program.heading.is_fitting ? 1 : 2; runs && is_running(&scout); runs--) {
        scout.work = 0;
        scout.earlier_limbs = numbers->limbs_handled;
        run_program(&scout, start, first_cells);
    }
    if (is_running(&scout)) {
        report(&scout, outputs->items + first_flag, first_cells);
    } else if (diag_ok(numbers->diag)) {
        diag_report(numbers->diag, ASSIGNER_BAD_INPUT, NOWHERE,
                    "the plan is damaged: the program of its pools cannot be run");
    }
    scout_free(&scout);
    return diag_ok(numbers->diag);
}
