// Turns a lowered trace into constraints, and into the steps that satisfy them.
#ifndef ASSIGNER_CIRCUIT_GADGETS_GADGETS_H
#define ASSIGNER_CIRCUIT_GADGETS_GADGETS_H

#include "circuit/builder.h"
#include "trace/trace.h"

MUST_USE bool gadgets_build(Builder *builder, const Trace *trace);

#endif
