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

// Stores a message, as the library does: the format starts with "place: error: ". Always false.
bool set_error(assigner_error *error, assigner_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline bool out_of_memory(assigner_error *error) {
    set_error(error, ASSIGNER_UNSUPPORTED, "assigner: error: out of memory");
    return false;
}

// Adds a line below the message.
void add_line(assigner_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Prints lines of the form "place: severity: what", in colour on a terminal.
void print_message(const char *message);

// The same for a note or a warning, if the level lets it through.
void print_note(LogLevel level, const char *note);

// Each is an assigner_printer.
void print_to_stdout(void *context, const char *text, size_t size);
void print_to_stderr(void *context, const char *text, size_t size);

#define STANDARD_OUTPUT ((assigner_printer){print_to_stdout, NULL})

// Whether stderr is a terminal that can redraw a line.
bool has_terminal(void);

// Whether the message starts with this path, which may be NULL.
bool is_about_file(const assigner_error *error, const char *path);

// Prints the error, with its line of source, or else makes sure that stdout took everything.
// Returns the exit status.
int finish(const assigner_error *error);

#endif
