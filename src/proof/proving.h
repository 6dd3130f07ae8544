// Making and verifying a proof's file under a key.
#ifndef ASSIGNER_PROOF_PROVING_H
#define ASSIGNER_PROOF_PROVING_H

#include <pthread.h>

#include "halo2/halo2.h"
#include "proof/key.h"
#include "proof/proof_file.h"

// A key, and what halo2 derives from it once that is needed. Threads may share one. Set the first
// four members, and zero the rest.
typedef struct {
    const ProofKey *key;
    const char *release; // of this assigner
    Halo2Options options;
    pthread_mutex_t lock; // of the rest
    Halo2Key *for_proving;
    Halo2Key *for_verifying;
} Prover;

// NULL after an error.
const Halo2Key *prover_prepare(Prover *prover, bool for_proving, Diag *diag);
void prover_free(Prover *prover);

static inline void prover_announce(const Prover *prover, const char *activity) {
    if (prover->options.progress.begin) {
        prover->options.progress.begin(prover->options.progress.context, activity);
    }
}

// prove.c

// Checks the table first; `place` is for those messages. The proof is the caller's to free in any
// case.
MUST_USE bool prove_table(ProofFile *proof, Prover *prover, const Table *table, Place place,
                          Diag *diag);

// verify.c

// Fails at once if the proof says that it is over another field.
MUST_USE bool verify_field(const ProofFile *proof, const Field *field, Diag *diag);

// Succeeds only if the proof shows its own results for this column of public inputs, and has the
// key's lengths or none.
MUST_USE bool verify_proof(const ProofFile *proof, Prover *prover, const ElementList *inputs,
                           Diag *diag);

static inline Halo2Context proof_context(const ProofFile *proof) {
    const size_t start = offsetof(Envelope, version);
    return (Halo2Context){proof->bytes.items + start, proof->transcript - start};
}

#endif
