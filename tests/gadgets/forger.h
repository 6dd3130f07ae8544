// A dishonest prover. It changes some guesses and recomputes everything that follows from them. A
// forgery succeeds if the check accepts it with a wrong result, or on inputs that must fail.
//
// Each function tries many forgeries on the rig's current inputs, and returns how many succeeded.
#ifndef ASSIGNER_TESTS_FORGER_H
#define ASSIGNER_TESTS_FORGER_H

#include "rig.h"

// Each wire alone; and the wires of one gadget together, so that some of its constraints hold.
size_t forge_wires(Rig *rig);

// Every two wires, each one up or down.
size_t forge_pairs(Rig *rig);

// Other quotients, other digits, stale reads and other routes.
size_t forge_advice(Rig *rig);

// Residues that are not the least, or are off by a power of two below 2^bits, `step` bits apart.
size_t forge_residues(Rig *rig, uint32_t bits, uint32_t step);

// One of those: piece `target` of advice gets `excess` on its dividend and `extra` on its quotient.
bool forge_residue(Rig *rig, uint32_t target, Num excess, int extra);

// For those: whether the run that the rig holds is a successful forgery.
bool is_forged(Rig *rig);

#endif
