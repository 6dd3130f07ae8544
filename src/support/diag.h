// Diagnostics. A function that can fail returns false or NULL and leaves the cause in a Diag.
#ifndef ASSIGNER_SUPPORT_DIAG_H
#define ASSIGNER_SUPPORT_DIAG_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#include "assigner/error.h"

#define PRINTF_LIKE(format_index, first_argument)                                                  \
    __attribute__((format(printf, format_index, first_argument)))
#define MUST_USE __attribute__((warn_unused_result))

typedef assigner_error Diag;

// A place in a user's file. A NULL file, or a line or column of 0, is left out of messages.
typedef struct {
    const char *file;
    uint32_t line;
    uint32_t column;
} Place;

#define NOWHERE ((Place){0})

// Keeps the first error only, since later ones tend to be its consequences. Control characters
// become '?', so that a user's text cannot drive the terminal.
void diag_report(Diag *diag, assigner_status status, Place place, const char *format, ...)
    PRINTF_LIKE(4, 5);

// For an error that callers tell from others. The code implies the status.
void diag_report_code(Diag *diag, assigner_code code, Place place, const char *format, ...)
    PRINTF_LIKE(4, 5);

// Adds a "note:" line below the error, if there is room.
void diag_note(Diag *diag, Place place, const char *format, ...) PRINTF_LIKE(3, 4);

// As assigner_error_add, assigner_error_diagnostic and assigner_severity_name.
void diag_add(Diag *diag, assigner_diagnostic diagnostic);
assigner_diagnostic diag_get(const Diag *diag, size_t index);
const char *diag_severity_name(assigner_severity severity);

static inline bool diag_false(void) {
    return false;
}

// Reports and yields false, for `return DIAG_FAIL(...)`.
#define DIAG_FAIL(...) (diag_report(__VA_ARGS__), diag_false())
#define DIAG_FAIL_CODE(...) (diag_report_code(__VA_ARGS__), diag_false())

static inline bool diag_out_of_memory(Diag *diag) {
    return DIAG_FAIL_CODE(diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE, "out of memory");
}

static inline bool diag_ok(const Diag *diag) {
    return diag->status == ASSIGNER_OK;
}

#endif
