// Rows of products with ADCX and ADOX, which LLVM never selects. They are inline assembly, a row
// at a time, so LLVM still allocates the registers.
#ifndef ASSIGNER_KERNELS_EMIT_ADX_H
#define ASSIGNER_KERNELS_EMIT_ADX_H

#include "kernels/emit/emitter.h"

// The sum, the factor, a product and the row's address must all be in registers at once.
enum { ADX_MAX_SUM_WORDS = 10 };

// Adds factor times the `count` words at `address` to a longer sum, which the result must fit.
void adx_add_row(Emitter *e, Value *sum, unsigned length, Value address, unsigned count,
                 Value factor);

#endif
