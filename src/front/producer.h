// What an IR file says of the compiler that wrote it, found without parsing it.
#ifndef ASSIGNER_FRONT_PRODUCER_H
#define ASSIGNER_FRONT_PRODUCER_H

#include "front/load.h"

enum { READER_LLVM_VERSION = 22 };

bool is_bitcode(const IrSource *source);

// The major version of the LLVM that wrote it, or 0 if that does not show.
unsigned bitcode_version(const IrSource *source);

// For an error in reading the source: adds a note if it comes from a later LLVM than ours.
void note_newer_producer(Diag *diag, const IrSource *source);

#endif
