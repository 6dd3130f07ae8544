// Orders blocks by strongly connected components, again inside each with its first block left out.
#include "interp/control/flow.h"
#include "support/vec.h"

enum { MAX_LOOP_DEPTH = 1000 };

typedef struct {
    uint32_t component; // the rank of its first block
    uint32_t rank;      // in reverse postorder
    uint32_t block;
} Entry;

typedef struct {
    Flow *flow;
    Diag *diag;
    Entry *entries; // by position
    bool *is_doomed;
    uint32_t *stack;
    uint32_t *next_edge;
    uint32_t *first_predecessor; // by block, into `predecessors`
    uint32_t *predecessors;
} Orderer;

static const IrInstruction *terminator(const Orderer *orderer, uint32_t block) {
    return block_terminator(orderer->flow->function, block);
}

static bool ends_doomed(const Orderer *orderer, const IrInstruction *last) {
    bool doomed = last->opcode == IR_UNREACHABLE || last->block_count > 0;
    for (uint32_t i = 0; i < last->block_count; i++) {
        doomed = doomed && orderer->is_doomed[last->blocks[i]];
    }
    return doomed;
}

// Lists the reachable blocks in postorder. Later successors go first, which keeps the source's
// order.
static void search(Orderer *orderer) {
    Flow *flow = orderer->flow;
    uint32_t depth = 1;
    flow->positions[0] = 0;
    while (depth) {
        uint32_t block = orderer->stack[depth - 1];
        const IrInstruction *last = terminator(orderer, block);
        if (orderer->next_edge[block] < last->block_count) {
            uint32_t next = last->blocks[last->block_count - ++orderer->next_edge[block]];
            if (flow->positions[next] == IR_NONE) {
                flow->positions[next] = 0;
                orderer->stack[depth++] = next;
            }
            continue;
        }
        depth--;
        bool doomed = orderer->is_doomed[block] = ends_doomed(orderer, last);
        flow->doomed_count += doomed;
        orderer->entries[flow->count] = (Entry){!doomed, IR_NONE - 1 - flow->count, block};
        flow->count++;
    }
}

static bool list_predecessors(Orderer *orderer, Arena *scratch) {
    uint32_t blocks = orderer->flow->function->block_count;
    uint32_t *first = orderer->first_predecessor;
    for (uint32_t block = 0; block < blocks; block++) {
        for (uint32_t i = 0; i < terminator(orderer, block)->block_count; i++) {
            first[terminator(orderer, block)->blocks[i]]++;
        }
    }
    for (uint32_t block = 0; block < blocks; block++) {
        first[block + 1] += first[block];
    }
    orderer->predecessors = ARENA_NEW(scratch, uint32_t, first[blocks]);
    for (uint32_t block = 0; orderer->predecessors && block < blocks; block++) {
        for (uint32_t i = 0; i < terminator(orderer, block)->block_count; i++) {
            orderer->predecessors[--first[terminator(orderer, block)->blocks[i]]] = block;
        }
    }
    return orderer->predecessors != NULL;
}

static int compare_entries(const void *first, const void *second) {
    const Entry *a = first;
    const Entry *b = second;
    uint64_t x = (uint64_t)a->component << 32 | a->rank;
    uint64_t y = (uint64_t)b->component << 32 | b->rank;
    return (x > y) - (x < y);
}

static void sort_entries(Orderer *orderer, uint32_t begin, uint32_t end) {
    qsort(orderer->entries + begin, end - begin, sizeof(Entry), compare_entries);
    for (uint32_t position = begin; position < end; position++) {
        orderer->flow->blocks[position] = orderer->entries[position].block;
        orderer->flow->positions[orderer->entries[position].block] = position;
    }
}

// In reverse postorder, what reaches a block and has no component yet is that block's component.
static void mark_component(Orderer *orderer, uint32_t head, uint32_t begin, uint32_t end) {
    uint32_t component = orderer->entries[head].component = orderer->entries[head].rank;
    uint32_t depth = 1;
    orderer->stack[0] = orderer->entries[head].block;
    while (depth) {
        uint32_t block = orderer->stack[--depth];
        for (uint32_t i = orderer->first_predecessor[block];
             i < orderer->first_predecessor[block + 1]; i++) {
            uint32_t position = orderer->flow->positions[orderer->predecessors[i]];
            if (position >= begin && position < end &&
                orderer->entries[position].component == IR_NONE) {
                orderer->entries[position].component = component;
                orderer->stack[depth++] = orderer->predecessors[i];
            }
        }
    }
}

static bool jumps_to(const IrInstruction *last, uint32_t block) {
    bool found = false;
    for (uint32_t i = 0; i < last->block_count; i++) {
        found = found || last->blocks[i] == block;
    }
    return found;
}

static bool arrange(Orderer *orderer, uint32_t begin, uint32_t end, uint32_t parent, int depth) {
    Flow *flow = orderer->flow;
    if (depth > MAX_LOOP_DEPTH) {
        return DIAG_FAIL(orderer->diag, ASSIGNER_UNSUPPORTED, flow->function->place,
                         "loops nest deeper than the limit of %d", MAX_LOOP_DEPTH);
    }
    for (uint32_t position = begin; position < end; position++) {
        orderer->entries[position].component = IR_NONE;
        flow->loop_at[position] = parent;
    }
    for (uint32_t position = begin; position < end; position++) {
        if (orderer->entries[position].component == IR_NONE) {
            mark_component(orderer, position, begin, end);
        }
    }
    sort_entries(orderer, begin, end);
    for (uint32_t first = begin, next = begin; first < end; first = next) {
        while (next < end && orderer->entries[next].component == orderer->entries[first].rank) {
            next++;
        }
        if (next > first + 1 ||
            jumps_to(terminator(orderer, flow->blocks[first]), flow->blocks[first])) {
            flow->loop_at[first] = flow->loop_count;
            flow->loops[flow->loop_count++] =
                (FlowLoop){.first = first, .last = next - 1, .parent = parent};
            if (!arrange(orderer, first + 1, next, flow->loop_at[first], depth + 1)) {
                return false;
            }
        }
    }
    return true;
}

static void describe_loop(const Flow *flow, FlowLoop *loop) {
    for (uint32_t position = loop->first; position <= loop->last; position++) {
        const IrInstruction *last = block_terminator(flow->function, flow->blocks[position]);
        bool leaves = false;
        for (uint32_t i = 0; i < last->block_count; i++) {
            leaves = leaves || flow->positions[last->blocks[i]] > loop->last;
        }
        if (leaves) {
            loop->exit = loop->exit ? loop->exit : last;
            loop->tests_at_end = loop->tests_at_end || jumps_to(last, flow->blocks[loop->first]);
        }
    }
    loop->exit =
        loop->exit ? loop->exit : block_terminator(flow->function, flow->blocks[loop->last]);
}

bool flow_order_blocks(Flow *flow, Arena *arena, Diag *diag) {
    size_t blocks = flow->function->block_count;
    Arena scratch = {0};
    Orderer orderer = {.flow = flow,
                       .diag = diag,
                       .entries = ARENA_NEW(&scratch, Entry, blocks),
                       .is_doomed = ARENA_NEW(&scratch, bool, blocks),
                       .stack = ARENA_NEW(&scratch, uint32_t, blocks),
                       .next_edge = ARENA_NEW(&scratch, uint32_t, blocks),
                       .first_predecessor = ARENA_NEW(&scratch, uint32_t, blocks + 1)};
    flow->blocks = ARENA_NEW(arena, uint32_t, blocks);
    flow->positions = ARENA_NEW(arena, uint32_t, blocks);
    flow->loop_at = ARENA_NEW(arena, uint32_t, blocks);
    flow->loops = ARENA_NEW(arena, FlowLoop, blocks);
    bool done = (orderer.entries && orderer.is_doomed && orderer.stack && orderer.next_edge &&
                 orderer.first_predecessor && flow->blocks && flow->positions && flow->loop_at &&
                 flow->loops && list_predecessors(&orderer, &scratch)) ||
                diag_out_of_memory(diag);
    if (done) {
        for (size_t block = 0; block < blocks; block++) {
            flow->positions[block] = flow->loop_at[block] = IR_NONE;
        }
        search(&orderer);
        sort_entries(&orderer, 0, flow->count);
        done = arrange(&orderer, flow->doomed_count, flow->count, IR_NONE, 0);
    }
    for (uint32_t i = 0; done && i < flow->loop_count; i++) {
        describe_loop(flow, &flow->loops[i]);
    }
    arena_free(&scratch);
    return done;
}
