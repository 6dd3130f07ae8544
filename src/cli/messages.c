#include "cli/messages.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/excerpt.h"

typedef struct {
    const char *label;
    const char *colour;
    bool shows_source;
} Severity;

static const Severity SEVERITIES[] = {{": error: ", "31", true},
                                      {": internal error: ", "31", true},
                                      {": warning: ", "35", false},
                                      {": note: ", "36", false}};

bool has_terminal(void) {
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
}

static bool has_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    return has_terminal() && !(refusal && *refusal);
}

// The message may quote the user's words, which must not drive the terminal.
__attribute__((format(printf, 2, 0))) static void append(assigner_error *error, const char *format,
                                                         va_list arguments) {
    size_t used = strlen(error->message);
    if (used && used + 1 < sizeof error->message) {
        error->message[used++] = '\n';
    }
    (void)vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    for (char *at = error->message + used; *at; at++) {
        if (iscntrl((unsigned char)*at)) {
            *at = '?';
        }
    }
}

bool set_error(assigner_error *error, assigner_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *error = (assigner_error){.status = status};
    append(error, format, arguments);
    va_end(arguments);
    return false;
}

void add_line(assigner_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(error, format, arguments);
    va_end(arguments);
}

bool usage_error(const char *format, ...) {
    assigner_error cause = {0};
    assigner_error error;
    va_list arguments;
    va_start(arguments, format);
    append(&cause, format, arguments);
    va_end(arguments);
    set_error(&error, ASSIGNER_BAD_INPUT, "assigner: error: %s; see --help", cause.message);
    print_message(error.message);
    return false;
}

// The first in the line, and where it starts.
static const Severity *find_severity(const char *line, size_t length, size_t *offset) {
    for (*offset = 0; *offset < length; ++*offset) {
        for (size_t i = 0; i < sizeof SEVERITIES / sizeof *SEVERITIES; i++) {
            if (strncmp(line + *offset, SEVERITIES[i].label, strlen(SEVERITIES[i].label)) == 0) {
                return &SEVERITIES[i];
            }
        }
    }
    return NULL;
}

static void print_line(const char *line, size_t length, bool is_coloured, bool quotes) {
    size_t place = 0;
    const Severity *severity = find_severity(line, length, &place);
    size_t heading = severity && is_coloured ? place + strlen(severity->label) : 0;
    if (heading) {
        (void)fprintf(stderr, "\033[1m%.*s:\033[%sm%s\033[0m", (int)place, line, severity->colour,
                      severity->label + 1);
    }
    (void)fprintf(stderr, "%.*s\n", (int)(length - heading), line + heading);
    if (quotes && severity && severity->shows_source) {
        excerpt_print(line, place, is_coloured);
    }
}

static void print_lines(const char *message, bool quotes) {
    bool is_coloured = has_colour();
    while (*message) {
        size_t length = strcspn(message, "\n");
        print_line(message, length, is_coloured, quotes);
        message += length + (message[length] == '\n');
    }
}

void print_message(const char *message) {
    print_lines(message, false);
}

bool is_about_file(const assigner_error *error, const char *path) {
    return path && strncmp(error->message, path, strlen(path)) == 0 &&
           error->message[strlen(path)] == ':';
}

// Text with no severity, such as a profile, was asked for.
void print_note(LogLevel level, const char *note) {
    size_t place = 0;
    const Severity *severity = find_severity(note, strcspn(note, "\n"), &place);
    bool is_warning = severity && strcmp(severity->label, ": warning: ") == 0;
    if (!severity || level <= (is_warning ? LOG_WARNINGS : LOG_NOTES)) {
        print_message(note);
    }
}

int finish(const assigner_error *error) {
    assigner_error own = {0};
    if (error->status == ASSIGNER_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        set_error(&own, ASSIGNER_BAD_INPUT, "assigner: error: cannot write to standard output: %s",
                  strerror(errno));
        error = &own;
    }
    if (error->status != ASSIGNER_OK) {
        print_lines(error->message, true);
    }
    return (int)error->status;
}

void print_to_stdout(void *context, const char *text, size_t size) {
    (void)context;
    (void)fwrite(text, 1, size, stdout);
}

void print_to_stderr(void *context, const char *text, size_t size) {
    (void)context;
    (void)fwrite(text, 1, size, stderr);
}
