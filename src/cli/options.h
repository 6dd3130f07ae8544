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

// A number that may be 0.
typedef struct {
    uint64_t value;
    bool is_given;
} Count;

enum {
    OPTION_ZKLLVM = 1,  // zkLLVM has it, and there a prefix that fits no other will do
    OPTION_SEVERAL = 2, // a list that takes every word up to the next option
    OPTION_BUILDS = 4,  // needs the program, so a plan will not do
    OPTION_ONE_RUN = 8, // is about one set of inputs, so a batch will not do
    OPTION_READS = 16   // a file to read, for which - is standard input, as it is for an operand
};

// Exactly one of the five pointers is set: it is where the value goes, and says what it is.
typedef struct {
    char letter;       // or 0
    const char *name;  // without the dashes, or NULL
    const char *value; // what the help calls the value; "a|b" also admits only those words
    const char *help;
    bool *flag;
    const char **word;
    uint64_t *number; // at least 1
    Count *count;
    WordList *list;
    uint64_t most; // for a number or a count; 0 sets no limit
    uint64_t traits;
    const char *heading; // starts a section of the help
    // Of a flag that joins `list` as it was written, as "-std=" and "-include" do.
    const char *clang_spelling;
} Option;

typedef struct {
    const char *introduction; // the help above the options
    const Option *options;    // ends with {0}
    WordList *operands;       // the words that are not options, or NULL to refuse them
    const char *examples;     // the help below the options, or NULL
} Syntax;

// True if the command should go on. Otherwise it has printed a mistake, the help or the version,
// and `status` is the exit status. argv[0] is skipped.
bool options_parse(const Syntax *syntax, int argc, char **argv, int *status);

// The first option with this trait that was given, or NULL.
const Option *options_given(const Option *options, unsigned trait);

// Reports a usage error if there is one: it does not go with `other`, and `why`.
bool options_refuse(const Option *options, unsigned trait, const char *other, const char *why);

// False unless the word is a whole number in decimal, of at most `most`.
bool parse_whole_number(const char *word, uint64_t most, uint64_t *number);

#define TRUST_HINTS_OPTION(trusts)                                                                 \
    {0,                                                                                            \
     "trust-hints",                                                                                \
     NULL,                                                                                         \
     "let a hint that no assertion reads reach a result",                                          \
     .flag = (trusts),                                                                             \
     .traits = OPTION_BUILDS}

// The word's place in "a|b|c", which must hold it; 0 for NULL.
unsigned choice_index(const char *choices, const char *word);

// In the order of assigner_units.
#define UNITS_CHOICES "auto|never|always"

#define UNITS_OPTION(name)                                                                         \
    {0,                                                                                            \
     "units",                                                                                      \
     UNITS_CHOICES,                                                                                \
     "compile repeated calls and loops once (default: auto)",                                      \
     .word = (name),                                                                               \
     .traits = OPTION_BUILDS}

#define SINGLE_INPUT_OPTION(path)                                                                  \
    {0,                                                                                            \
     "inputs",                                                                                     \
     "FILE",                                                                                       \
     "or both in one object, keyed by name, as circom\nand Noir have them",                        \
     .word = (path),                                                                               \
     .traits = OPTION_READS}

// The two options that choose the field.
#define FIELD_OPTIONS(field_name, modulus)                                                         \
    {'e',                                                                                          \
     "elliptic-curve-type",                                                                        \
     "NAME",                                                                                       \
     "the circuit's field: pallas (default), vesta, ed25519,\n"                                    \
     "bls12381, bn254 or bls12381-scalar",                                                         \
     .word = (field_name),                                                                         \
     .traits = OPTION_ZKLLVM | OPTION_BUILDS},                                                     \
    {                                                                                              \
        0, "modulus", "P", "or any odd prime, in decimal or 0x hex", .word = (modulus),            \
            .traits = OPTION_BUILDS                                                                \
    }

// Whether its value follows it in one word and never in the next, as for -std=c17 and -fcommon.
bool option_is_joined(const Option *option);

// `common` has the options that every command takes.
void help_print(const Syntax *syntax, const Option *common);

#endif
