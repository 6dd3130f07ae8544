// Advice on where constraints go. It never changes what a circuit accepts.
#ifndef ASSIGNER_LAYOUT_H
#define ASSIGNER_LAYOUT_H

#include <stdbool.h>

#ifdef __ASSIGNER__

#ifdef __cplusplus
extern "C" {
#endif

// What is computed from here to the next call may become one PLONKish gate of at most this degree,
// in which values that nothing else uses have no cell. 0 ends the gate without starting another.
// A region stays unfused if it is very large, or if its shape is too rare to pay for a selector. A
// degree above 4 makes every gate dearer, so it is granted only where the whole proof gains.
void __assigner_gate(unsigned degree);

// What follows belongs to this prover, as after `#pragma zk_multi_prover`.
void __assigner_prover(unsigned prover);

// Whether the circuit's field has this prime, of `size` bytes.
bool __assigner_is_native(const void *modulus, unsigned long size);

// False for an R1CS, where a range check costs a constraint per bit.
bool __assigner_has_lookups(void);

#ifdef __cplusplus
}
#endif

#else
#define __assigner_gate(degree) ((void)(degree))
#define __assigner_prover(prover) ((void)(prover))
#define __assigner_is_native(modulus, size) ((void)(modulus), (void)(size), false)
#define __assigner_has_lookups() false
#endif

#endif
