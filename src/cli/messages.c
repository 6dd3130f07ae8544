#include "cli/messages.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool usage_error(const char *format, ...) {
    char message[ASSIGNER_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    // The message quotes the user's words, which must not drive the terminal.
    for (char *at = message; *at; at++) {
        if (iscntrl((unsigned char)*at)) {
            *at = '?';
        }
    }
    (void)fprintf(stderr, "assigner: error: %s; see --help\n", message);
    return false;
}

int finish(const assigner_error *error) {
    if (error->status != ASSIGNER_OK) {
        (void)fprintf(stderr, "%s\n", error->message);
        return (int)error->status;
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        (void)fprintf(stderr, "assigner: error: cannot write to standard output: %s\n",
                      strerror(errno));
        return ASSIGNER_BAD_INPUT;
    }
    return ASSIGNER_OK;
}

void print_to_stderr(void *context, const char *text, size_t size) {
    (void)context;
    (void)fwrite(text, 1, size, stderr);
}
