// Errors are values: the library never prints and never exits.
#ifndef ASSIGNER_ERROR_H
#define ASSIGNER_ERROR_H

// The first four are also the command's exit statuses.
typedef enum assigner_status {
    ASSIGNER_OK = 0,
    ASSIGNER_FAILED = 1,      // the program failed on these inputs, or a check did
    ASSIGNER_BAD_INPUT = 2,   // bad usage, malformed input, or a file that cannot be used
    ASSIGNER_UNSUPPORTED = 3, // unsupported, or over a limit
    ASSIGNER_INTERNAL = 4     // a bug in assigner
} assigner_status;

enum { ASSIGNER_MESSAGE_SIZE = 2048 };

// Start from {0}. The message reads "file:line:col: error: what", and holds no private value.
typedef struct assigner_error {
    assigner_status status;
    char message[ASSIGNER_MESSAGE_SIZE];
} assigner_error;

#endif
