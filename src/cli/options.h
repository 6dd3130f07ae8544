// Parses a command line against a table of options, and prints the help from the same table.
//
// A value is the next word, or is attached: -bFILE, --bytecode=FILE.
#ifndef ASSIGNER_CLI_OPTIONS_H
#define ASSIGNER_CLI_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// An option that may be repeated. The caller frees `items`.
typedef struct {
    const char **items;
    size_t count;
} WordList;

// Exactly one of the last four members is set: it is where the value goes, and says what it is.
typedef struct {
    char letter;       // or 0
    const char *name;  // without the dashes, or NULL
    const char *value; // what the help calls the value; "a|b" also admits only those words
    const char *help;
    bool *flag;
    const char **word;
    uint64_t *number; // at least 1
    WordList *list;
} Option;

typedef struct {
    const char *introduction; // the help above the options
    const Option *options;    // ends with {0}
    WordList *operands;       // the words that are not options, or NULL to refuse them
} Syntax;

// True if the command should go on. Otherwise it has printed a mistake, the help or the version,
// and `status` is the exit status. argv[0] is skipped.
bool options_parse(const Syntax *syntax, int argc, char **argv, int *status);

// The two options that choose the field.
#define FIELD_OPTIONS(field_name, modulus)                                                         \
    {'e', "elliptic-curve-type", "NAME",                                                           \
     "the circuit's field: pallas (default), vesta, ed25519,\n"                                    \
     "bls12381, bn254 or bls12381-scalar",                                                         \
     .word = (field_name)},                                                                        \
    {                                                                                              \
        0, "modulus", "P", "or any odd prime, in decimal or 0x hex", .word = (modulus)             \
    }

#endif
