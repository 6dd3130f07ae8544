// What zkLLVM's compiler adds to C and C++, besides the marks. A prelude declares its types and
// builtins, and two forms are rewritten to use the prelude. Lines stay where they were, and columns
// do wherever there are blanks to take up the difference.
#ifndef ASSIGNER_FRONT_SOURCE_EXTENSIONS_H
#define ASSIGNER_FRONT_SOURCE_EXTENSIONS_H

#include "support/text.h"

#define EXTENSIONS_PRELUDE "assigner/zkllvm/prelude.h"

// Whether the file names one of the types or builtins, a header of crypto3, or the pragma.
bool extensions_are_used(const Text *source);

// These tell whether they changed the text. A lack of memory shows in its `failed`.

// `#pragma zk_multi_prover N` becomes a call.
bool extensions_replace_pragmas(Text *source);

// In C++, a typedef or alias with `ext_vector_type` comes to name a template, which takes fields
// and gives the same vector as before for any other type.
bool extensions_replace_vectors(Text *source);

#endif
