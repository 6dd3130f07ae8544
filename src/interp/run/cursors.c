// Learns what moves the cursor: the registers and stores that the addresses of loads from the
// scanned array are computed from, and the loops and calls that go on for long around such loads.
// Within a function this follows the definitions; through pointers and calls, it follows the run.
#include "interp/run/sweep.h"

enum { DEEPEST_DEFINITION = 64, SHORT_LOOP = 12 };

CursorNotes *cursors_of(Machine *machine, const Flow *flow) {
    CursorNotes *notes = flow->cursors;
    Arena *arena = &machine->execution->arena;
    if (!notes->instructions) {
        notes->is_cursor = ARENA_NEW(arena, bool, flow->function->register_count + 1);
        notes->instructions = notes->is_cursor
                                  ? ARENA_NEW(arena, CursorNote, flow->function->instruction_count)
                                  : NULL;
    }
    return machine_got_memory(machine, notes->instructions != NULL) ? notes : NULL;
}

static CursorNote *note_of(const Flow *flow, const IrInstruction *instruction) {
    return &flow->cursors->instructions[instruction - flow->function->instructions];
}

uint32_t cursors_likely_origin(const Trace *trace, Term origin) {
    for (int depth = 0; depth < DEEPEST_DEFINITION && trace_is(trace, origin, OP_SELECT); depth++) {
        Node node = trace_node(trace, origin);
        origin = num_is(node.b, 0) ? node.c : node.b;
    }
    return term_is_constant(origin) ? term_count(origin) : 0;
}

void cursors_note_reader(Machine *machine) {
    const Flow *flow = machine_frame(machine)->flow;
    if (cursors_of(machine, flow)) {
        note_of(flow, machine->instruction)->reads_array = true;
        note_of(flow, machine->instruction)->has_moved = true;
    }
}

// Whether it is news.
static bool learn(Machine *machine, bool *fact) {
    Scan *scan = machine->scan;
    bool is_new = !*fact;
    *fact = true;
    if (is_new && scan->sweep && !scan->learned_at) {
        scan->learned_at = machine->budget.instructions;
    }
    return is_new;
}

static void follow(Machine *machine, IrOperand operand, int depth);

static void follow_store(Machine *machine, const IrInstruction *store, int depth) {
    if (learn(machine, &note_of(machine_frame(machine)->flow, store)->stores_cursor)) {
        follow(machine, store->operands[0], depth + 1);
    }
}

static void follow_variable(Machine *machine, uint32_t address, int depth) {
    const IrFunction *function = machine_frame(machine)->flow->function;
    machine_spend(machine, function->instruction_count / SCANNED_PER_STEP);
    for (uint32_t i = 0; i < function->instruction_count; i++) {
        const IrInstruction *store = &function->instructions[i];
        if (store->opcode == IR_STORE && !store->operands[1].is_constant &&
            store->operands[1].index == address) {
            follow_store(machine, store, depth);
        }
    }
}

static void follow(Machine *machine, IrOperand operand, int depth) {
    const Flow *flow = machine_frame(machine)->flow;
    if (operand.is_constant || depth > DEEPEST_DEFINITION || operand.type->bits == 1 ||
        operand.type->kind > IR_TYPE_POINTER ||
        !learn(machine, &flow->cursors->is_cursor[operand.index])) {
        return;
    }
    const IrInstruction *definition = flow->registers[operand.index].definition;
    if (!definition || definition->opcode == IR_CALL) {
        return;
    }
    if (definition->opcode != IR_LOAD) {
        for (uint32_t i = 0; i < definition->operand_count; i++) {
            follow(machine, definition->operands[i], depth + 1);
        }
    } else if (flow_is_alloca(flow, definition->operands[0])) {
        follow_variable(machine, definition->operands[0].index, depth);
    }
}

static bool is_cursor_address(const Scan *scan, Term address) {
    bool found = false;
    for (size_t i = 0; term_is_constant(address) && i < scan->address_count && i < CURSOR_ADDRESSES;
         i++) {
        found = found || scan->cursor_addresses[i] == num_low_u64(address);
    }
    return found;
}

// A frame of such a call can be dropped, and made again from its registers.
static bool may_sweep_call(const Machine *machine, const Frame *caller) {
    const IrFunction *function = ir_direct_callee(machine->module, caller->call);
    bool may = function && !function->is_variadic && !caller[1].outer;
    for (uint32_t i = 0; may && i < function->parameter_count; i++) {
        may = !function->parameters[i].byval;
    }
    return may;
}

// A loop that has gone on for long moves the cursor, and so does all that lies around it.
static bool learn_loops(Machine *machine) {
    const Scan *scan = machine->scan;
    const CallStack *stack = &machine->stack;
    size_t root = scan->is_measuring ? scan->measured_index : scan->sweep->loop_index;
    size_t end = stack->loops.count;
    while (end > root + 1 && stack->loops.items[end - 1].unknown_rounds <= SHORT_LOOP &&
           !(scan->sweep && scan->sweep->loop_index == end - 1)) {
        end--;
    }
    const Frame *frame = machine_frame(machine);
    while (frame->first_loop > root) {
        frame--;
    }
    bool is_new = false;
    for (size_t i = root + 1; i < end; i++) {
        for (; frame < machine_frame(machine) && frame[1].first_loop <= i; frame++) {
            if (!may_sweep_call(machine, frame) || !cursors_of(machine, frame->flow)) {
                return is_new;
            }
            is_new |= learn(machine, &note_of(frame->flow, frame->call)->moves_cursor);
        }
        is_new |= learn(machine, &stack->loops.items[i].loop->choice->moves_cursor);
    }
    return is_new;
}

// Whether `now` is not what it was the first time. Pointers count by their offsets.
static bool differs(Term now, bool is_first, uint32_t *first) {
    if (term_is_node(now)) {
        return true;
    }
    *first = is_first ? (uint32_t)num_low_u64(now) : *first;
    return *first != (uint32_t)num_low_u64(now);
}

static Value note_address(Machine *machine, CursorNote *note, IrOperand operand) {
    Value pointer =
        value_resolve(&machine->guards, machine->guard, *machine_operand(machine, operand));
    note->has_moved |= differs(pointer.bits, !note->has_run, &note->first_offset);
    return pointer;
}

static void note_calls_in_progress(Machine *machine) {
    const Scan *scan = machine->scan;
    size_t root = scan->is_measuring ? scan->measured_index : scan->sweep->loop_index;
    for (const Frame *frame = machine_frame(machine); frame->first_loop > root; frame--) {
        machine_spend(machine, 1);
        frame->flow->cursors->reads_cursor = true;
    }
}

bool cursors_may_concern(const Machine *machine, const IrFunction *function) {
    const Flow *flow = machine->execution->flows[function - machine->module->functions];
    return !flow || !flow->cursors->instructions || flow->cursors->reads_cursor;
}

static void note_cursor_load(Machine *machine, const IrInstruction *load, Value pointer) {
    Scan *scan = machine->scan;
    if (term_is_constant(pointer.bits) && !is_cursor_address(scan, pointer.bits)) {
        scan->cursor_addresses[scan->address_count++ % CURSOR_ADDRESSES] =
            num_low_u64(pointer.bits);
    }
    Cell *cell = scan->sweep ? sweep_cell(machine, pointer, load->type) : NULL;
    if (cell && term_is_node(cell->common.bits)) {
        cell->is_cursor = true;
    }
}

static bool inspect_load(Machine *machine, const IrInstruction *load) {
    Scan *scan = machine->scan;
    const Flow *flow = machine_frame(machine)->flow;
    CursorNote *note = note_of(flow, load);
    Value pointer = note_address(machine, note, load->operands[0]);
    uint32_t number = cursors_likely_origin(machine->trace, pointer.origin);
    const Allocation *array =
        note->reads_array && !scan->array ? memory_find(&machine->memory, number) : NULL;
    note->has_run = true;
    if (array) {
        scan->array = number;
        scan->length = array->capacity;
    }
    if (note->has_moved && number && number == scan->array) {
        note->reads_array = true;
        note_calls_in_progress(machine);
        follow(machine, load->operands[0], 0);
        return learn_loops(machine);
    }
    if (!note->has_moved && flow->cursors->is_cursor[load->result]) {
        note_cursor_load(machine, load, pointer);
        note_calls_in_progress(machine);
    }
    return false;
}

// The elements of an array are no cells: there would be too many, and they may be indexed.
static void inspect_store(Machine *machine, const IrInstruction *store) {
    const Flow *flow = machine_frame(machine)->flow;
    CursorNote *note = note_of(flow, store);
    Value pointer = note_address(machine, note, store->operands[1]);
    if (note->has_moved && note->has_made_cell) {
        learn(machine, &note->has_made_wrong_cell);
    }
    if (store->operands[0].type->kind <= IR_TYPE_POINTER &&
        differs(machine_operand(machine, store->operands[0])->bits, !note->has_run,
                &note->first_value)) {
        note->has_varied = true;
    }
    note->has_run = true;
    if (is_cursor_address(machine->scan, pointer.bits)) {
        follow_store(machine, store, 0);
    }
    Cell *cell = machine->scan->sweep && (!note->has_moved || note->stores_cursor)
                     ? sweep_cell(machine, pointer, store->operands[0].type)
                     : NULL;
    note->has_made_cell |= cell != NULL;
    if (cell && note->stores_cursor && note->has_varied) {
        cell->is_cursor = true;
    }
}

static void inspect_call(Machine *machine, const IrInstruction *call) {
    const IrFunction *callee = ir_direct_callee(machine->module, call);
    const Flow *flow =
        callee ? machine->execution->flows[callee - machine->module->functions] : NULL;
    const bool *is_cursor = flow ? flow->cursors->is_cursor : NULL;
    for (uint32_t i = 0; is_cursor && i < callee->parameter_count && i + 1 < call->operand_count;
         i++) {
        if (is_cursor[i]) {
            follow(machine, call->operands[i], 0);
        }
    }
}

static void inspect_return(Machine *machine, const IrInstruction *instruction) {
    const Frame *caller = machine->stack.frames.count > 1 ? machine_frame(machine) - 1 : NULL;
    const bool *is_cursor = caller ? caller->flow->cursors->is_cursor : NULL;
    if (is_cursor && instruction->operand_count && caller->call->result != IR_NONE &&
        is_cursor[caller->call->result]) {
        follow(machine, instruction->operands[0], 0);
    }
}

bool cursors_learn(Machine *machine, const IrInstruction *instruction) {
    if (!cursors_of(machine, machine_frame(machine)->flow)) {
        return false;
    }
    if (instruction->opcode == IR_STORE) {
        inspect_store(machine, instruction);
    } else if (instruction->opcode == IR_CALL) {
        inspect_call(machine, instruction);
    } else if (instruction->opcode == IR_RETURN) {
        inspect_return(machine, instruction);
    }
    return instruction->opcode == IR_LOAD && inspect_load(machine, instruction);
}
