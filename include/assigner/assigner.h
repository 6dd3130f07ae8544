// The assigner library: load a program, run it on inputs, then check and write what a prover needs.
//
// A function that returns a status also stores it, with a message, in `error`. On failure it
// stores NULL in its result. Each free function accepts NULL.
#ifndef ASSIGNER_ASSIGNER_H
#define ASSIGNER_ASSIGNER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "assigner/error.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct assigner_field assigner_field;
typedef struct assigner_program assigner_program;
typedef struct assigner_run assigner_run;

const char *assigner_version(void);

// Give a built-in field's name, or any odd prime in decimal or 0x hex, or neither for pallas.
assigner_status assigner_field_open(assigner_field **field, const char *name, const char *modulus,
                                    assigner_error *error);
void assigner_field_free(assigner_field *field);

// Receives text that a command would send to stderr. With a NULL function the text is dropped.
typedef struct assigner_printer {
    void (*write)(void *context, const char *text, size_t size);
    void *context;
} assigner_printer;

// The files of one program: C, C++, or LLVM IR as text or bitcode. All but the paths may be zero,
// and apply to C and C++ only. Later releases may add members.
typedef struct assigner_sources {
    const char *const *paths;
    size_t path_count;
    unsigned optimization; // 0 to 3
    const char *const *include_folders;
    size_t include_count;
    const char *const *definitions; // "NAME" or "NAME=VALUE"
    size_t definition_count;
    assigner_printer messages; // the compiler's warnings and errors
} assigner_sources;

// Compiles and links the files.
assigner_status assigner_program_compile(assigner_program **program,
                                         const assigner_sources *sources, assigner_error *error);

// The same for one file, with no options.
assigner_status assigner_program_load(assigner_program **program, const char *path,
                                      assigner_error *error);
void assigner_program_free(assigner_program *program);

// Writes the linked files as textual IR, which loads with the same meaning.
assigner_status assigner_write_ir(const assigner_sources *sources, const char *path,
                                  assigner_error *error);

// Zero or NULL selects the default of each member. Later releases may add members.
typedef struct assigner_options {
    const char *entry;          // a source or mangled name
    const char *public_inputs;  // the path of a JSON file
    const char *private_inputs; // likewise
    bool private_output;        // keep the results out of the public values
    bool r1cs;                  // build an R1CS instead of a PLONKish circuit
    bool keep_profile;          // needed to write a profile; also adds a summary to the notes
    bool keep_trace;            // needed to write a trace
    uint64_t max_iterations;    // bound loops that inputs steer, instead of pinning those inputs
    uint64_t max_allocation;    // bytes
    uint64_t max_instructions;
    assigner_printer printer; // what the program prints, which may be private
} assigner_options;

// Builds the circuit and assigns it. The field and the program must outlive the run.
assigner_status assigner_run_program(assigner_run **run, const assigner_program *program,
                                     const assigner_field *field, const assigner_options *options,
                                     assigner_error *error);
void assigner_run_free(assigner_run *run);

// Evaluates every constraint.
assigner_status assigner_run_check(assigner_run *run, assigner_error *error);

typedef enum assigner_base { ASSIGNER_DECIMAL, ASSIGNER_HEX } assigner_base;

// The leaves of the result, as text that lives as long as the run.
size_t assigner_run_result_count(const assigner_run *run);
const char *assigner_run_result(const assigner_run *run, size_t index, assigner_base base);

// Lines for the user, such as which inputs were pinned: "file:line:col: note: ...".
size_t assigner_run_note_count(const assigner_run *run);
const char *assigner_run_note(const assigner_run *run, size_t index);

// Paths to write; NULL skips a file. Later releases may add members.
typedef struct assigner_outputs {
    const char *circuit;
    const char *table;
    const char *trace;
    const char *stats;
    const char *profile;
    // For a run with `r1cs`, in place of the first two.
    const char *r1cs;
    const char *witness;
    const char *symbols;
} assigner_outputs;

// No file is replaced until all are complete. A path that is also an input is refused.
assigner_status assigner_run_write(assigner_run *run, const assigner_outputs *outputs,
                                   assigner_error *error);

// Checks a circuit file against a table file. Neither names its field.
assigner_status assigner_check_files(const assigner_field *field, const char *circuit,
                                     const char *table, assigner_error *error);

#ifdef __cplusplus
}
#endif

#endif
