// What the handles of keys, proofs and statements hold.
#ifndef ASSIGNER_API_PROOF_HANDLES_H
#define ASSIGNER_API_PROOF_HANDLES_H

#include "api/outputs.h"
#include "assigner/proof.h"
#include "plan/run/assignment_files.h"
#include "proof/proving.h"
#include "proof/public_values.h"

struct assigner_key {
    ProofKey key;
    Prover prover;
    char *cache;
    Text sources; // see outputs.h
};

struct assigner_proof {
    ProofFile file;
};

struct assigner_statement {
    const ProofKey *key;
    assigner_key *own_key; // if the caller never saw it
    Reading reading;
};

// proof_key.c

// NULL after an error. `table` starts as {0}, and is the caller's to close in any case.
assigner_key *key_from_pair(const Field *field, const char *circuit, Table *table,
                            const char *table_path, const assigner_key_options *options,
                            Diag *diag);

// Whether a proof can be of such a circuit.
MUST_USE bool can_prove_kind(const Field *field, bool is_r1cs, size_t provers, Place place,
                             Diag *diag);

// proof_prove.c

// The table of an assignment that a proof can be of.
MUST_USE bool assignment_table(AssignedFile *file, const assigner_assignment *assignment,
                               Diag *diag);

// proof_statement.c

// NULL after an error.
assigner_statement *statement_new(const ProofKey *key, const ElementList *inputs,
                                  const ProofFile *proof, Diag *diag);

// Fails as the program does, if the run built a circuit that no input lets reach its result.
MUST_USE bool run_can_return(const assigner_run *run, Diag *diag);

#endif
