#include "interp/machine/assertions.h"

#include <string.h>

#include "interp/machine/machine.h"

#define SEVERAL NUM_ONE

// The calls by which a program states what it proves. Any other failure only keeps an operation
// defined, which leaves the prover nearly all values.
static const char *const ASSERTING_CALLEES[] = {
    "__assert_fail",
    "__assigner_assert_fail",
    "llvm.assigner.exit.check",
    "llvm.trap",
    "llvm.debugtrap",
    "abort",
    "exit",
    "_Exit",
    "quick_exit",
    "_ZSt9terminatev",
    "__assigner_throw",
    "__cxa_allocate_exception",
    "__cxa_throw",
    "__cxa_rethrow",
    "__cxa_bad_cast",
};

// These too, except in Rust, where nearly all come from the standard library.
static const char *const ASSUMING_CALLEES[] = {"llvm.assume", "__assigner_check_assumption"};

// Through these, the C++ library checks its own bounds and sizes.
static const char *const INCIDENTAL_CALLERS[] = {
    "std::__glibcxx_assert_fail", "std::__throw_bad_alloc", "std::__throw_bad_array_new_length",
    "std::__throw_length_error"};

// What follows a dot names types or a variant.
static bool is_listed(const char *name, const char *const *list, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(list[i]);
        if (strncmp(name, list[i], length) == 0 && (!name[length] || name[length] == '.')) {
            return true;
        }
    }
    return false;
}

static bool is_assertion(const Execution *execution, Failure failure) {
    const IrModule *module = execution->job.module;
    Site site = execution->sites.items[failure.site];
    if (!site.instruction || site.instruction->opcode != IR_CALL) {
        return false;
    }
    IrOperand callee = site.instruction->operands[site.instruction->operand_count - 1];
    const IrConstant *constant = callee.is_constant ? &module->constants[callee.index] : NULL;
    if (!constant || constant->kind != IR_CONSTANT_FUNCTION) {
        return false;
    }
    const char *name = module->functions[constant->index].name;
    return (is_listed(name, ASSERTING_CALLEES, COUNT_OF(ASSERTING_CALLEES)) ||
            (is_listed(name, ASSUMING_CALLEES, COUNT_OF(ASSUMING_CALLEES)) &&
             !ir_is_rust(site.function->place.file))) &&
           !is_listed(site.function->source_name, INCIDENTAL_CALLERS, COUNT_OF(INCIDENTAL_CALLERS));
}

typedef struct {
    Guard guard;
    Guard decided; // the guard from the deciding branch that this one leads to, or NO_GUARD
} Step;

void assertions_free(Assertions *assertions) {
    VEC_FREE(&assertions->terms);
    VEC_FREE(&assertions->by_guard);
    VEC_FREE(&assertions->by_condition);
    VEC_FREE(&assertions->value_edges);
}

// NULL if there is nothing to note.
static Assertions *assertions_of(Machine *machine) {
    Execution *execution = machine->execution;
    if (!execution->has_own_hints || execution->job.trusts_hints ||
        machine->trace != &execution->trace) {
        return NULL;
    }
    Assertions *assertions = &execution->assertions;
    return VEC_RESIZE(&assertions->by_guard, machine->guards.nodes.count) ||
                   diag_out_of_memory(machine->diag)
               ? assertions
               : NULL;
}

void assertions_note_branch(Machine *machine, GuardPair sides) {
    Assertions *assertions = sides.if_set && sides.if_clear ? assertions_of(machine) : NULL;
    if (assertions) {
        const Frame *frame = machine_frame(machine);
        GuardHistory history = {.flow = frame->flow, .block = frame->flow->blocks[frame->position]};
        assertions->by_guard.items[sides.if_set] = history;
        assertions->by_guard.items[sides.if_clear] = history;
    }
}

static bool arrive_alike(const Flow *flow, uint32_t target, uint32_t a, uint32_t b) {
    const IrFunction *function = flow->function;
    const IrInstruction *phi = &function->instructions[function->blocks[target].first];
    for (; phi->opcode == IR_PHI; phi++) {
        IrOperand first = flow_incoming(flow, phi, a);
        IrOperand second = flow_incoming(flow, phi, b);
        if (first.is_constant != second.is_constant || first.index != second.index) {
            return false;
        }
    }
    return true;
}

// Whether two branches are parts of one condition. They are if one macro wrote both, or if the
// earlier one skips to where the later one may go.
static bool are_one_condition(Machine *machine, GuardHistory earlier, GuardHistory later) {
    if (!earlier.flow || earlier.flow != later.flow) {
        return false;
    }
    const IrFunction *function = earlier.flow->function;
    const IrInstruction *a = block_terminator(function, earlier.block);
    const IrInstruction *b = block_terminator(function, later.block);
    bool is_one = a == b || (a->place.column && a->place.line == b->place.line &&
                             a->place.column == b->place.column);
    for (uint32_t i = 0; !is_one && i < a->block_count && diag_ok(machine->diag); i++) {
        machine_spend(machine, b->block_count / SCANNED_PER_STEP);
        for (uint32_t k = 0; !is_one && k < b->block_count; k++) {
            is_one = a->blocks[i] == b->blocks[k] &&
                     arrive_alike(later.flow, a->blocks[i], earlier.block, later.block);
        }
    }
    return is_one;
}

// A failure without a condition of its own has that of the branches that lead to it.
static void count_deciding(Machine *machine, Assertions *assertions) {
    GuardHistory *history = assertions->by_guard.items;
    VEC(Step) steps = {0};
    bool done = MACHINE_PUSH(machine, &steps, (Step){machine->guard, NO_GUARD});
    while (done && steps.count) {
        Step step = steps.items[--steps.count];
        GuardNode node = machine->guards.nodes.items[step.guard];
        GuardHistory *own = &history[step.guard];
        if (step.guard <= GUARD_ALWAYS || own->is_counted) {
            continue;
        }
        if (node.joined[0] && !(step.decided && own->is_searched)) {
            own->is_searched = true;
            own->is_counted = !step.decided;
            done = MACHINE_PUSH(machine, &steps, (Step){node.joined[0], step.decided}) &&
                   MACHINE_PUSH(machine, &steps, (Step){node.joined[1], step.decided});
        } else if (!step.decided || are_one_condition(machine, *own, history[step.decided])) {
            own->is_counted = true;
            done = MACHINE_PUSH(machine, &assertions->terms, node.condition) &&
                   MACHINE_PUSH(machine, &steps, (Step){node.parent, step.guard});
        }
    }
    VEC_FREE(&steps);
}

// Whether the set has changed. It can do so twice.
static bool add_to(AssertionSet *set, AssertionSet more) {
    AssertionSet old = *set;
    *set = num_is(old, 0) || num_equal(old, more) ? more : SEVERAL;
    return !num_equal(old, *set);
}

// A condition counts once there are assertions on both its sides, unless they are one and the same.
static bool note_side(Machine *machine, Assertions *assertions, GuardNode node,
                      AssertionSet below) {
    Term opposite = machine->guards.nodes.items[node.sibling].condition;
    if (!term_is_node(node.condition) || !term_is_node(opposite)) {
        return true;
    }
    AssertionSet *here = &assertions->by_condition.items[term_index(node.condition)];
    AssertionSet there = assertions->by_condition.items[term_index(opposite)];
    return !add_to(here, below) || num_is(there, 0) ||
           (num_equal(*here, there) && !num_equal(there, SEVERAL)) ||
           MACHINE_PUSH(machine, &assertions->terms, node.condition);
}

// Threads that have joined make the same assertions, so only the first is noted for each of them.
static void count_choosing(Machine *machine, Assertions *assertions, AssertionSet assertion) {
    GuardHistory *history = assertions->by_guard.items;
    VEC(Guard) joined = {0};
    bool done = VEC_RESIZE(&assertions->by_condition, machine->trace->nodes.count) ||
                diag_out_of_memory(machine->diag);
    Guard guard = machine->guard;
    for (bool is_ancestor = true; done;) {
        GuardNode node = machine->guards.nodes.items[guard];
        AssertionSet *below = &history[guard].below;
        if (guard > GUARD_ALWAYS && (is_ancestor || num_is(*below, 0)) &&
            add_to(below, assertion)) {
            done = node.joined[0] ? MACHINE_PUSH(machine, &joined, node.joined[0]) &&
                                        MACHINE_PUSH(machine, &joined, node.joined[1])
                                  : note_side(machine, assertions, node, *below);
            guard = node.parent;
        } else if (joined.count) {
            guard = joined.items[--joined.count];
            is_ancestor = false;
        } else {
            break;
        }
    }
    VEC_FREE(&joined);
}

void assertions_note_failure(Machine *machine, Failure failure, Term bit) {
    Assertions *assertions = assertions_of(machine);
    if (!assertions || failure.site == IR_NONE || !is_assertion(machine->execution, failure)) {
        return;
    }
    if (term_is_node(bit)) {
        MACHINE_PUSH(machine, &assertions->terms, bit);
    } else {
        const GuardNode *node = &machine->guards.nodes.items[machine->guard];
        bit = node->sibling ? node->condition : node->term;
        count_deciding(machine, assertions);
    }
    count_choosing(machine, assertions, bit);
}

void assertions_add_edges(Assertions *assertions, Trace *trace, Term term, Num edges) {
    NumList *known = &assertions->value_edges;
    if (term_is_constant(term) || num_is(edges, 0)) {
        return;
    }
    size_t node = term_index(term);
    if (node >= known->count && !VEC_RESIZE(known, node + 1)) {
        diag_out_of_memory(trace->diag);
        return;
    }
    known->items[node] = num_or(trace->numbers, known->items[node], edges);
}

void assertions_mark_value(Assertions *assertions, Trace *trace, Term term) {
    Num top = num_power_of_two(trace->numbers, trace_width(trace, term));
    assertions_add_edges(assertions, trace, term, num_or(trace->numbers, NUM_ONE, top));
}

// A variable with fewer bits than it has room for holds a shifted or masked value, and no member.
void assertions_note_load(Machine *machine, Term bits, const IrType *type) {
    Execution *execution = machine->execution;
    if (execution->has_own_hints && machine->trace == &execution->trace &&
        trace_width(&execution->trace, bits) == type->bits) {
        assertions_mark_value(&execution->assertions, &execution->trace, bits);
    }
}
