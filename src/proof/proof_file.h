// A proof's file: the envelope, a header, the lengths, the results, and then halo2's transcript.
// The transcript is bound to everything from the version up to itself.
#ifndef ASSIGNER_PROOF_PROOF_FILE_H
#define ASSIGNER_PROOF_PROOF_FILE_H

#include "proof/elements.h"
#include "proof/envelope.h"
#include "proof/lengths.h"

extern const FileKind PROOF_KIND;

// The first four members serve to explain a failure, and never to accept a proof.
typedef struct {
    char release[16]; // of the assigner; like the next, padded with zeros
    char field[8];
    uint64_t circuit; // its fingerprint
    uint64_t inputs;  // the checksum of the public inputs' column
    uint64_t has_lengths;
    uint64_t length_count;
    uint64_t result_count; // the rows of the results' column; 0 if there is no such column
} ProofHeader;

// Starts as {0}.
typedef struct {
    char *name; // for messages
    Text bytes;
    ProofHeader header;
    LengthList lengths;
    ElementList results;
    size_t transcript; // where it starts
} ProofFile;

// Writes the bytes that come before the transcript, from the header, lengths and results.
void proof_file_begin(ProofFile *proof);

// Reads those from the bytes.
MUST_USE bool proof_file_parse(ProofFile *proof, const char *name, Diag *diag);

void proof_file_free(ProofFile *proof);

#endif
