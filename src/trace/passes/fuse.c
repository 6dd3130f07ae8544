// Fuses logic on bits into functions of up to three bits, whatever form it was written in. A gate
// disappears if every gate that reads it can take in its inputs, and that adds no constraints.
#include "trace/passes/pass.h"
#include "trace/truth.h"

enum { ALL_ROWS = 0xff, MOST_SWEEPS = 6, MOST_READERS = 16 };

typedef struct {
    uint32_t inputs[TRUTH_INPUTS]; // old nodes
    uint8_t count;
    uint8_t table;
} Function;

typedef struct {
    Function function;
    bool is_gate;
    bool is_needed; // by something other than a gate
    uint32_t readers;
    uint32_t first_reader;
} Logic;

typedef struct {
    Logic *nodes;
    VEC(uint32_t) gates; // the live ones, last first
    VEC(uint32_t) readers;
    TruthCache candidates;
} Fuser;

// The truth table of one input over `all`, to which it is added. False if that makes four.
static bool input_table(Function *all, uint32_t input, uint32_t *table) {
    uint32_t i = 0;
    while (i < all->count && all->inputs[i] != input) {
        i++;
    }
    if (i >= TRUTH_INPUTS) {
        return false;
    }
    all->inputs[i] = input;
    all->count = (uint8_t)larger(all->count, i + 1);
    *table = TRUTH_COLUMNS[i];
    return true;
}

// The table of `outer` over `all`. Where `inner` has a function for an input, that stands for it.
static bool substitute(Function *all, const Function *outer, const Function *const *inner,
                       uint32_t *table) {
    uint32_t operands[TRUTH_INPUTS] = {0};
    for (uint32_t i = 0; i < outer->count; i++) {
        if (inner && inner[i] ? !substitute(all, inner[i], NULL, &operands[i])
                              : !input_table(all, outer->inputs[i], &operands[i])) {
            return false;
        }
    }
    *table = truth_compose(outer->table, operands);
    return true;
}

// Takes one gate into its reader. If that makes four inputs, taking in the reader's other gates as
// well may make three again, as in z ? x | y : x & y.
static bool take_in(const Fuser *fuser, const Function *reader, uint32_t gate, Function *fused) {
    for (int takes_all = 0; takes_all < 2; takes_all++) {
        const Function *inner[TRUTH_INPUTS] = {0};
        uint32_t table = 0;
        for (uint32_t i = 0; i < reader->count; i++) {
            const Logic *input = &fuser->nodes[reader->inputs[i]];
            bool is_taken =
                reader->inputs[i] == gate || (takes_all && input->is_gate && !input->is_needed);
            inner[i] = is_taken ? &input->function : NULL;
        }
        *fused = (Function){0};
        if (substitute(fused, reader, inner, &table)) {
            fused->table = (uint8_t)table;
            return true;
        }
    }
    return false;
}

static bool is_gate(const Trace *trace, Node node) {
    bool is_logic = node.op == OP_AND || node.op == OP_OR || node.op == OP_XOR ||
                    node.op == OP_NOT || node.op == OP_SELECT;
    return is_logic && trace_is_bit(trace, node.a) && trace_is_bit(trace, node.b) &&
           trace_is_bit(trace, node.c);
}

// Looks through negations, which cost nothing.
static Function describe(const Trace *trace, Node node) {
    static const uint8_t TABLES[OP_COUNT] = {
        [OP_AND] = 0x88, [OP_OR] = 0xee, [OP_XOR] = 0x66, [OP_NOT] = 0x55, [OP_SELECT] = 0xd8};
    Term terms[TRUTH_INPUTS] = {node.a, node.b, node.op == OP_SELECT ? node.c : NUM_ZERO};
    uint32_t operands[TRUTH_INPUTS] = {0};
    Function function = {0};
    for (uint32_t i = 0; i < TRUTH_INPUTS; i++) {
        bool is_negated = trace_is(trace, terms[i], OP_NOT);
        Term term = is_negated ? trace_node(trace, terms[i]).a : terms[i];
        if (term_is_constant(term) || !input_table(&function, term_index(term), &operands[i])) {
            operands[i] = num_is(term, 1) ? ALL_ROWS : 0;
        }
        operands[i] ^= is_negated ? ALL_ROWS : 0;
    }
    function.table = (uint8_t)truth_compose(TABLES[node.op], operands);
    return function;
}

static void need(Fuser *fuser, Term term) {
    if (term_is_node(term)) {
        fuser->nodes[term_index(term)].is_needed = true;
    }
}

static bool is_live_gate(const Logic *logic) {
    return logic->is_gate && (logic->is_needed || logic->readers);
}

static void count_reader(Fuser *fuser, const Logic *reader) {
    for (uint32_t k = 0; k < reader->function.count; k++) {
        fuser->nodes[reader->function.inputs[k]].readers++;
    }
}

static bool find_gates(const Pass *pass, Fuser *fuser) {
    const Trace *trace = pass->trace;
    for (size_t i = 0; i < trace->outputs.count; i++) {
        need(fuser, trace->outputs.items[i]);
    }
    for (size_t i = 0; i < trace->requirements.count; i++) {
        need(fuser, trace->requirements.items[i].term);
    }
    for (size_t i = pass->count; i-- > 0;) {
        if (!pass->uses[i]) {
            continue;
        }
        Node node = trace->nodes.items[i];
        Logic *logic = &fuser->nodes[i];
        logic->is_gate = is_gate(trace, node);
        if (is_live_gate(logic)) {
            logic->function = describe(trace, node);
            count_reader(fuser, logic);
            if (!VEC_PUSH(&fuser->gates, (uint32_t)i)) {
                return false;
            }
        }
        if (!logic->is_gate || (node.op == OP_NOT && logic->is_needed)) {
            need(fuser, node.a);
            need(fuser, node.b);
            need(fuser, node.c);
        }
    }
    return true;
}

// Drops the gates that have lost their readers, and lists those of the others.
static bool list_readers(Fuser *fuser) {
    Logic *nodes = fuser->nodes;
    uint32_t *gates = fuser->gates.items;
    uint32_t total = 0;
    size_t count = 0;
    for (size_t i = 0; i < fuser->gates.count; i++) {
        nodes[gates[i]].readers = 0;
    }
    for (size_t i = 0; i < fuser->gates.count; i++) {
        Logic *logic = &nodes[gates[i]];
        if (is_live_gate(logic)) {
            logic->first_reader = total += logic->readers;
            count_reader(fuser, logic);
            gates[count++] = gates[i];
        }
    }
    fuser->gates.count = count;
    if (!VEC_RESIZE(&fuser->readers, (size_t)total + 1)) {
        return false; // NOLINT(clang-analyzer-unix.Malloc): the fuser still holds the nodes
    }
    while (count--) {
        const Function *function = &nodes[gates[count]].function;
        for (uint32_t k = 0; k < function->count; k++) {
            Logic *input = &nodes[function->inputs[k]];
            if (input->is_gate) {
                fuser->readers.items[--input->first_reader] = gates[count];
            }
        }
    }
    return true;
}

static uint32_t constraints_of(Fuser *fuser, const Function *function) {
    if (function->count < TRUTH_INPUTS) {
        return function->count > 1;
    }
    return truth_candidate(&fuser->candidates, function->table) == TRUTH_NO_CANDIDATE ? 2 : 1;
}

static bool absorb(Fuser *fuser, uint32_t index, uint32_t most_readers) {
    const Logic *logic = &fuser->nodes[index];
    const uint32_t *readers = fuser->readers.items + logic->first_reader;
    if (logic->is_needed || logic->readers > most_readers) {
        return false;
    }
    Function fused[MOST_READERS];
    uint32_t before = constraints_of(fuser, &logic->function);
    uint32_t after = 0;
    for (uint32_t i = 0; i < logic->readers; i++) {
        const Function *reader = &fuser->nodes[readers[i]].function;
        if (!take_in(fuser, reader, index, &fused[i])) {
            return false;
        }
        before += constraints_of(fuser, reader);
        after += constraints_of(fuser, &fused[i]);
    }
    if (after > before) {
        return false;
    }
    for (uint32_t i = 0; i < logic->readers; i++) {
        fuser->nodes[readers[i]].function = fused[i];
    }
    return true;
}

static Term rewrite_gate(Pass *pass, Term old, Node node) {
    const Fuser *fuser = pass->context;
    const Logic *logic = &fuser->nodes[term_index(old)];
    if (!logic->is_gate) {
        return pass_keep(pass, old, node);
    }
    if (!is_live_gate(logic)) {
        return NUM_ZERO;
    }
    Function function = logic->function;
    Term inputs[TRUTH_INPUTS] = {0};
    for (uint32_t i = 0; i < function.count; i++) {
        inputs[i] = pass->images[function.inputs[i]];
    }
    return node_add(pass->trace, (Node){.op = OP_TRUTH,
                                        .table = function.table,
                                        .arity = function.count & 3U,
                                        .lane = node.lane,
                                        .a = inputs[0],
                                        .b = inputs[1],
                                        .c = inputs[2],
                                        .range.high = NUM_ONE});
}

// Gates with one reader go first. Otherwise one odd gate, as where an input is constant, can take
// the place of a better one, and that repeats in every later round of a hash.
static bool sweep(Fuser *fuser) {
    bool changed = true;
    for (int i = 0; changed && i < MOST_SWEEPS; i++) {
        if (!list_readers(fuser)) {
            return false;
        }
        changed = i == 0;
        for (size_t k = fuser->gates.count; k-- > 0;) {
            changed = absorb(fuser, fuser->gates.items[k], i ? MOST_READERS : 1) || changed;
        }
    }
    return !changed || list_readers(fuser);
}

bool fuse_logic(Trace *trace) {
    Fuser fuser = {0};
    Pass pass = {.trace = trace, .context = &fuser, .rewrite = rewrite_gate};
    if (trace_capacity(trace) < TRUTH_FIELD_BITS || !pass_begin(&pass)) {
        return diag_ok(trace->diag);
    }
    fuser.nodes = calloc(pass.count + 1, sizeof *fuser.nodes);
    if ((fuser.nodes && find_gates(&pass, &fuser) && sweep(&fuser)) ||
        diag_out_of_memory(trace->diag)) {
        pass_run(&pass);
    }
    free(fuser.nodes);
    VEC_FREE(&fuser.gates);
    VEC_FREE(&fuser.readers);
    return pass_end(&pass);
}
