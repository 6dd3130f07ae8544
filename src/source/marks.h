// Stock clang ignores [[circuit]] and [[private_input]]. It is shown a copy of the source in which
// each is a macro for an annotation, with a name of the same length so that no column moves.
#ifndef ASSIGNER_SOURCE_MARKS_H
#define ASSIGNER_SOURCE_MARKS_H

#include "support/text.h"

#define CIRCUIT_MACRO "__Circt"
#define PRIVATE_MACRO "__PrivateInpt"

// `used` keeps a static or inline circuit, and its signature, through optimisation.
#define CIRCUIT_DEFINITION "-D" CIRCUIT_MACRO "=clang::annotate(\"circuit\"),gnu::used"
#define PRIVATE_DEFINITION "-D" PRIVATE_MACRO "=clang::annotate(\"private_input\")"

// Replaces the marks by the macros, in place. Tells whether there were any.
bool marks_replace(Text *source);

// Puts the marks back wherever the macros appear, as in lines that clang quotes.
void marks_restore(Text *messages);

#endif
