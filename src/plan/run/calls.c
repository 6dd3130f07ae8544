#include "plan/run/calls.h"

#include "support/pool.h"
#include "trace/trace.h"

// In words of code, each of which takes some nanoseconds.
enum { WORTH_THREADS = 1 << 16, TASK_WORDS = 1 << 14 };

typedef struct {
    Caller *caller;
    const UnitCode *unit;
    const uint64_t *calls;
    uint64_t *outputs;
} Batch;

static void copy_selected(const Selection *selection, const uint64_t *frame, uint64_t *to) {
    for (size_t i = 0; i < selection->ranges.count; i++) {
        WordRange range = selection->ranges.items[i];
        frame += range.skipped;
        memcpy(to, frame, range.taken * sizeof *to);
        frame += range.taken;
        to += range.taken;
    }
}

// The message breaks a tie, so the order of the calls never shows.
static void keep_lowest(uint32_t *failure, uint32_t *message, uint32_t other_failure,
                        uint32_t other_message) {
    if (other_failure < *failure || (other_failure == *failure && other_message < *message)) {
        *failure = other_failure;
        *message = other_message;
    }
}

static bool run_call(const Batch *batch, uint64_t index, CodeRun *instance, Worker *worker) {
    const UnitCode *unit = batch->unit;
    const uint64_t *at = batch->calls + index * call_size(unit);
    uint64_t *memory = batch->caller->run->memory;
    CallHead call = call_at(at);
    if (!code_run_instance(&unit->code, instance, memory, at + WORDS_OF(CallHead))) {
        return false;
    }
    copy_selected(&unit->outputs, worker->frame, batch->outputs + index * unit->outputs.size);
    copy_selected(&unit->kept, worker->frame,
                  memory + unit->first_block + call.instance * unit->kept.size);
    uint32_t failure = instance->failure;
    if (failure != NO_FAILURE) {
        keep_lowest(&worker->failure, &worker->message,
                    failure == FAILURE_INTERNAL ? failure : call.first_failure + failure,
                    batch->caller->code->message_tables[call.first_message + instance->message]);
    }
    return true;
}

static bool has_frame(Worker *worker, uint64_t size) {
    if (worker->frame_size < size) {
        free(worker->frame);
        worker->frame = malloc(size * sizeof *worker->frame);
        worker->frame_size = worker->frame ? size : 0;
    }
    return worker->frame != NULL;
}

static bool run_calls(const Batch *batch, PoolTask task, NumPool *numbers) {
    const CodeRun *top = batch->caller->run;
    Worker *worker = &batch->caller->workers.items[task.worker];
    if (!has_frame(worker, batch->unit->code.memory_size)) {
        return diag_out_of_memory(numbers->diag);
    }
    Advisor advisor;
    CodeRun instance = {.memory = worker->frame};
    advising_init(&instance.advising, numbers, advise, &advisor);
    bool done = true;
    for (uint64_t i = task.first; done && i < task.end; i++) {
        advisor = (Advisor){
            .numbers = numbers, .run_hint = top->run_hint, .hint_context = top->hint_context};
        advising_restart(&instance.advising);
        done = run_call(batch, i, &instance, worker);
        advisor_free(&advisor);
    }
    advising_free(&instance.advising);
    return done;
}

// The numbers of its advice last no longer than the task.
static bool run_task(void *batch, PoolTask task, Diag *diag) {
    NumPool numbers;
    num_pool_init(&numbers, diag);
    bool done = run_calls(batch, task, &numbers);
    num_pool_free(&numbers);
    return done;
}

bool caller_run(Caller *caller, Head head, const uint64_t *at, uint64_t *result) {
    CodeRun *run = caller->run;
    NumPool *numbers = run->advising.numbers;
    const UnitCode *unit = &caller->code->units[*at];
    Batch batch = {caller, unit, at + 1, result + SPARE_WORDS};
    PoolJob job = {&batch, run_task, head.index, 1 + TASK_WORDS / (unit->code.count + 1)};
    // Hints share the run's interpreter and its numbers.
    bool is_spread = !unit->code.has_hints && head.index * unit->code.count >= WORTH_THREADS;
    unsigned threads = is_spread ? pool_workers(job, run->threads) : 1;
    while (caller->workers.count < threads) {
        if (!VEC_PUSH(&caller->workers, (Worker){.failure = NO_FAILURE})) {
            return diag_out_of_memory(numbers->diag);
        }
    }
    *result = 0;
    PoolTask whole = {.end = head.index};
    bool done = false;
    if (unit->code.has_hints) {
        done = run_calls(&batch, whole, numbers);
    } else if (is_spread) {
        done = pool_run(job, threads, numbers->diag);
    } else {
        done = run_task(&batch, whole, numbers->diag);
    }
    for (unsigned i = 0; i < threads; i++) {
        Worker worker = caller->workers.items[i];
        keep_lowest(&run->failure, &run->message, worker.failure, worker.message);
    }
    return done;
}

void caller_free(Caller *caller) {
    for (size_t i = 0; i < caller->workers.count; i++) {
        free(caller->workers.items[i].frame);
    }
    VEC_FREE(&caller->workers);
}
