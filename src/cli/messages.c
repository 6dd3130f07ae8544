#include "cli/messages.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool has_terminal(void) {
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
}

static bool has_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    return has_terminal() && !(refusal && *refusal);
}

__attribute__((format(printf, 4, 0))) static void add_list(assigner_error *message,
                                                           assigner_severity severity,
                                                           assigner_place place, const char *format,
                                                           va_list arguments) {
    char text[ASSIGNER_MESSAGE_SIZE];
    (void)vsnprintf(text, sizeof text, format, arguments);
    assigner_error_add(message, (assigner_diagnostic){severity, place, text});
}

bool set_error(assigner_error *error, assigner_status status, assigner_place place,
               const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *error = (assigner_error){.status = status};
    add_list(error, ASSIGNER_SEVERITY_ERROR, place, format, arguments);
    va_end(arguments);
    return false;
}

void add_line(assigner_error *message, assigner_severity severity, assigner_place place,
              const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_list(message, severity, place, format, arguments);
    va_end(arguments);
}

void add_lines(assigner_error *message, const assigner_error *lines) {
    for (size_t i = 0; i < lines->count; i++) {
        assigner_error_add(message, assigner_error_diagnostic(lines, i));
    }
}

bool usage_error(const char *format, ...) {
    char cause[ASSIGNER_MESSAGE_SIZE];
    assigner_error error;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    set_error(&error, ASSIGNER_BAD_INPUT, NO_FILE, "%s; see --help", cause);
    print_message(&error);
    return false;
}

// A file's name is the user's word, which must not drive the terminal.
static void write_place(char *text, size_t size, assigner_place place) {
    const char *file = place.file ? place.file : "assigner";
    if (place.column) {
        (void)snprintf(text, size, "%s:%" PRIu64 ":%" PRIu64, file, place.line, place.column);
    } else if (place.line) {
        (void)snprintf(text, size, "%s:%" PRIu64, file, place.line);
    } else {
        (void)snprintf(text, size, "%s", file);
    }
    for (char *at = text; *at; at++) {
        if (iscntrl((unsigned char)*at)) {
            *at = '?';
        }
    }
}

void print_diagnostic(LogLevel level, assigner_diagnostic diagnostic) {
    static const struct {
        LogLevel level;
        const char *colour;
    } STYLES[] = {[ASSIGNER_SEVERITY_NOTE] = {LOG_NOTES, "36"},
                  [ASSIGNER_SEVERITY_WARNING] = {LOG_WARNINGS, "35"},
                  [ASSIGNER_SEVERITY_ERROR] = {LOG_ERRORS, "31"},
                  [ASSIGNER_SEVERITY_INTERNAL] = {LOG_ERRORS, "31"}};
    const char *text = diagnostic.text;
    // Plain text, such as a profile, was asked for.
    if (diagnostic.severity == ASSIGNER_SEVERITY_NONE) {
        (void)fprintf(stderr, "%s%s", text, *text && text[strlen(text) - 1] != '\n' ? "\n" : "");
        return;
    }
    if (level > STYLES[diagnostic.severity].level) {
        return;
    }
    const char *label = assigner_severity_name(diagnostic.severity);
    char place[ASSIGNER_MESSAGE_SIZE];
    write_place(place, sizeof place, diagnostic.place);
    if (has_colour()) {
        (void)fprintf(stderr, "\033[1m%s:\033[%sm %s: \033[0m%s\n", place,
                      STYLES[diagnostic.severity].colour, label, text);
    } else {
        (void)fprintf(stderr, "%s: %s: %s\n", place, label, text);
    }
}

static void print_lines(const assigner_error *message, bool quotes) {
    for (size_t i = 0; i < message->count; i++) {
        assigner_diagnostic line = assigner_error_diagnostic(message, i);
        print_diagnostic(LOG_DEBUG, line);
        if (quotes && line.severity >= ASSIGNER_SEVERITY_ERROR) {
            excerpt_print(line.place, has_colour());
        }
    }
}

void print_message(const assigner_error *message) {
    print_lines(message, false);
}

bool is_about_file(const assigner_error *error, const char *path) {
    const char *file = assigner_error_diagnostic(error, 0).place.file;
    return path && file && strcmp(file, path) == 0;
}

int finish(const assigner_error *error) {
    assigner_error own;
    if (error->status == ASSIGNER_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        set_error(&own, ASSIGNER_BAD_INPUT, NO_FILE, "cannot write to standard output: %s",
                  strerror(errno));
        error = &own;
    }
    if (error->status != ASSIGNER_OK) {
        print_lines(error, true);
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
