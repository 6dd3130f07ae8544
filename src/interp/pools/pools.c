// Pools, step by step, and why they admit only the true run.
//
//   search.c, segment.c, shapes.c         run each segment on unknown state, until nothing widens
//   cuts.c                                chooses where else to cut
//   ram.c, cells.c, headers.c, objects.c  turn accesses and allocations into records
//   instance.c, budget.c                  make each segment a unit, with so many instances
//   top.c                                 ties them to the *top*, the circuit outside the pools
//
// An instance guesses whether it is in use, its first state, and what it finds in memory; the
// honest guesses come from trace/scout.h. It *takes* a record with count -1, and *offers* one with
// a count that is not negative. An idle one does neither. All records are in one tally:
//
//   jump    (clock, frame, registers), a kind for each segment. Offered on leaving for that
//           segment, and taken by an instance of it.
//   wait    (callee's frame, frame, registers), a kind for each segment after a call. Offered where
//           the call began, unless it returned there.
//   return  (frame, clock, results), a kind for each function. Taken together with a wait.
//   result  Offered by the segment that waits for the entry. The top takes it just if it departed.
//   cell    (allocation, offset, value, time); headers likewise. Each is offered at most once, and
//           an access takes one of an earlier time.
//   table   (allocation or frame, offset, value), for what is set once. Any number may take it.
//
// Suppose that they cancel. An instance in use takes exactly one jump or return. Its paths exclude
// each other, so it offers at most one jump, return or result, and the top at most one jump. So the
// instances form one path from the top back to it, and perhaps cycles. But each adds a positive
// constant to the clock, over the integers, so there is no cycle. The values that an instance
// passes over are its *ticks*. They name its frames and allocations and time its accesses, so no
// two of these share one. A prover therefore cannot:
//
// - Skip, repeat, add or reorder a step. The next instance takes the very segment and registers
//   that this one offers, each offer is made once, and the clock rises along the path.
// - Stop early. The path ends only in the result, which takes the return of the top's own entry
//   frame, and no wait may be left over.
// - Return to another caller. The return and the wait share one guess for the frame. A frame keeps
//   its tick until it returns, and only its caller offers a wait for that tick.
// - Read a stale value. A place has one first record (top.c, headers.c), and the accesses to it
//   chain from there (cells.c). What is set once has one value (invariants.c).
// - Access what is not there. Such a place has no record (ram.c). Where a size or a life is not
//   known, the access must end within its header's size, which is 0 once freed (headers.c).
// - Choose a value after the challenge. The ports and the top's records are hashed, every guess is
//   a slice of a port (instance.c), and the guesses that lowering adds cannot change a value.
//
// By induction along the path, each instance has the state and the memory of the true run, and its
// constraints are those of the code, failures included. A run that needs more than the budget has
// no such path, and a guess that the budget makes too narrow matches no record (shapes.c).
//
// All this is exact once the records cancel. So the whole error is that of one tally
// (trace/tally.h), where n counts the records of the top and of all instances, idle ones included.
#include "interp/pools/pools.h"

#include "interp/pools/state.h"

static const Pooler TOP_HOOKS = {.departs = depart_before};

const Pooler SEGMENT_HOOKS = {.departs = depart_before,
                              .access = ram_access,
                              .move = pooled_move,
                              .allocate = ram_allocate,
                              .deallocate = ram_deallocate,
                              .call = pooled_call,
                              .find_callees = pooled_callees,
                              .find_origin = pointer_find_origin,
                              .can_snapshot = origin_is_at_hand,
                              .share = origin_escapes,
                              .keep = allocation_escapes,
                              .leave = pooled_return};

bool pools_open(Machine *machine) {
    uint32_t functions = machine->module->function_count;
    Pools *pools = machine->pools = calloc(1, sizeof *pools);
    if (pools) {
        pools->top = machine;
        pools->live_in = ARENA_NEW(&pools->arena, const uint64_t *, functions);
        pools->returns = ARENA_NEW(&pools->arena, Passage, functions);
        pools->repeats = ARENA_NEW(&pools->arena, bool, functions);
        pools->invariants = ARENA_NEW(&pools->arena, Shape *, functions);
        machine->pooler = &TOP_HOOKS;
    }
    return machine_got_memory(machine, pools && pools->live_in && pools->returns &&
                                           pools->repeats && pools->invariants);
}

bool pools_have_departures(const Machine *machine) {
    return machine->pools && machine->pools->departures.count;
}

static uint64_t hash_name(uint64_t hash, const IrFunction *function) {
    return hash_mix(hash, function ? hash_bytes(function->name, strlen(function->name)) : 0);
}

static void survey_pools(Pools *pools) {
    Machine *top = pools->top;
    PoolSurvey *survey = &top->execution->survey;
    uint64_t hash = 0;
    survey->first_tick = pools->top_ticks + 1;
    survey->first_inner = pools->first_inner;
    survey->size_bits = num_width(num_small((int64_t)pools->largest_size | 1));
    survey->has_sparse = pools->has_sparse;
    for (size_t i = 0; i < pools->segments.count; i++) {
        const Segment *segment = segment_at(pools, i);
        Point point = segment->point;
        const IrFunction *function = point.flow ? point.flow->function : NULL;
        hash = hash_name(hash_name(hash, function), point.callee);
        hash =
            hash_mix(hash, function ? (uint64_t)(point.instruction - function->instructions) : 0);
        MACHINE_PUSH(top, &survey->pools,
                     (PoolFacts){.most_runs = segment->most_runs, .ticks = segment->body.ticks});
        for (size_t k = 0; k < segment->body.edges.count; k++) {
            MACHINE_PUSH(top, &survey->edges,
                         (PoolEdge){(uint32_t)i, segment->body.edges.items[k].segment});
        }
    }
    survey->checksum = (uint32_t)(hash >> 32);
}

static void note_counters(Counting *all, const Shape *shapes, size_t count) {
    for (size_t i = 0; shapes && i < count; i++) {
        Counting one = shapes[i].counting;
        all->seed_bits = one.seed_bits > all->seed_bits ? one.seed_bits : all->seed_bits;
        all->step_bits = one.step_bits > all->step_bits ? one.step_bits : all->step_bits;
    }
}

Counting pools_counting(const Pools *pools) {
    const IrModule *module = pools->top->module;
    Counting all = {0};
    for (size_t i = 0; i < pools->segments.count; i++) {
        note_counters(&all, segment_at(pools, i)->state.shapes, segment_at(pools, i)->state.count);
    }
    for (uint32_t i = 0; i < module->function_count; i++) {
        const Flow *flow = pools->top->execution->flows[i];
        note_counters(&all, pools->returns[i].shapes, pools->returns[i].count);
        note_counters(&all, pools->invariants[i], flow ? flow->slot_count : 0);
    }
    for (size_t i = 0; i < pools->objects.count; i++) {
        const Object *object = pools->objects.items[i].object;
        for (size_t k = 0; object && k < object->banks.count; k++) {
            note_counters(&all, &object->banks.items[k].shape, 1);
        }
    }
    return all;
}

static bool accepts_job(Machine *machine) {
    machine->outer_site = machine->pools->departures.items[0].site;
    if (!tally_suits_field(machine->trace)) {
        machine_refuse(
            machine,
            "the data steers this code, and a budget for that needs a field of 250 bits or more");
    } else if (machine->memory.next_number >= FIRST_LOCAL / 4) {
        machine_refuse(machine,
                       "the program makes more than %d allocations before this, which is the limit "
                       "with a budget",
                       FIRST_LOCAL / 4);
    }
    return diag_ok(machine->diag);
}

void pools_close(Machine *machine, const IrType *type, Value sret, ValueList *result) {
    Pools *pools = machine->pools;
    uint32_t first_failure = (uint32_t)machine->execution->failures.count;
    pools->result_type = type;
    pools->first_inner = (machine->memory.next_number + 1) / 2 * 2;
    for (size_t i = 0; i < pools->departures.count; i++) {
        Guard guard = pools->departures.items[i].guard;
        pools->departed = i ? guard_join(&machine->guards, guard, pools->departed) : guard;
    }
    pools->departed = guard_settle(&machine->guards, pools->departed);
    if (!accepts_job(machine) ||
        !machine_got_memory(machine, VEC_RESIZE(result, type->leaves + 1))) {
        return;
    }
    search_segments(pools, sret);
    if (diag_ok(machine->diag)) {
        survey_pools(pools);
        top_build(pools, first_failure, sret, result);
    }
    machine->guard = pools->departed;
}

void pools_free(Machine *machine) {
    Pools *pools = machine->pools;
    if (!pools) {
        return;
    }
    objects_forget(pools);
    segments_free(pools);
    departures_free(&pools->departures);
    INTERN_FREE(&pools->points);
    INTERN_FREE(&pools->marks);
    INTERN_FREE(&pools->objects);
    arena_free(&pools->arena);
    free(pools);
    machine->pools = NULL;
}
