// Turns a lowered trace into constraints, and into the steps that satisfy them.
#ifndef ASSIGNER_GADGETS_GADGETS_H
#define ASSIGNER_GADGETS_GADGETS_H

#include "gadgets/builder.h"
#include "trace/trace.h"

MUST_USE bool gadgets_build(Builder *builder, const Trace *trace);

#endif
