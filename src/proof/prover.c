#include "proof/proving.h"

const Halo2Key *prover_prepare(Prover *prover, bool for_proving, Diag *diag) {
    const ProofKey *key = prover->key;
    (void)pthread_mutex_lock(&prover->lock);
    Halo2Key **made =
        for_proving || prover->for_proving ? &prover->for_proving : &prover->for_verifying;
    if (!*made) {
        *made = halo2_key_make(&key->circuit, &key->fixed, for_proving, &prover->options, diag);
    }
    const Halo2Key *result = *made;
    (void)pthread_mutex_unlock(&prover->lock);
    return result;
}

void prover_free(Prover *prover) {
    if (prover->for_proving) {
        halo2_key_free(prover->for_proving);
    }
    if (prover->for_verifying) {
        halo2_key_free(prover->for_verifying);
    }
}
