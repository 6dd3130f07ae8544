// What the library asks of the LLVM module.
//
// LLVM aborts, crashes or prints on some damaged files, so a job runs in a forked worker. The
// worker builds its answer in a region that the parent allocated before the fork. The parent
// copies those bytes back to the same address, where the pointers in them are valid.
#ifndef ASSIGNER_FRONT_JOB_H
#define ASSIGNER_FRONT_JOB_H

#include "front/load.h"
#include "support/llvm_module.h"

typedef struct {
    Diag diag;
    void *result; // in the region
    size_t used;  // bytes of the region
    bool is_region_full;
} IrAnswer;

typedef struct IrJob IrJob;
struct IrJob {
    const IrSource *sources;
    size_t source_count;
    const char *runtime_path;  // may be NULL
    const NativeEntry *native; // for link_native
    unsigned char *region;     // zeroed
    size_t region_size;
    IrAnswer answer;
    int answer_pipe;
    void (*blame)(size_t source); // names the file at fault should the worker die from here on
    void (*finish)(IrJob *job) __attribute__((noreturn)); // sends the answer; ends the worker
};

typedef void IrTask(IrJob *job);

typedef struct {
    IrTask *decode;      // the result is an IrModule
    IrTask *print;       // the result is a string
    IrTask *link_native; // the result is a Text
} IrTasks;

#define IR_TASKS_TABLE ((LlvmTable){"libassigner_llvm.so", "assigner_ir_tasks"})

// The task's result, which lives in `arena`, or NULL.
void *ir_run_job(IrJob *job, IrTask *task, Arena *arena, Diag *diag);

#endif
