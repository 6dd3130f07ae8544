// The curve Ed25519.
#ifndef ASSIGNER_ALGEBRA_CURVES_ED25519_HPP
#define ASSIGNER_ALGEBRA_CURVES_ED25519_HPP

#include <nil/crypto3/algebra/fields/curve25519/base_field.hpp>
#include <nil/crypto3/algebra/fields/curve25519/scalar_field.hpp>

namespace nil::crypto3::algebra::curves {

struct ed25519 : assigner::zkllvm::curve_description<ed25519, fields::curve25519_base_field,
                                                     fields::curve25519_scalar_field,
                                                     __zkllvm_curve_curve25519> {};

} // namespace nil::crypto3::algebra::curves

#endif
