// Proves and verifies a table with zcash's halo2, through the module that bridge/ builds.
#ifndef ASSIGNER_HALO2_HALO2_H
#define ASSIGNER_HALO2_HALO2_H

#include "assigner/assigner.h"
#include "backend/plonk/circuit.h"
#include "support/text.h"

// Zero or NULL selects the default of each member.
typedef struct {
    unsigned threads;  // all cores
    const char *cache; // the folder of public parameters: the user's cache folder
    assigner_progress progress;
} Halo2Options;

// What halo2 derives from a circuit and its fixed columns. Threads may share one.
typedef struct Halo2Key Halo2Key;

// Fails with ASSIGNER_UNSUPPORTED, and says what to do, if halo2 cannot work over the field or this
// build has no bridge.
MUST_USE bool halo2_is_available(const Field *field, Diag *diag);

// Reads only the shape and the constant and selector columns of `fixed`, and keeps neither
// argument. Only a key that `can_prove` takes the time and memory for that.
Halo2Key *halo2_key_make(const Circuit *circuit, const Table *fixed, bool can_prove,
                         const Halo2Options *options, Diag *diag);
void halo2_key_free(Halo2Key *key);

// Bytes that a proof is bound to: it verifies with no others.
typedef struct {
    const void *bytes;
    size_t size;
} Halo2Context;

// Appends a proof for the witness and public columns. It does not check them: a table that breaks a
// constraint gives ASSIGNER_FAILED, or a proof that does not verify.
MUST_USE bool halo2_prove(const Halo2Key *key, const Table *table, Halo2Context context,
                          Text *proof, Diag *diag);

// A public column: exactly as many plain elements as the circuit's `public_sizes` says.
typedef struct {
    const Limb *elements;
    size_t count;
} PublicColumn;

// Fails with ASSIGNER_FAILED unless the bytes, all of them, prove these public columns.
MUST_USE bool halo2_verify(const Halo2Key *key, const PublicColumn *columns, size_t column_count,
                           Halo2Context context, const void *proof, size_t size, Diag *diag);

// Has halo2's MockProver evaluate the constraints as a proof would state them.
MUST_USE bool halo2_mock(const Circuit *circuit, const Table *table, Diag *diag);

#endif
