// The assigner library: load a program, run it on inputs, then check and write what a prover needs.
//
// A function that returns a status also stores it, with a message, in `error`. On failure it
// stores NULL in its result. Each free function accepts NULL.
//
// A struct gains members only with a new soname. Initialise it by member name, or from {0}.
//
// A run belongs to one thread at a time. Threads may load programs at once. Loading forks a worker,
// which could inherit a lock of LLVM's: meanwhile no other thread may open a field that is not
// built in, or write kernels.
//
// No signal handler is installed, and an interrupted call is retried. Signals wait in the calling
// thread while it replaces files. To get an error from a closed pipe or a limit on file size,
// ignore SIGPIPE and SIGXFSZ. GMP and halo2 abort if they run out of memory. Nothing depends on the
// locale.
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

// How many cores this process may use: the default number of threads.
unsigned assigner_core_count(void);

// Give a built-in field's name, or any odd prime in decimal or 0x hex, or neither for pallas.
assigner_status assigner_field_open(assigner_field **field, const char *name, const char *modulus,
                                    assigner_error *error);
void assigner_field_free(assigner_field *field);

// Receives text that a command would send to stderr. With a NULL function the text is dropped.
typedef struct assigner_printer {
    void (*write)(void *context, const char *text, size_t size);
    void *context;
} assigner_printer;

// The files of one program: C, C++, Rust, a Cargo.toml, LLVM IR as text or bitcode, or a
// compilation database, named *.json, for all that it lists. All but the paths may be zero, and
// apply to sources only.
typedef struct assigner_sources {
    const char *const *paths;
    size_t path_count;
    unsigned optimization; // 0 to 3; for Rust, 0 means 2
    const char *const *include_folders;
    size_t include_count;
    const char *const *definitions; // "NAME" or "NAME=VALUE"
    size_t definition_count;
    assigner_printer messages; // the compiler's warnings and errors
    bool allow_overruns;       // an index may leave its array, and a shift wraps; IR too
    const char *entry;         // the function that will run, if it is not the marked one
    unsigned max_seconds;      // of processor time for compiling each file
    unsigned threads;          // at most this many; by default all cores
    bool for_budget;           // the program will be run with a `budget`; level 0 then means 2
    bool unoptimized;          // level 0 means 0 even so
    // Words for clang, after the definitions: -std=, -D, -U, -I, -include, -f... One that would
    // weaken a promise is an error.
    const char *const *flags;
    size_t flag_count;
    const char *compile_commands; // a compilation database that has the flags of some `paths`
} assigner_sources;

// Compiles and links the files.
assigner_status assigner_program_compile(assigner_program **program,
                                         const assigner_sources *sources, assigner_error *error);

// The same for one file, with no options.
assigner_status assigner_program_load(assigner_program **program, const char *path,
                                      assigner_error *error);
void assigner_program_free(assigner_program *program);

// The source names of the functions that the files define, or NULL past the last.
const char *assigner_program_function(const assigner_program *program, size_t index);

// Writes the linked files as textual IR, which loads with the same meaning.
assigner_status assigner_write_ir(const assigner_sources *sources, const char *path,
                                  assigner_error *error);

// Writes an executable that runs the entry natively, on the same input files. Here the flags may
// include -fsanitize=.
assigner_status assigner_write_native(const assigner_sources *sources, const char *path,
                                      assigner_error *error);

// Told, on the calling thread, what a run turns to next: a phrase such as "laying out", which lives
// for ever.
typedef struct assigner_progress {
    void (*begin)(void *context, const char *activity);
    void *context;
} assigner_progress;

// The most columns of each kind, as in zkLLVM's --column-sizes. The layout meets them with more
// rows, fewer folds of its tables, or fewer kinds of gate; if it cannot, the error names the one to
// raise. The columns of results and of shared values are not counted.
typedef struct assigner_columns {
    uint32_t witness;
    uint32_t public_input;
    uint32_t gate_constant;
    uint32_t lookup_constant;
    uint32_t gate_selector;
    uint32_t lookup_selector;
} assigner_columns;

// Which calls and loops are compiled once, and then placed wherever they repeat.
typedef enum assigner_units {
    ASSIGNER_UNITS_AUTO, // those that are large and frequent
    ASSIGNER_UNITS_NEVER,
    ASSIGNER_UNITS_ALWAYS // all that can be, however much larger the circuit gets
} assigner_units;

// Inputs as JSON: `size` bytes of `text`, or if that is NULL the file at `name`. Text takes
// its name for messages only. With neither, there are no such inputs.
typedef struct assigner_json {
    const char *name;
    const char *text;
    size_t size;
} assigner_json;

// What a budget is fitted to. Both functions are called on the calling thread.
typedef struct assigner_samples {
    // Gives all the inputs of one sample, in the form of `inputs` below, or false at the end. They
    // must last until the next call.
    bool (*next)(void *context, assigner_json *sample);
    // If not NULL, told that the last sample does not count: it is malformed, its lengths or pinned
    // inputs are not the circuit's, or the program fails on it.
    void (*reject)(void *context, const assigner_error *cause);
    void *context;
} assigner_samples;

// Zero or NULL selects the default of each member.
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
    // Inputs as JSON text. The path above is then only a name for messages.
    const char *public_text;
    const char *private_text;
    // Assign nothing. Inputs may then be left out, unless they give a length or are pinned.
    bool circuit_only;
    unsigned threads; // at most this many; by default all cores
    assigner_progress progress;
    // These three apply to a PLONKish circuit.
    uint32_t max_provers; // cut the circuit where the program names another prover
    const assigner_columns *columns;
    uint32_t max_lookup_rows;
    // Limits on the program, for any circuit.
    uint64_t max_call_depth;
    uint64_t max_memory;     // bytes
    uint64_t max_operations; // on unknown values
    // Needed to write a report.
    bool keep_report;
    bool publish_shared; // provers may share values that depend on private inputs, in public
    bool trust_hints;    // a hint may reach a result although no assertion reads it
    // One file or text for all inputs, in place of the public and the private one: an object keyed
    // by the parameters' names, or by "public" and "private". See assigner_program_privacy.
    const char *inputs;
    const char *inputs_text;
    assigner_units units;
    // If the run grows too large, the profile and the report of its operations so far are written
    // to these paths. They need `keep_profile` and `keep_report`.
    const char *partial_profile;
    const char *partial_report;
    // For code that the data steers: "fit", what assigner_run_budget has given, a number of runs
    // for each piece of code, or "@" and the path of a file that holds one of the last two. The
    // program must have been compiled `for_budget`.
    const char *budget;
    // By default "fit" runs the inputs above, so it needs them even with `circuit_only`.
    assigner_samples samples;
} assigner_options;

// Builds the circuit and assigns it. The field and the program must outlive the run.
assigner_status assigner_run_program(assigner_run **run, const assigner_program *program,
                                     const assigner_field *field, const assigner_options *options,
                                     assigner_error *error);
void assigner_run_free(assigner_run *run);

// The budget that gives this circuit again, without any private input; NULL if the run had none.
const char *assigner_run_budget(const assigner_run *run);

// How many circuits, and tables, the run has. More than one only with `max_provers`.
size_t assigner_run_prover_count(const assigner_run *run);

typedef enum assigner_size {
    ASSIGNER_SIZE_ROWS,
    ASSIGNER_SIZE_PADDED_ROWS,
    ASSIGNER_SIZE_WITNESS_COLUMNS,
    ASSIGNER_SIZE_PUBLIC_COLUMNS,
    ASSIGNER_SIZE_CONSTANT_COLUMNS,
    ASSIGNER_SIZE_SELECTOR_COLUMNS,
    ASSIGNER_SIZE_GATES,
    ASSIGNER_SIZE_LOOKUPS,
    ASSIGNER_SIZE_COPY_CONSTRAINTS,
    // Of an R1CS:
    ASSIGNER_SIZE_CONSTRAINTS,
    ASSIGNER_SIZE_WIRES,
    ASSIGNER_SIZE_TERMS
} assigner_size;

// A size of one prover's circuit; 0 if it has no such size.
uint64_t assigner_run_size(const assigner_run *run, size_t prover, assigner_size size);

// The size's key in the statistics, or NULL if there is no such size.
const char *assigner_size_name(assigner_size size);

// Evaluates every constraint.
assigner_status assigner_run_check(assigner_run *run, assigner_error *error);

typedef enum assigner_base { ASSIGNER_DECIMAL, ASSIGNER_HEX } assigner_base;

// The leaves of the result, as text that lives as long as the run.
size_t assigner_run_result_count(const assigner_run *run);
const char *assigner_run_result(const assigner_run *run, size_t index, assigner_base base);

// Gives `printer` the result, whole, as a line of JSON in the shape of its type. Field elements,
// integers of more than 53 bits, and all integers in hex, are strings.
assigner_status assigner_run_result_json(assigner_run *run, assigner_base base,
                                         assigner_printer printer, assigner_error *error);

// Lines for the user, such as which inputs were pinned: "file:line:col: note: ...". Some have
// "warning" in place of "note".
size_t assigner_run_note_count(const assigner_run *run);
const char *assigner_run_note(const assigner_run *run, size_t index);
// The same note as data. A profile's summary is plain text of several lines.
assigner_diagnostic assigner_run_diagnostic(const assigner_run *run, size_t index);

// Paths to write; NULL skips a file.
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
    // The table as a verifier needs it: the witness and public columns are zero.
    const char *fixed_table;
    const char *plan; // see plan.h
    // Of several provers, write the files of this one only.
    bool has_target_prover;
    uint32_t target_prover;
    const char *report; // a web page
    const char *budget; // as a line of text
    const char
        *depfile; // a rule for make: the plan, or else the circuit, and each file that was read
    // For a run with `r1cs`: a witness generator with circom's interface.
    const char *wasm;
} assigner_outputs;

// The name of one prover's circuit or table: with several provers, the path and then the prover's
// number. A device such as /dev/null keeps its name. The caller frees it; NULL is out of memory.
char *assigner_prover_path(const char *path, size_t prover, size_t prover_count);

// No file is replaced until all are complete. A path that is also an input is refused.
// Circuits and tables that an earlier run wrote under these names for another number of provers are
// removed.
assigner_status assigner_run_write(assigner_run *run, const assigner_outputs *outputs,
                                   assigner_error *error);

// Writes the column of public inputs, a line per row in decimal, without running the program. Reads
// only `entry` and the public inputs from the options.
assigner_status assigner_write_input_column(const assigner_program *program,
                                            const assigner_field *field,
                                            const assigner_options *options, const char *path,
                                            assigner_error *error);

// Checks a circuit file against a table file. Neither names its field.
assigner_status assigner_check_files(const assigner_field *field, const char *circuit,
                                     const char *table, assigner_error *error);

// Checks the pairs of several provers, and that all have the same public columns.
assigner_status assigner_check_parts(const assigner_field *field, const char *const *circuits,
                                     const char *const *tables, size_t count,
                                     assigner_error *error);

#ifdef __cplusplus
}
#endif

#endif
