// What the command tells the user. Only results and requested text go to stdout.
#ifndef ASSIGNER_CLI_MESSAGES_H
#define ASSIGNER_CLI_MESSAGES_H

#include <stdbool.h>
#include <stddef.h>

#include "assigner/error.h"

// The least that is worth printing.
typedef enum { LOG_DEBUG, LOG_NOTES, LOG_WARNINGS, LOG_ERRORS } LogLevel;

// Reports a mistake on the command line, with a pointer to the help. Always false.
bool usage_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define NO_FILE ((assigner_place){0})
#define IN_FILE(path) ((assigner_place){.file = (path)})

// Replaces what `error` holds. Always false.
bool set_error(assigner_error *error, assigner_status status, assigner_place place,
               const char *format, ...) __attribute__((format(printf, 4, 5)));

static inline bool out_of_memory(assigner_error *error) {
    set_error(error, ASSIGNER_UNSUPPORTED, NO_FILE, "out of memory");
    return false;
}

// Each adds below what `message` holds.
void add_line(assigner_error *message, assigner_severity severity, assigner_place place,
              const char *format, ...) __attribute__((format(printf, 4, 5)));
void add_lines(assigner_error *message, const assigner_error *lines);

// Prints "place: severity: what", in colour on a terminal, if the level lets it through.
void print_diagnostic(LogLevel level, assigner_diagnostic diagnostic);

// Prints every line, whatever the level.
void print_message(const assigner_error *message);

// Each is an assigner_printer.
void print_to_stdout(void *context, const char *text, size_t size);
void print_to_stderr(void *context, const char *text, size_t size);

#define STANDARD_OUTPUT ((assigner_printer){print_to_stdout, NULL})

// Whether stderr is a terminal that can redraw a line.
bool has_terminal(void);

// Whether the error's place is in this file, which may be NULL.
bool is_about_file(const assigner_error *error, const char *path);

// Prints the error, with its line of source, or else makes sure that stdout took everything.
// Returns the exit status.
int finish(const assigner_error *error);

// Prints to stderr, and only from C, C++ or IR: an input file may hold private values whichever
// flag named it.
void excerpt_print(assigner_place place, bool has_colour);

#endif
