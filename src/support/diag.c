#include "support/diag.h"

#include <stdio.h>
#include <string.h>

static void append_list(Diag *diag, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
static void append(Diag *diag, const char *format, ...) PRINTF_LIKE(2, 3);

static void append_list(Diag *diag, const char *format, va_list arguments) {
    size_t used = strlen(diag->message);
    (void)vsnprintf(diag->message + used, sizeof diag->message - used, format, arguments);
    for (char *at = diag->message + used; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '\x7f') {
            *at = '?';
        }
    }
}

static void append(Diag *diag, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_list(diag, format, arguments);
    va_end(arguments);
}

static void append_heading(Diag *diag, Place place, const char *severity) {
    append(diag, "%s", place.file ? place.file : "assigner");
    if (place.file && place.line) {
        append(diag, ":%u", place.line);
        if (place.column) {
            append(diag, ":%u", place.column);
        }
    }
    append(diag, ": %s: ", severity);
}

void diag_report_list(Diag *diag, assigner_status status, Place place, const char *format,
                      va_list arguments) {
    if (!diag_ok(diag)) {
        return;
    }
    diag->status = status;
    diag->message[0] = '\0';
    append_heading(diag, place, status == ASSIGNER_INTERNAL ? "internal error" : "error");
    append_list(diag, format, arguments);
}

void diag_report(Diag *diag, assigner_status status, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diag_report_list(diag, status, place, format, arguments);
    va_end(arguments);
}

void diag_note(Diag *diag, Place place, const char *format, ...) {
    enum { ROOM_FOR_A_NOTE = 160 };
    size_t used = strlen(diag->message);
    if (used + ROOM_FOR_A_NOTE > sizeof diag->message) {
        return;
    }
    if (used) {
        diag->message[used] = '\n';
        diag->message[used + 1] = '\0';
    }
    append_heading(diag, place, "note");
    va_list arguments;
    va_start(arguments, format);
    append_list(diag, format, arguments);
    va_end(arguments);
}
