// What the command tells the user. Only results and requested text go to stdout.
#ifndef ASSIGNER_CLI_MESSAGES_H
#define ASSIGNER_CLI_MESSAGES_H

#include <stdbool.h>
#include <stddef.h>

#include "assigner/error.h"

// Reports a mistake on the command line, with a pointer to the help. Always false.
bool usage_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

// An assigner_printer.
void print_to_stderr(void *context, const char *text, size_t size);

// Prints the error if there is one, and otherwise makes sure that stdout took everything.
// Returns the exit status.
int finish(const assigner_error *error);

#endif
