// A proof's file. Numbers are little-endian, and take 8 bytes unless a size is given.
//
//    0  "ASGNPROF"
//    8  the 64-bit XXH3 of all that follows
//   16  the version, 1
//   24  the release that made it: 16 bytes of text, padded with zeros
//   40  the field's name: 8 bytes, likewise
//   48  the fingerprint of the constraints and fixed columns
//   56  the XXH3 of the column of public inputs, at 32 bytes a row
//   64  1 if it gives lengths; 0 if it was made from a circuit and a table, which hold none
//   72  L, the number of lengths
//   80  R, the rows of the results' column: 0 if they are private, and one zero for `void`
//   88  L lengths, one for each private pointer of no declared length: a count of at most 2^24, and
//       0 for an array, 1 for bytes, or 2 for a string, whose count includes the closing zero
//       R results: plain elements of 32 bytes, below the modulus
//       halo2's transcript, to the end
//
// The transcript is bound to everything from the version up to itself. A proof holds no public
// input: the verifier brings those.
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
