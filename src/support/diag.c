#include "support/diag.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *diag_severity_name(assigner_severity severity) {
    static const char *const NAMES[] = {"", "note", "warning", "error", "internal error"};
    return (unsigned)severity <= ASSIGNER_SEVERITY_INTERNAL ? NAMES[severity] : "";
}

// Returns what it has appended to the message.
PRINTF_LIKE(2, 3) static const char *append(Diag *diag, const char *format, ...) {
    size_t used = strlen(diag->message);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(diag->message + used, sizeof diag->message - used, format, arguments);
    va_end(arguments);
    for (char *at = diag->message + used; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '\x7f') {
            *at = '?';
        }
    }
    return diag->message + used;
}

// Returns how much of the file's name found room.
static size_t append_heading(Diag *diag, assigner_severity severity, assigner_place place) {
    size_t length = strlen(append(diag, "%s", place.file ? place.file : "assigner"));
    if (place.line) {
        append(diag, ":%" PRIu64, place.line);
    }
    if (place.column) {
        append(diag, ":%" PRIu64, place.column);
    }
    append(diag, ": %s: ", diag_severity_name(severity));
    return length;
}

// `strings` takes only what the message took, and two terminators a line, so it cannot run over.
void diag_add(Diag *diag, assigner_diagnostic diagnostic) {
    size_t used = strlen(diag->message);
    size_t start = 0;
    if (diag->count >= ASSIGNER_MOST_DIAGNOSTICS || used + 2 >= sizeof diag->message) {
        return;
    }
    if (diag->count) {
        start = diag->stored[diag->count - 1].text;
        start += strlen(diag->strings + start) + 1;
        memcpy(diag->message + used, "\n", sizeof "\n");
    }
    assigner_place place =
        diagnostic.severity && diagnostic.place.file ? diagnostic.place : (assigner_place){0};
    place.column = place.line ? place.column : 0;
    size_t file_length = diagnostic.severity ? append_heading(diag, diagnostic.severity, place) : 0;
    const char *shown = append(diag, "%s", diagnostic.text);
    size_t text = place.file ? start + file_length + 1 : start;
    if (text + strlen(shown) >= sizeof diag->strings) {
        return; // the caller has shortened the message by hand
    }
    if (place.file) {
        memcpy(diag->strings + start, place.file, file_length);
        diag->strings[text - 1] = '\0';
    }
    memcpy(diag->strings + text, shown, strlen(shown) + 1);
    diag->stored[diag->count++] = (struct assigner_stored_diagnostic){
        place.line, place.column, diagnostic.severity, (uint16_t)start, (uint16_t)text};
}

assigner_diagnostic diag_get(const Diag *diag, size_t index) {
    if (index >= diag->count) {
        return (assigner_diagnostic){0};
    }
    struct assigner_stored_diagnostic stored = diag->stored[index];
    const char *file = stored.file == stored.text ? NULL : diag->strings + stored.file;
    return (assigner_diagnostic){
        stored.severity, {file, stored.line, stored.column}, diag->strings + stored.text};
}

PRINTF_LIKE(4, 0)
static void add_list(Diag *diag, assigner_severity severity, Place place, const char *format,
                     va_list arguments) {
    char text[ASSIGNER_MESSAGE_SIZE];
    (void)vsnprintf(text, sizeof text, format, arguments);
    diag_add(diag, (assigner_diagnostic){severity, {place.file, place.line, place.column}, text});
}

PRINTF_LIKE(4, 0)
static void report_list(Diag *diag, assigner_status status, Place place, const char *format,
                        va_list arguments) {
    if (diag_ok(diag)) {
        *diag = (Diag){.status = status};
        add_list(diag,
                 status == ASSIGNER_INTERNAL ? ASSIGNER_SEVERITY_INTERNAL : ASSIGNER_SEVERITY_ERROR,
                 place, format, arguments);
    }
}

void diag_report(Diag *diag, assigner_status status, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(diag, status, place, format, arguments);
    va_end(arguments);
}

void diag_report_code(Diag *diag, assigner_code code, Place place, const char *format, ...) {
    if (!diag_ok(diag)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    report_list(diag, code == ASSIGNER_CODE_TOO_LARGE ? ASSIGNER_UNSUPPORTED : ASSIGNER_BAD_INPUT,
                place, format, arguments);
    va_end(arguments);
    diag->code = code;
}

void diag_note(Diag *diag, Place place, const char *format, ...) {
    enum { ROOM_FOR_A_NOTE = 160 };
    if (strlen(diag->message) + ROOM_FOR_A_NOTE > sizeof diag->message) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    add_list(diag, ASSIGNER_SEVERITY_NOTE, place, format, arguments);
    va_end(arguments);
}
