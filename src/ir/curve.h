// The equations of the curves that a point may lie on.
#ifndef ASSIGNER_IR_CURVE_H
#define ASSIGNER_IR_CURVE_H

#include "ir/ir.h"

// y^2 = x^3 + constant, or for an Edwards curve y^2 = x^2 + 1 + constant x^2 y^2. The identity is
// (0, 1), which solves only the second.
typedef struct {
    const char *name; // in an input's key
    bool is_edwards;
    const char *constant; // in 0x hex
} CurveEquation;

static inline CurveEquation curve_equation(IrCurve curve) {
    static const CurveEquation EQUATIONS[] = {
        [IR_CURVE_PALLAS] = {"pallas", false, "0x5"},
        [IR_CURVE_VESTA] = {"vesta", false, "0x5"},
        // RFC 8032, section 5.1.
        [IR_CURVE_ED25519] = {"ed25519", true,
                              "0x52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3"},
        [IR_CURVE_BLS12381] = {"bls12381", false, "0x4"}};
    return EQUATIONS[curve];
}

#endif
