// How the files of proofs and of keys start, in every version. Numbers are little-endian.
#ifndef ASSIGNER_PROOF_ENVELOPE_H
#define ASSIGNER_PROOF_ENVELOPE_H

#include "support/text.h"

// The checksum covers the version, so that damage there does not pass for a later release.
typedef struct {
    char magic[8];
    uint64_t checksum; // of all that follows it; it finds damage, not forgery
    uint64_t version;
} Envelope;

typedef struct {
    const char *magic;
    uint64_t version;
    const char *noun;
    const char *maker; // the command that writes one
} FileKind;

// Starts an empty file.
void envelope_begin(Text *file, const FileKind *kind);

// Once the file is complete.
MUST_USE bool envelope_seal(Text *file, Diag *diag);

MUST_USE bool envelope_check(const Text *file, const FileKind *kind, const char *name, Diag *diag);

// Reads the file whole, unless its start already shows that it is of another kind.
MUST_USE bool envelope_read(Text *file, const FileKind *kind, const char *path, Diag *diag);

// Whether the path names a regular file, and no link, that starts with the magic.
bool envelope_is_at(const FileKind *kind, const char *path);

// The same, but links are followed.
bool envelope_is_behind(const FileKind *kind, const char *path);

// Always false.
bool envelope_refuse(const FileKind *kind, const char *name, const char *cause, Diag *diag);

#endif
