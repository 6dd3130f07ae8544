// Errors are values: the library never prints and never exits.
#ifndef ASSIGNER_ERROR_H
#define ASSIGNER_ERROR_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The first four are also the command's exit statuses.
typedef enum assigner_status {
    ASSIGNER_OK = 0,
    ASSIGNER_FAILED = 1,      // the program failed on these inputs, or a check did
    ASSIGNER_BAD_INPUT = 2,   // bad usage, malformed input, or a file that cannot be used
    ASSIGNER_UNSUPPORTED = 3, // unsupported, or over a limit
    ASSIGNER_INTERNAL = 4     // a bug in assigner
} assigner_status;

// The errors that a caller may want to tell from others of their status.
typedef enum assigner_code {
    ASSIGNER_CODE_NONE = 0,
    ASSIGNER_CODE_UNKNOWN_ENTRY = 1,   // no function has the name that was given
    ASSIGNER_CODE_MISSING_INPUTS = 2,  // a parameter needs a file of inputs, and none was given
    ASSIGNER_CODE_MISSING_LENGTHS = 3, // likewise, for a circuit that needs only a length
    ASSIGNER_CODE_TOO_LARGE = 4        // the run or its circuit outgrew a limit, or the memory
} assigner_code;

typedef enum assigner_severity {
    ASSIGNER_SEVERITY_NONE = 0, // plain text, without a place
    ASSIGNER_SEVERITY_NOTE = 1,
    ASSIGNER_SEVERITY_WARNING = 2,
    ASSIGNER_SEVERITY_ERROR = 3,
    ASSIGNER_SEVERITY_INTERNAL = 4
} assigner_severity;

// What is unknown is NULL or 0. The file's name is exact, so it may hold control characters.
typedef struct assigner_place {
    const char *file;
    uint64_t line;
    uint64_t column;
} assigner_place;

// One line of a message, as data.
typedef struct assigner_diagnostic {
    assigner_severity severity;
    assigner_place place;
    const char *text;
} assigner_diagnostic;

enum { ASSIGNER_MESSAGE_SIZE = 2048, ASSIGNER_MOST_DIAGNOSTICS = 32 };

// Start from {0}. It owns no memory, and may be copied. The message reads
// "file:line:col: error: what", with a line for each note, and holds no private value.
typedef struct assigner_error {
    assigner_status status;
    char message[ASSIGNER_MESSAGE_SIZE];
    assigner_code code;
    size_t count; // of diagnostics: one for each line of the message

    // The rest is private: assigner_error_diagnostic reads it.
    struct assigner_stored_diagnostic {
        uint64_t line;
        uint64_t column;
        assigner_severity severity;
        uint16_t file; // where it starts in `strings`; equal to `text` if there is none
        uint16_t text;
    } stored[ASSIGNER_MOST_DIAGNOSTICS];
    char strings[ASSIGNER_MESSAGE_SIZE + 2 * ASSIGNER_MOST_DIAGNOSTICS];
} assigner_error;

// The first is the error itself. Its strings lie in `error`. All is zero from `count` on.
assigner_diagnostic assigner_error_diagnostic(const assigner_error *error, size_t index);

// Adds a line, as far as it fits, and leaves the status alone. Control characters in its text
// become '?'. Its strings must not lie in `error`.
void assigner_error_add(assigner_error *error, assigner_diagnostic diagnostic);

// "error", for one; "" for plain text.
const char *assigner_severity_name(assigner_severity severity);

#ifdef __cplusplus
}
#endif

#endif
