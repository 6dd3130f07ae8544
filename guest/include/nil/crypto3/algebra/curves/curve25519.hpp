// In zkLLVM this name too means Ed25519's Edwards curve.
#ifndef ASSIGNER_ALGEBRA_CURVES_CURVE25519_HPP
#define ASSIGNER_ALGEBRA_CURVES_CURVE25519_HPP

#include <nil/crypto3/algebra/curves/ed25519.hpp>

namespace nil::crypto3::algebra::curves {

using curve25519 = ed25519;

} // namespace nil::crypto3::algebra::curves

#endif
