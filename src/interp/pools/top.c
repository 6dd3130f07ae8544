// The part of the pools that is in the top's trace: the first records, the instances, and the last.
//
// One answer: the top offers a record for each departure under its guard, of which at most one
// holds, and takes the result just if one does. Each place of an object is listed once. Those of
// the blank cells rise strictly and have odd origins, which only sparse allocations get.
#include "interp/pools/budget.h"
#include "interp/pools/state.h"
#include "trace/modular.h"
#include "trace/node.h"

#define REFIT "; fit one to it with --budget fit"

typedef struct {
    Pools *pools;
    Machine *machine;
    Trace *trace;
    const PoolSurvey *survey;
    PoolBudget budget;
    uint32_t first_failure;
    ScoutHeading heading;
    Widths widths;
    VEC(ScoutSegment) scouts;
    FirstCellSet cells;
    TermList exits;
    EntryList entries;
    size_t first_unit;
    VEC(PortList) kept_ports; // by segment
    Term advice;
    uint32_t next_output;
} Top;

static uint32_t add_flag(Top *top, const Point *point, const char *cause) {
    Machine *machine = top->machine;
    Execution *execution = machine->execution;
    Site site = {NULL, execution->job.entry, IR_NONE};
    if (point && point->flow) {
        site = (Site){point_landmark(*point), point->flow->function,
                      site_of_callers(top->pools, point->flow->function)};
    }
    MACHINE_PUSH(machine, &execution->sites, site);
    MACHINE_PUSH(machine, &execution->failures,
                 (Failure){cause, ASSIGNER_FAILED, (uint32_t)execution->sites.count - 1});
    return top->heading.flag_count++;
}

static void list_checks(Top *top, Body *body) {
    for (size_t i = 0; i < body->scout.checks.count; i++) {
        body->scout.checks.items[i].flag -= top->first_failure;
    }
    for (size_t i = 0; i < body->trace.requirements.count; i++) {
        Requirement requirement = body->trace.requirements.items[i];
        if (requirement.failure != FAILURE_INTERNAL) {
            ScoutCheck check = {trace_sub(&body->trace, requirement.term, requirement.value),
                                requirement.failure - top->first_failure};
            MACHINE_PUSH(top->machine, &body->scout.checks, check);
        }
    }
}

static void build_unit(Top *top, Segment *segment, Share share) {
    Machine *machine = top->machine;
    UnitList *units = &machine->execution->units;
    Widths widths = top->widths;
    Unit unit = {0};
    widths.number_bits = share.is_wide ? 0 : widths.number_bits;
    uint32_t misfit = add_flag(
        top, &segment->point,
        widths.size_bits == MOST_SIZE_BITS && share.is_wide
            ? "an allocation has 2 GB or more, which is the limit with a budget"
            : "an allocation or a pointer is larger than the budget allows for this input" REFIT);
    instance_build(&segment->body, widths, misfit, &unit);
    if (!unit_finish(&unit, units, &top->kept_ports.items[segment->number]) ||
        !MACHINE_PUSH(machine, units, unit)) {
        unit_free(&unit);
    }
    machine->budget.placed += unit.size * share.instances;
    machine_within_limits(machine);
}

static uint64_t estimate_cost(Top *top, Body *body) {
    static const Widths USUAL = {USUAL_TICK_BITS, USUAL_SIZE_BITS, USUAL_COUNTER_BITS,
                                 USUAL_READ_BITS, USUAL_NUMBER_BITS};
    size_t checks = body->scout.checks.count;
    Unit unit = {0};
    PortList kept = {0};
    instance_build(body, USUAL, 0, &unit);
    uint64_t cost =
        unit_finish(&unit, &top->machine->execution->units, &kept) ? unit_cost(&unit) : 0;
    body->scout.checks.count = checks;
    body->scout.outputs.count = 0;
    unit_free(&unit);
    VEC_FREE(&kept);
    return cost;
}

static void prepare_segment(Top *top, Segment *segment) {
    Machine *machine = top->machine;
    Body *body = &segment->body;
    list_checks(top, body);
    body->scout.trace = &body->trace;
    if (top->heading.is_fitting) {
        machine->execution->survey.pools.items[segment->number].cost = estimate_cost(top, body);
        instance_measure(body);
        body->scout.exhausted_flag = add_flag(
            top, &segment->point, "the program runs longer on this input than any --budget allows");
    } else {
        Share share = top->budget.shares.items[segment->number];
        build_unit(top, segment, share);
        body->scout.instances = share.instances;
        body->scout.exhausted_flag =
            add_flag(top, &segment->point,
                     machine_format(machine,
                                    "this input runs the code here more often than the %u times "
                                    "that the budget allows" REFIT,
                                    share.instances));
    }
    MACHINE_PUSH(machine, &top->scouts, body->scout);
}

static void add_first_cell(Top *top, Space space, Term origin, uint64_t offset, Term value) {
    CellKey key = {num_small(space), origin, num_small((int64_t)offset)};
    machine_got_memory(top->machine,
                       INTERN(&top->cells, (&(FirstCell){key, value, NUM_ONE}), key, key));
}

static void list_first_cells(Top *top, const Object *object) {
    Machine *machine = top->machine;
    Term origin = num_small(object->number);
    if (object->has_header) {
        add_first_cell(top, SPACE_HEADERS, origin, 0, object_header(top->pools, object));
    }
    for (uint64_t at = 0;
         object->is_shared && at < object->allocation->capacity && diag_ok(machine->diag);
         at += CELL_BYTES) {
        add_first_cell(top, SPACE_CELLS, origin, at,
                       value_release(machine, object_read(top->pools, object, at, CELL_BYTES)));
    }
    for (size_t i = 0; object_is_banked(object, false) && i < object->banks.count; i++) {
        Bank bank = object->banks.items[i];
        origin = bank_origin(object, &object->banks.items[i]);
        for (uint64_t at = bank.bytes.start;
             bank.is_opened && at < bank.bytes.end && diag_ok(machine->diag);
             at += bank.cell_bytes) {
            Value value = object_read(top->pools, object, at, bank.cell_bytes);
            add_first_cell(top, bank.is_written ? SPACE_CELLS : SPACE_TABLES, origin, at,
                           shape_encode(machine, bank.shape, value, 8 * bank.cell_bytes).bits);
        }
    }
}

static void send_first_records(Top *top, Value sret) {
    Pools *pools = top->pools;
    Machine *machine = top->machine;
    Sender sender = {machine,
                     num_small((int64_t)top->survey->first_tick),
                     0,
                     &pools->top_edges,
                     &top->entries,
                     &top->exits,
                     &top->cells};
    for (size_t i = 0; i < pools->departures.count && diag_ok(machine->diag); i++) {
        send_departure(&sender, &pools->departures.items[i], sret);
    }
    machine->guard = pools->departed;
    for (size_t i = 0; i < pools->objects.count && diag_ok(machine->diag); i++) {
        if (pools->objects.items[i].object) {
            list_first_cells(top, pools->objects.items[i].object);
        }
    }
    machine->guard = pools->departed;
}

static Term next_element(Top *top) {
    return trace_pick_element(top->trace, top->advice, top->next_output++);
}

static Term next_number(Top *top, uint32_t bits) {
    return trace_pick(top->trace, top->advice, top->next_output++, 0, bits);
}

// A flag only tells the user why the tally would not cancel.
static void ask_scout(Top *top) {
    Machine *machine = top->machine;
    TermList arguments = {0};
    bool done = scout_write(&arguments, top->heading, top->scouts.items, top->trace->numbers) &&
                VEC_PUSH(&arguments, num_small((int64_t)top->cells.count));
    for (size_t i = 0; done && i < top->cells.count; i++) {
        FirstCell cell = top->cells.items[i];
        done = VEC_PUSH(&arguments, cell.key.space) && VEC_PUSH(&arguments, cell.key.origin) &&
               VEC_PUSH(&arguments, cell.key.offset) && VEC_PUSH(&arguments, cell.value);
    }
    for (size_t i = 0; done && i < top->exits.count; i++) {
        done = VEC_PUSH(&arguments, top->exits.items[i]);
    }
    if (machine_got_memory(machine, done)) {
        top->advice = trace_advice(top->trace, ADVICE_SCOUT,
                                   trace_list(top->trace, arguments.items, arguments.count), 0);
    }
    for (uint32_t i = 0; i < top->heading.flag_count && diag_ok(machine->diag); i++) {
        trace_require(top->trace, next_element(top), NUM_ZERO, top->first_failure + i);
    }
    VEC_FREE(&arguments);
}

// The most times that the instances could read a table.
typedef struct {
    Term origin;
    int64_t count;
} Lookups;

typedef INTERNED(Lookups) LookupSet;

static void count_lookups(const Top *top, LookupSet *tables) {
    for (size_t i = 0; i < top->pools->segments.count; i++) {
        const EntryList *entries = &segment_at(top->pools, i)->body.entries;
        for (size_t k = 0; k < entries->count; k++) {
            if (entries->items[k].kind != SPACE_TABLES) {
                continue;
            }
            Lookups key = {entries->fields.items[entries->items[k].first], 0};
            Lookups *table = INTERN(tables, &key, origin, origin);
            if (machine_got_memory(top->machine, table)) {
                table->count += top->budget.shares.items[i].instances;
            }
        }
    }
}

static void offer_first_cells(Top *top) {
    LookupSet tables = {0};
    count_lookups(top, &tables);
    for (size_t i = 0; i < top->cells.count && diag_ok(top->machine->diag); i++) {
        FirstCell cell = top->cells.items[i];
        uint32_t bits = num_is(cell.key.space, SPACE_FRAMES) ? top->widths.read_bits : 1;
        if (num_is(cell.key.space, SPACE_TABLES)) {
            const Lookups *table =
                INTERN_FIND(&tables, &(Lookups){.origin = cell.key.origin}, origin, origin);
            bits = table ? num_width(num_small(table->count)) : 0;
        }
        Term reads = trace_mul(top->trace, cell.guard, next_number(top, bits));
        entries_add_cell(&top->entries, top->trace, reads, cell.key, cell.value, NUM_ZERO);
    }
    INTERN_FREE(&tables);
}

static void take_result(Top *top, ValueList *result) {
    Machine *machine = top->machine;
    const Passage *passage = &top->pools->result;
    for (size_t i = 0; i < passage->count; i++) {
        const IrType *type = passage->types[i];
        Num modulus = type->kind == IR_TYPE_FIELD ? machine_modulus(machine, type) : NUM_ZERO;
        Term bits = num_equal(modulus, top->trace->modulus) ? next_element(top)
                                                            : next_number(top, type->bits);
        bits = num_is(modulus, 0)
                   ? bits
                   : trace_require_below(top->trace, bits, modulus, FAILURE_INTERNAL);
        result->items[i] = (Value){bits, NUM_ZERO};
    }
    if (passage->kind) {
        entries_add_passage(&top->entries, machine,
                            trace_sub(top->trace, NUM_ZERO, machine_guard(machine)), passage,
                            result->items);
    }
}

static void offer_blank_cells(Top *top) {
    Trace *trace = top->trace;
    Term origin = num_small(top->pools->first_inner + (int64_t)1);
    Term next_offset = NUM_ZERO;
    uint32_t word_bits = top->widths.size_bits > 3 ? top->widths.size_bits - 3 : 0;
    for (uint32_t i = 0; i < top->budget.blank_cells && diag_ok(trace->diag); i++) {
        Term is_used = next_number(top, 1);
        Term step = next_number(top, top->widths.tick_bits);
        Term gap = trace_mul(trace, next_number(top, word_bits), num_small(CELL_BYTES));
        Term offset = trace_add(
            trace, trace_select(trace, trace_is_zero(trace, step), next_offset, NUM_ZERO), gap);
        origin = trace_add(trace, origin, trace_shift_left(trace, step, 1));
        entries_add_cell(&top->entries, trace, is_used,
                         (CellKey){num_small(SPACE_CELLS), origin, offset}, NUM_ZERO, NUM_ZERO);
        next_offset = trace_add(trace, offset, num_small(CELL_BYTES));
    }
}

// `first_output` is that of the first port.
static Term call_instances(Top *top, uint32_t first_output, Challenge challenge) {
    Machine *machine = top->machine;
    Trace *trace = top->trace;
    TermList ports = {0};
    TermList arguments = {0};
    Term sum = NUM_ZERO;
    top->next_output = first_output;
    for (size_t i = 0; i < top->scouts.count; i++) {
        const PortList *kept = &top->kept_ports.items[i];
        size_t count = top->scouts.items[i].outputs.count;
        bool done = machine_got_memory(machine, VEC_RESIZE(&ports, count + 2) &&
                                                    VEC_RESIZE(&arguments, kept->count));
        for (uint32_t left = top->scouts.items[i].instances; done && left && diag_ok(machine->diag);
             left--) {
            for (size_t k = 0; k < count; k++) {
                ports.items[k] = next_element(top);
            }
            ports.items[count] = challenge.point;
            ports.items[count + 1] = challenge.weight;
            for (size_t k = 0; k < kept->count; k++) {
                arguments.items[k] = ports.items[kept->items[k]];
            }
            Term call = trace_call(trace, (uint32_t)(top->first_unit + i), &arguments);
            trace_require(trace, call, NUM_ZERO, top->first_failure);
            sum = trace_field_add(
                trace, sum,
                trace_result(trace, call, 0,
                             (Node){.is_private = true, .range.high = trace->last_residue}));
        }
    }
    VEC_FREE(&ports);
    VEC_FREE(&arguments);
    return sum;
}

static void close_tally(Top *top) {
    Tally tally = {.trace = top->trace, .units = &top->machine->execution->units};
    uint32_t first_output = top->next_output;
    for (size_t i = 0; i < top->entries.count; i++) {
        tally_add(&tally, top->entries.items[i].count,
                  entry_record(&top->entries, top->entries.items[i]));
    }
    for (size_t i = 0; i < top->scouts.count; i++) {
        const ScoutSegment *scout = &top->scouts.items[i];
        for (size_t k = 0; k < scout->instances * scout->outputs.count && diag_ok(top->trace->diag);
             k++) {
            tally_commit(&tally, next_element(top));
        }
    }
    tally_close(&tally, call_instances(top, first_output, tally_draw(&tally)));
}

static void list_measures(Top *top) {
    enum { MEASURES_PER_POOL = 3 };
    TermList *measures = &top->machine->execution->survey.measures;
    for (size_t i = 0; i < 1 + MEASURES_PER_POOL * top->scouts.count; i++) {
        MACHINE_PUSH(top->machine, measures, next_number(top, IR_POINTER_BITS));
    }
}

static void spread_evenly(Top *top) {
    PoolBudget *budget = &top->budget;
    const PoolSurvey *survey = top->survey;
    uint32_t bits = num_width(
        num_from_u64(top->trace->numbers, top->machine->execution->job.limits.max_allocation));
    budget->checksum = survey->checksum;
    budget->size_bits = survey->has_sparse ? smaller(bits, OFFSET_BITS) : 0;
    budget->blank_cells = survey->has_sparse ? budget->each : 0;
    for (size_t i = 0; i < survey->pools.count; i++) {
        uint32_t most = survey->pools.items[i].most_runs;
        MACHINE_PUSH(top->machine, &budget->shares,
                     (Share){most < budget->each ? most : budget->each, true});
    }
}

static bool read_budget(Top *top) {
    Machine *machine = top->machine;
    const PoolSurvey *survey = top->survey;
    PoolBudget *budget = &top->budget;
    if (!budget_parse(budget, machine->execution->job.budget, machine->diag)) {
        return false;
    }
    if (budget->each) {
        spread_evenly(top);
    }
    if (budget->checksum != survey->checksum || budget->shares.count != survey->pools.count) {
        return DIAG_FAIL(machine->diag, ASSIGNER_BAD_INPUT, NOWHERE,
                         "the budget was fitted to another program, or with other options or "
                         "lengths; fit one to this with --budget fit");
    }
    uint64_t ticks = budget_count_ticks(budget, survey);
    if (ticks >> TICK_BITS) {
        return DIAG_FAIL_CODE(machine->diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE,
                              "the budget has more than %d instances, or 2^%d accesses to memory, "
                              "which are the limits",
                              MOST_INSTANCES, TICK_BITS);
    }
    // A counter takes at most a step for each tick.
    Counting counting = pools_counting(top->pools);
    int64_t farthest = ((int64_t)1 << counting.seed_bits) +
                       (((int64_t)1 << counting.step_bits) - 1) * (int64_t)ticks;
    int64_t instances = 0;
    uint64_t travel = 0;
    for (size_t i = 0; i < budget->shares.count; i++) {
        instances += budget->shares.items[i].instances;
        travel += budget->shares.items[i].instances * segment_at(top->pools, i)->body.travel;
    }
    if (travel >> TRAVEL_BITS) {
        return DIAG_FAIL_CODE(machine->diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE,
                              "with this budget a pointer could move by 2^%d bytes in small steps, "
                              "which is the limit",
                              TRAVEL_BITS);
    }
    uint32_t size_bits =
        budget->size_bits > survey->size_bits ? budget->size_bits : survey->size_bits;
    top->widths = (Widths){.tick_bits = num_width(num_small((int64_t)ticks)),
                           .size_bits = smaller(size_bits, MOST_SIZE_BITS),
                           .counter_bits = num_width(num_small(farthest)),
                           .read_bits = num_width(num_small(instances | 1)),
                           .number_bits = budget_number_bits(ticks, survey)};
    if (top->widths.counter_bits > COUNTER_BITS) {
        return DIAG_FAIL_CODE(machine->diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE,
                              "with this budget a counter could pass 2^%d, which is the limit",
                              COUNTER_BITS);
    }
    top->heading.blank_cells = budget->blank_cells;
    return machine_got_memory(machine, VEC_RESIZE(&top->kept_ports, survey->pools.count));
}

static void build(Top *top, Value sret, ValueList *result) {
    Machine *machine = top->machine;
    for (size_t i = 0; i < top->pools->segments.count && diag_ok(machine->diag); i++) {
        prepare_segment(top, segment_at(top->pools, i));
    }
    top->heading.blank_flag =
        add_flag(top, NULL, "this input uses more memory than the budget allows" REFIT);
    send_first_records(top, sret);
    // The units are made, and records of other shapes could be mistaken for theirs.
    if (top->pools->has_widened || top->pools->needs_new_search) {
        diag_report(machine->diag, ASSIGNER_INTERNAL, NOWHERE,
                    "the flat run passes something that the segments do not expect");
    }
    top->trace->site = 0;
    if (diag_ok(machine->diag)) {
        ask_scout(top);
    }
    if (top->heading.is_fitting) {
        list_measures(top);
    } else if (diag_ok(machine->diag)) {
        offer_first_cells(top);
        take_result(top, result);
        offer_blank_cells(top);
        close_tally(top);
    }
}

void top_build(Pools *pools, uint32_t first_failure, Value sret, ValueList *result) {
    Machine *machine = pools->top;
    Execution *execution = machine->execution;
    Top top = {.pools = pools,
               .machine = machine,
               .trace = machine->trace,
               .survey = &execution->survey,
               .first_failure = first_failure,
               .heading = {.modulus = machine->trace->modulus,
                           .is_fitting = budget_is_to_fit(execution->job.budget),
                           .first_inner = pools->first_inner,
                           .flag_count = (uint32_t)execution->failures.count - first_failure,
                           .result_count = (uint32_t)pools->result.count,
                           .segment_count = (uint32_t)pools->segments.count},
               .first_unit = execution->units.count};
    if (top.heading.is_fitting || read_budget(&top)) {
        build(&top, sret, result);
    }
    for (size_t i = 0; i < top.kept_ports.count; i++) {
        VEC_FREE(&top.kept_ports.items[i]);
    }
    budget_free(&top.budget);
    VEC_FREE(&top.scouts);
    INTERN_FREE(&top.cells);
    VEC_FREE(&top.exits);
    entry_list_free(&top.entries);
    VEC_FREE(&top.kept_ports);
}
