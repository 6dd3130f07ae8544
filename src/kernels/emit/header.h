// The C header that declares a field's kernels.
#ifndef ASSIGNER_KERNELS_EMIT_HEADER_H
#define ASSIGNER_KERNELS_EMIT_HEADER_H

#include "kernels/emit/target.h"
#include "kernels/generator.h"

void write_header(Text *header, const Target *target, const KernelRequest *request);

#endif
