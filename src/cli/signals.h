// The signals that ask the command to end. It does end, by that signal, but leaves no temporary
// file.
#ifndef ASSIGNER_CLI_SIGNALS_H
#define ASSIGNER_CLI_SIGNALS_H

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>

void signals_install(void);

// For a thread that writes no files. The library holds signals back while it moves files into
// place, which is of no use if another thread takes them. Returns as pthread_create.
int signals_start_deaf_thread(pthread_t *thread, void *(*work)(void *), void *context);

typedef struct GateWriter {
    pthread_t thread;
    struct GateWriter *next;
} GateWriter;

// Where several threads write files, a signal waits at a gate for those that are being moved into
// place, and for nothing else.
typedef struct {
    pthread_mutex_t lock;
    GateWriter *writers;
    bool is_over;
    bool has_keeper;
    pthread_t keeper;
    sigset_t awaited;
    sigset_t usual_mask;
} SignalGate;

// It covers the calling thread, and those that it starts until it closes the gate.
void gate_open(SignalGate *gate);
void gate_close(SignalGate *gate);

// Around the writing, with one `writer` of the caller's. After a signal, neither returns.
void gate_enter(SignalGate *gate, GateWriter *writer);
void gate_leave(SignalGate *gate, GateWriter *writer);

#endif
