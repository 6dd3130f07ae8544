// Stops a program that would not end, or would not fit. Work is counted, not timed, so a program
// that is refused is refused on every machine.
#include "interp/machine/machine.h"

enum {
    DEFAULT_CALL_DEPTH = 100000,
    DEFAULT_MEMORY = 1 << 27,
    DEFAULT_OPERATIONS = 3 << 23,
    MOST_OPERATIONS = 3 << 28,
    BYTES_PER_INSTRUCTION = 64, // of memory, to take about as long as an instruction
    LIMBS_PER_INSTRUCTION = 32, // likewise, of wide numbers
    PAGE_TABLE_BYTES = 128,     // what an allocation takes besides its record and its bytes
    NUMBER_BYTES_PER_BYTE = 12,
    REGISTER_BYTES_PER_BYTE = 8
};

Limits limits_with_defaults(Limits limits) {
    limits.max_call_depth = limits.max_call_depth ? limits.max_call_depth : DEFAULT_CALL_DEPTH;
    limits.max_memory = limits.max_memory ? limits.max_memory : DEFAULT_MEMORY;
    limits.max_operations = limits.max_operations ? limits.max_operations : DEFAULT_OPERATIONS;
    limits.max_operations =
        limits.max_operations < MOST_OPERATIONS ? limits.max_operations : MOST_OPERATIONS;
    return limits;
}

static uint64_t work_done(const Machine *machine) {
    uint64_t limbs = machine->trace->numbers->limbs_handled - machine->budget.earlier_limbs;
    return machine->budget.instructions + machine->budget.extra_instructions +
           limbs / LIMBS_PER_INSTRUCTION + machine->memory.bytes_handled / BYTES_PER_INSTRUCTION;
}

// In bytes of the program's memory, each of which takes sixteen of ours.
static uint64_t memory_held(const Machine *machine) {
    const Execution *execution = machine->execution;
    uint64_t numbers = machine->trace->numbers->bytes_held - machine->budget.earlier_number_bytes;
    uint64_t records = machine->memory.allocations.count * (sizeof(Allocation) + PAGE_TABLE_BYTES) +
                       execution->sites.count * sizeof(Site) +
                       execution->failures.count * sizeof(Failure) +
                       machine->guards.nodes.count * sizeof(GuardNode);
    return machine->memory.bytes_in_pages + (numbers + records) / NUMBER_BYTES_PER_BYTE +
           machine->stack.registers.count * sizeof(Value) / REGISTER_BYTES_PER_BYTE;
}

static bool is_within(Machine *machine, uint64_t amount, uint64_t limit, const char *what,
                      const char *flag) {
    if (amount > limit && diag_ok(machine->diag)) {
        machine->budget.is_exceeded = true;
        machine_refuse(machine,
                       "the program needs more than %lu %s, which is the limit; if it does end, "
                       "raise that with %s",
                       (unsigned long)limit, what, flag);
        machine->diag->code = ASSIGNER_CODE_TOO_LARGE;
    }
    return amount <= limit;
}

bool machine_within_limits(Machine *machine) {
    const Limits *limits = &machine->budget.limits;
    return is_within(machine, work_done(machine), limits->max_instructions, "instructions",
                     "--max-instructions") &&
           is_within(machine, machine->trace->nodes.count, limits->max_operations,
                     "operations on unknown values", "--max-operations") &&
           is_within(machine, machine->stack.frames.count, limits->max_call_depth, "nested calls",
                     "--max-call-depth") &&
           is_within(machine, memory_held(machine), limits->max_memory, "bytes of memory",
                     "--max-memory");
}
