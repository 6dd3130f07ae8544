// The order in which a function's blocks run, its loops, and where its registers live.
//
// Every edge leads forwards in that order, unless it returns to the first block of a loop; a loop's
// blocks are adjacent. So when a block's turn comes, all threads of this round have reached it.
#ifndef ASSIGNER_INTERP_CONTROL_FLOW_H
#define ASSIGNER_INTERP_CONTROL_FLOW_H

#include "ir/ir.h"

// What machine/bounds.c has decided about a loop or a recursion. It lasts from attempt to attempt.
typedef struct {
    bool is_capped;        // in rounds that compare no advancing constants
    bool is_always_capped; // in those too
    uint32_t overran_in;   // the latest attempt in which a cap would have ended it
} Bound;

typedef enum {
    FORM_UNTRIED,
    FORM_TRYING_SWEEP,
    FORM_TRYING_PLAIN,
    FORM_SWEPT,
    FORM_PLAIN
} LoopForm;

// What run/sweep_choice.c has decided about a loop. It lasts too.
typedef struct {
    LoopForm form;
    bool moves_cursor;          // so a sweep of a loop around it takes it in
    bool keeps_constants_apart; // within a round
    // During a trial.
    bool has_ended;             // the other form has
    uint64_t cost;              // of the other form
    uint64_t first_instruction; // how many came before it
    uint32_t array;             // the allocation that it scanned
    uint32_t attempt;           // the one in which that holds
} LoopChoice;

// What run/cursors.c has learned about an instruction.
typedef struct {
    bool moves_cursor; // a call
    bool reads_array;
    bool stores_cursor;
    bool has_run;
    bool has_moved;  // from `first_offset`
    bool has_varied; // from `first_value`
    bool has_made_cell;
    bool has_made_wrong_cell;
    uint32_t first_offset;
    uint32_t first_value;
} CursorNote;

// Its parts are made when they are needed.
typedef struct {
    bool *is_cursor; // by register
    CursorNote *instructions;
    const uint64_t *liveness;
    bool reads_cursor; // or the array, itself or through its calls
} CursorNotes;

// Positions in the order. Loops may have several entries.
typedef struct {
    uint32_t first;
    uint32_t last;
    uint32_t parent;
    bool tests_at_end;         // as do-while does, and most optimised loops
    const IrInstruction *exit; // or failing that any instruction, to name the loop by
    Bound *bound;
    LoopChoice *choice;
} FlowLoop;

// Slots are counted from the start of the frame, one per leaf.
typedef struct {
    const IrInstruction *definition; // NULL for a parameter
    uint32_t slot;
    uint32_t staging; // where threads merge the values of a phi or an indirect call
    // Threads leave a loop in different rounds, so users outside `loop` read this copy, which keeps
    // each thread's last value. IR_NONE if there are no such users.
    uint32_t kept;
    uint32_t loop;
    bool is_used;
    const uint64_t *edges; // of a phi with many: each block, above its operand's index; sorted
} FlowRegister;

typedef struct {
    const IrFunction *function;
    // Doomed blocks, from which every path ends in `unreachable`, come first. They run as soon as a
    // thread arrives, so that a failed check leaves no trace in the guard of what follows.
    uint32_t doomed_count;
    uint32_t count;      // of reachable blocks
    uint32_t *blocks;    // by position
    uint32_t *positions; // by block; IR_NONE if unreachable
    uint32_t *loop_at;   // by position: the innermost loop, or IR_NONE
    FlowLoop *loops;
    uint32_t loop_count;
    FlowRegister *registers;
    uint32_t result_slot;
    uint32_t slot_count;
    Bound *recursion;
    CursorNotes *cursors;
} Flow;

// The most leaves in a value, and slots in a frame.
enum { MAX_LEAVES = 1 << 22 };

const Flow *flow_analyse(const IrFunction *function, Arena *arena, Diag *diag);

// The operand of a phi for an edge from this block.
IrOperand flow_incoming(const Flow *flow, const IrInstruction *phi, uint32_t block);

// For flow.c: fills in the order and the loops.
MUST_USE bool flow_order_blocks(Flow *flow, Arena *arena, Diag *diag);

static inline const IrInstruction *block_terminator(const IrFunction *function, uint32_t block) {
    return &function
                ->instructions[function->blocks[block].first + function->blocks[block].count - 1];
}

static inline bool flow_is_alloca(const Flow *flow, IrOperand operand) {
    const IrInstruction *source =
        operand.is_constant ? NULL : flow->registers[operand.index].definition;
    return source && source->opcode == IR_ALLOCA;
}

static inline bool loop_contains(const FlowLoop *loop, uint32_t position) {
    return loop->first <= position && position <= loop->last;
}

#endif
