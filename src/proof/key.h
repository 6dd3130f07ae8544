// All that proving and verifying need of a circuit. A key is always read from its file's bytes, so
// one that was just made and one that was saved cannot differ.
#ifndef ASSIGNER_PROOF_KEY_H
#define ASSIGNER_PROOF_KEY_H

#include "plan/format/stored.h"
#include "proof/envelope.h"
#include "proof/fixed_columns.h"
#include "proof/lengths.h"

extern const FileKind KEY_KIND;

enum { INPUT_COLUMN, RESULT_COLUMN };

// Starts as {0}, and must not move. Nothing changes once it is open.
typedef struct {
    Text bytes;
    Diag diag; // while it opens
    Arena arena;
    NumPool numbers;
    Field *field;
    bool has_types; // otherwise each public value is a field element, and no length is known
    Description description;
    Interface interface;
    LengthList lengths;
    Circuit circuit; // in the arena
    FixedColumns columns;
    Table fixed;
    uint64_t fingerprint;
} ProofKey;

// What a key is made from. It borrows everything.
typedef struct {
    const Circuit *circuit;
    const Table *table;             // only its shape and its fixed columns are read
    const Description *description; // NULL for a circuit without types
    const char *name;               // for messages
} KeySource;

// The key is the caller's to free in any case.
MUST_USE bool key_make(ProofKey *key, KeySource source, Diag *diag);

// Reads the rest from the key's bytes.
MUST_USE bool key_open(ProofKey *key, const char *name, Diag *diag);

void key_free(ProofKey *key);

static inline bool key_hides_result(const ProofKey *key) {
    return key->circuit.public_sizes.count <= RESULT_COLUMN;
}

// key_circuit.c. What is read stays within its own arrays, and must not be freed.

void codec_circuit(Codec *codec, Circuit *circuit);

// key_untyped.c

// Describes a function that takes each public input as a field element, and returns an array of
// them. It points into the arena.
MUST_USE bool describe_untyped(Description *description, const Circuit *circuit, NumPool *numbers,
                               Arena *arena);

// key_plan.c

MUST_USE bool key_make_from_plan(ProofKey *key, const Plan *plan, const Circuit *circuit,
                                 const char *name, Diag *diag);

// fingerprint.c

// A checksum of the constraints and the fixed columns, however their parts are numbered.
MUST_USE bool key_take_fingerprint(ProofKey *key);

#endif
