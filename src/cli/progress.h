// A line on the terminal that shows what a long run is doing. Any thread may call these.
#ifndef ASSIGNER_CLI_PROGRESS_H
#define ASSIGNER_CLI_PROGRESS_H

#include <pthread.h>
#include <stdint.h>

#include "assigner/assigner.h"
#include "cli/messages.h"

typedef struct {
    LogLevel level;
    double start;
    pthread_mutex_t lock; // of the rest, and of stderr
    pthread_cond_t stopped;
    pthread_t painter;
    bool is_painting;
    const char *activity;
    uint64_t lines;  // of a batch
    double fraction; // negative if unknown
    int width;       // of what is on the screen
} Progress;

// Shows nothing unless stderr is a terminal, and the run takes a while.
void progress_start(Progress *progress, LogLevel level);

// Wipes the line for good. It may be called again.
void progress_stop(Progress *progress);

double progress_seconds(const Progress *progress);

// An assigner_progress.
void progress_begin(void *progress, const char *activity);

// Counts a line of a batch.
void progress_advance(Progress *progress, double fraction);

// These keep their text apart from the line. The first is an assigner_printer.
void progress_print(void *progress, const char *text, size_t size);
void progress_message(Progress *progress, const assigner_error *message);
void progress_note(Progress *progress, assigner_diagnostic note);

#endif
