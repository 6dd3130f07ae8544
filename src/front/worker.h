// The forked side of a job.
#ifndef ASSIGNER_FRONT_WORKER_H
#define ASSIGNER_FRONT_WORKER_H

#include "front/job.h"

// On the worker's stderr, this byte starts a line with the index of the file being read.
#define WORKER_BLAME_MARK '\x1e'

_Noreturn void worker_main(IrJob *job, IrTask *task, int log_pipe);

// The sources' total size.
size_t job_input_size(const IrJob *job);

#endif
