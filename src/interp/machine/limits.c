// Stops a program that would not end, or would not fit. Work is counted, not timed, so a program
// that is refused is refused on every machine.
//
// An instruction counts as several if it works on wide numbers, vectors or blocks of memory, or has
// to search: through a switch's cases, a pointer's targets, or the stores of other branches.
#include "interp/machine/machine.h"

enum {
    DEFAULT_INSTRUCTIONS = 100000000,
    DEFAULT_CALL_DEPTH = 100000,
    DEFAULT_MEMORY = 1 << 27,
    DEFAULT_OPERATIONS = 3 << 23,
    MOST_OPERATIONS = 3 << 28,
    BYTES_PER_INSTRUCTION = 64,     // of memory, to take about as long as an instruction
    LIMBS_PER_INSTRUCTION = 32,     // likewise, of wide numbers
    PAGE_TABLE_BYTES = 128,         // what an allocation takes besides its record and its bytes
    INSTRUCTIONS_PER_OPERATION = 4, // in time
    PLACED_PER_OPERATION = 32,      // a node of a unit takes no memory again, but has to be written
    NUMBER_BYTES_PER_BYTE = 12,
    REGISTER_BYTES_PER_BYTE = 8
};

static Limits limits_with_defaults(Limits limits) {
    limits.max_instructions =
        limits.max_instructions ? limits.max_instructions : DEFAULT_INSTRUCTIONS;
    limits.max_call_depth = limits.max_call_depth ? limits.max_call_depth : DEFAULT_CALL_DEPTH;
    limits.max_memory = limits.max_memory ? limits.max_memory : DEFAULT_MEMORY;
    limits.max_operations = limits.max_operations ? limits.max_operations : DEFAULT_OPERATIONS;
    limits.max_operations =
        limits.max_operations < MOST_OPERATIONS ? limits.max_operations : MOST_OPERATIONS;
    return limits;
}

// All attempts together get a third more than one, so that a loop can still be capped after it has
// met a limit. A limit below the default is for each attempt.
static uint64_t left_of(uint64_t limit, uint64_t usual, uint64_t used) {
    uint64_t whole = limit > usual ? limit : usual;
    uint64_t excess = used > whole / 3 ? used - whole / 3 : 0;
    uint64_t left = excess < whole ? whole - excess : 0;
    return left < limit ? left : limit;
}

Budget budget_for_attempt(const Execution *execution, const NumPool *numbers) {
    Limits limits = limits_with_defaults(execution->job.limits);
    Usage used = execution->discarded;
    return (Budget){
        .limits = limits,
        .allowed = {left_of(limits.max_instructions, DEFAULT_INSTRUCTIONS, used.instructions),
                    left_of(limits.max_operations, DEFAULT_OPERATIONS, used.operations),
                    left_of(limits.max_memory, DEFAULT_MEMORY, used.memory)},
        .earlier_limbs = numbers->limbs_handled,
        .earlier_number_bytes = numbers->bytes_held};
}

uint64_t machine_work(const Machine *machine) {
    const Budget *budget = &machine->budget;
    uint64_t limbs = machine->trace->numbers->limbs_handled - budget->earlier_limbs;
    uint64_t steps = budget->steps + machine->guards.steps + machine->guards.intervals.steps +
                     machine->caches.candidates.steps;
    return budget->instructions + steps / STEPS_PER_INSTRUCTION + limbs / LIMBS_PER_INSTRUCTION +
           machine->memory.bytes_handled / BYTES_PER_INSTRUCTION - budget->written_off;
}

uint64_t machine_effort(const Machine *machine) {
    return machine_work(machine) + INSTRUCTIONS_PER_OPERATION * machine->trace->nodes.count;
}

static uint64_t number_bytes(const Machine *machine) {
    return machine->trace->numbers->bytes_held - machine->budget.earlier_number_bytes;
}

// In bytes of the program's memory, each of which takes sixteen of ours.
static uint64_t memory_held(const Machine *machine) {
    const Execution *execution = machine->execution;
    const Guards *guards = &machine->guards;
    uint64_t records =
        machine->memory.allocations.count * (sizeof(Allocation) + PAGE_TABLE_BYTES) +
        execution->sites.count * sizeof(Site) +
        execution->moved_sites.count * 2 * sizeof(MovedSite) +
        execution->failures.count * sizeof(Failure) + guards->nodes.count * sizeof(GuardNode) +
        guards->facts.count * sizeof(Fact) + guards->shortcuts.count * sizeof(Shortcut) +
        machine->budget.recorded_bytes + (machine_is_replay(machine) ? machine->printed->count : 0);
    return machine->memory.bytes_in_pages +
           (number_bytes(machine) + records) / NUMBER_BYTES_PER_BYTE +
           machine->stack.registers.count * sizeof(Value) / REGISTER_BYTES_PER_BYTE;
}

// Starting again costs an allocation for each global, and tables of the functions and constants.
void limits_discard_attempt(const Machine *machine) {
    enum { PATIENCE_DIVISOR = 64 };
    Execution *execution = machine->execution;
    const IrModule *module = machine->module;
    execution->discarded.memory += number_bytes(machine) / NUMBER_BYTES_PER_BYTE;
    if (machine->is_trial) {
        execution->trial_effort += machine_effort(machine);
        return;
    }
    execution->discarded.instructions +=
        machine_work(machine) + module->global_count +
        ((uint64_t)module->function_count + module->constant_count) / STEPS_PER_INSTRUCTION;
    execution->discarded.operations += machine->trace->nodes.count;
    if (machine->budget.is_exceeded && !execution->patience) {
        execution->patience = 1 + machine_effort(machine) / PATIENCE_DIVISOR;
    }
}

// The allowance does not follow --max-instructions, or that would change the circuit.
uint64_t limits_left_for_recordings(const Execution *execution) {
    uint64_t whole = DEFAULT_INSTRUCTIONS / 3;
    return execution->written_off < whole ? whole - execution->written_off : 0;
}

void limits_write_off(Machine *machine, uint64_t earlier) {
    uint64_t work = machine_work(machine);
    uint64_t wasted = work > earlier ? work - earlier : 0;
    machine->budget.written_off += wasted;
    machine->execution->written_off += wasted;
}

void limits_inherit(Machine *machine) {
    const Machine *caller = machine->caller;
    Usage *allowed = &machine->budget.allowed;
    uint64_t work = limits_left_for_recordings(machine->execution);
    uint64_t taken = caller->memory.bytes_in_pages;
    uint64_t memory = caller->budget.allowed.memory;
    allowed->instructions = work < allowed->instructions ? work : allowed->instructions;
    allowed->memory = taken < memory ? memory - taken : 0;
    machine->memory.most_bytes = allowed->memory;
}

// Wide numbers are in one pool, where the caller sees them anyway.
void limits_charge_caller(const Machine *machine) {
    Machine *caller = machine->caller;
    const IrModule *module = machine->module;
    caller->budget.instructions += machine->budget.instructions;
    caller->budget.steps += machine->budget.steps + machine->guards.steps +
                            machine->guards.intervals.steps + machine->caches.candidates.steps +
                            module->function_count + module->constant_count +
                            (uint64_t)module->global_count * STEPS_PER_INSTRUCTION;
    caller->budget.written_off += machine->budget.written_off;
    caller->budget.recorded_bytes += machine->budget.recorded_bytes;
    caller->memory.bytes_handled += machine->memory.bytes_handled;
}

// machine_explain_size gives the error its place. A replay's rounds follow the private values, so
// that gets only its calls.
static void report_excess(Machine *machine, const char *cause) {
    machine->budget.is_exceeded = true;
    if (machine_is_replay(machine)) {
        machine_refuse(machine, "%s", cause);
        machine->diag->code = ASSIGNER_CODE_TOO_LARGE;
    } else {
        diag_report_code(machine->diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE, "%s", cause);
    }
}

static bool refuse(Machine *machine, uint64_t allowed, uint64_t limit, const char *what,
                   const char *flag) {
    if (diag_ok(machine->diag)) {
        report_excess(
            machine, machine_format(
                         machine,
                         "the program needs more than %llu %s, which is the limit; if it does end, "
                         "raise that with %s",
                         (unsigned long long)limit, what, flag));
        if (allowed < limit) {
            diag_note(machine->diag, NOWHERE,
                      "that counts %u attempts, as each loop that is capped and each input that is "
                      "pinned starts the run again",
                      machine->execution->attempts);
        }
    }
    return false;
}

// Both fill our own memory, so their shares of their limits may add up to one and a half.
static bool is_crowded(const Limits *limits, uint64_t memory, uint64_t operations) {
    enum { PARTS = 1024 };
    return operations > limits->max_operations / 2 &&
           PARTS * operations / limits->max_operations + PARTS * memory / limits->max_memory >
               PARTS + PARTS / 2;
}

bool machine_within_limits(Machine *machine) {
    const Limits *limits = &machine->budget.limits;
    const Usage *allowed = &machine->budget.allowed;
    if (machine_work(machine) > allowed->instructions) {
        return refuse(machine, allowed->instructions, limits->max_instructions, "instructions",
                      "--max-instructions");
    }
    if (machine->trace->nodes.count + machine->budget.placed / PLACED_PER_OPERATION >
        allowed->operations) {
        return refuse(machine, allowed->operations, limits->max_operations,
                      "operations on unknown values", "--max-operations");
    }
    if (machine->stack.frames.count > limits->max_call_depth) {
        return refuse(machine, limits->max_call_depth, limits->max_call_depth, "nested calls",
                      "--max-call-depth");
    }
    uint64_t memory = memory_held(machine);
    if (memory > allowed->memory) {
        return refuse(machine, allowed->memory, limits->max_memory, "bytes of memory",
                      "--max-memory");
    }
    if (is_crowded(limits, memory, machine->trace->nodes.count) && diag_ok(machine->diag)) {
        report_excess(machine, "the program's memory and its operations on unknown values "
                               "together pass the limit; if it does end, raise that with "
                               "--max-memory or --max-operations");
        return false;
    }
    return true;
}
