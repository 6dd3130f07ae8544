// Zero-knowledge proofs of PLONKish circuits, made and verified by zcash's halo2.
//
// The conventions are those of assigner.h. Any number of threads may share a key, a proof or a
// statement. None of these holds a private value, and randomness comes from the system.
#ifndef ASSIGNER_PROOF_H
#define ASSIGNER_PROOF_H

#include "assigner/plan.h"

#ifdef __cplusplus
extern "C" {
#endif

// A circuit, its fixed columns, and the names and types of its public values.
typedef struct assigner_key assigner_key;
typedef struct assigner_proof assigner_proof;

// What a proof shows: the public inputs, the results, and the lengths of the private inputs.
typedef struct assigner_statement assigner_statement;

// ASSIGNER_UNSUPPORTED, with advice, if halo2 does not take the field or this build lacks it.
assigner_status assigner_can_prove(const assigner_field *field, assigner_error *error);

// Zero or NULL selects the default of each member. They apply to all that is done with a key.
typedef struct assigner_key_options {
    unsigned threads;           // at most this many; by default all cores
    const char *cache;          // the folder of public parameters; by default in the user's cache
    assigner_progress progress; // told on whichever thread uses the key
} assigner_key_options;

// Make a key once: its first use derives halo2's own key, which later ones share.
//
// A key may outlive what it was made from. The circuit must be one prover's, and no R1CS.
// The run may be one with `circuit_only`.
assigner_status assigner_key_make(assigner_key **key, assigner_run *run,
                                  const assigner_key_options *options, assigner_error *error);

// `circuit` is the path of the .crct that was written with the plan.
assigner_status assigner_key_from_plan(assigner_key **key, const assigner_plan *plan,
                                       const char *circuit, const assigner_key_options *options,
                                       assigner_error *error);

// From a .crct, and a table of which only the fixed columns count. These hold no types, so each
// public value is a field element: an input without a name, or an element of the result.
assigner_status assigner_key_from_files(assigner_key **key, const assigner_field *field,
                                        const char *circuit, const char *table,
                                        const assigner_key_options *options, assigner_error *error);

// A verifier must load only a key that it saved itself, or that it trusts as it does the program.
assigner_status assigner_key_load(assigner_key **key, const char *path,
                                  const assigner_key_options *options, assigner_error *error);

// The file appears whole or not at all. A path that the key was made from is refused.
assigner_status assigner_key_save(const assigner_key *key, const char *path, assigner_error *error);

// As assigner_program_privacy in inputs.h.
assigner_status assigner_key_privacy(const assigner_key *key, assigner_printer printer,
                                     assigner_error *error);

// Does now the work that the first proof, or the first verification, would do for all later ones.
assigner_status assigner_key_prepare(assigner_key *key, bool for_proving, assigner_error *error);

void assigner_key_free(assigner_key *key);

// These three check the table, and then prove it. Unless `path` is NULL they also write the proof
// there, whole or not at all; a path that is an input, or cannot be written, is refused at once.
assigner_status assigner_prove_run(assigner_proof **proof, assigner_key *key, assigner_run *run,
                                   const char *path, assigner_error *error);
assigner_status assigner_prove_assignment(assigner_proof **proof, assigner_key *key,
                                          const assigner_assignment *assignment, const char *path,
                                          assigner_error *error);

// The statement is as under assigner_key_from_files, and the proof gives no lengths.
assigner_status assigner_prove_files(assigner_proof **proof, assigner_statement **statement,
                                     const assigner_field *field, const char *circuit,
                                     const char *table, const assigner_key_options *options,
                                     const char *path, assigner_error *error);

// Loading finds damage, and verifies nothing. The bytes are copied; `name` is for messages.
assigner_status assigner_proof_load(assigner_proof **proof, const char *path,
                                    assigner_error *error);
assigner_status assigner_proof_load_bytes(assigner_proof **proof, const char *name,
                                          const void *bytes, size_t size, assigner_error *error);

// The proof's file, which lives as long as the proof.
const void *assigner_proof_bytes(const assigner_proof *proof, size_t *size);

void assigner_proof_free(assigner_proof *proof);

// The verifier's own public inputs. Give one member, or neither if there are none.
typedef struct assigner_verify_options {
    assigner_json public_inputs;
    assigner_json inputs; // as in assigner_options; its private entries may be left out
} assigner_verify_options;

// A proof that is false, or is of another circuit, is ASSIGNER_FAILED. Inputs of another length
// than the key's, or that contradict a pinned one, are ASSIGNER_BAD_INPUT. The key must outlive the
// statement.
assigner_status assigner_verify(assigner_statement **statement, assigner_key *key,
                                const assigner_proof *proof, const assigner_verify_options *options,
                                assigner_error *error);

// The same with a key that is made for this one proof, from the verifier's options. Private inputs
// take their lengths from the proof. They come from the options instead, with any values, if those
// have `private_inputs` or `private_text`, or if the proof gives none.
assigner_status
assigner_verify_program(assigner_statement **statement, const assigner_program *program,
                        const assigner_field *field, const assigner_options *options,
                        const assigner_proof *proof, const assigner_key_options *key_options,
                        assigner_error *error);

// The leaves of the result, as text that lives as long as the statement. With `private_output`
// there are none.
size_t assigner_statement_result_count(const assigner_statement *statement);
const char *assigner_statement_result(const assigner_statement *statement, size_t index,
                                      assigner_base base);

// Gives `printer` one line of JSON, whole, with values spelt as by assigner_run_result_json:
//
//     {"public": {"reserve": 25000}, "result": -354, "lengths": {"note": 6}}
assigner_status assigner_statement_json(const assigner_statement *statement, assigner_base base,
                                        assigner_printer printer, assigner_error *error);

// The result alone, as assigner_run_result_json; null if it is private.
assigner_status assigner_statement_result_json(const assigner_statement *statement,
                                               assigner_base base, assigner_printer printer,
                                               assigner_error *error);

void assigner_statement_free(assigner_statement *statement);

// For batches. A proof needs no receipt: verifying it shows whether it is still the right one.

typedef enum assigner_proof_outcome {
    ASSIGNER_PROOF_WRITTEN,
    ASSIGNER_PROOF_KEPT,      // the file already proved the assignment's statement
    ASSIGNER_PROOF_UNWRITTEN, // an error
    ASSIGNER_PROOF_OBSTRUCTED // also an error: what has the name is neither a proof nor empty
} assigner_proof_outcome;

// Sees to it that the file is a proof of the assignment.
assigner_status assigner_proof_update(assigner_key *key, const assigner_assignment *assignment,
                                      const char *path, assigner_proof_outcome *outcome,
                                      assigner_error *error);

// Whether the path names a regular file that starts as a proof does.
bool assigner_is_proof_file(const char *path);

// Removes the file if it is a proof.
assigner_status assigner_proof_remove(const char *path, assigner_error *error);

#ifdef __cplusplus
}
#endif

#endif
