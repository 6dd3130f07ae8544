// The field of Ed25519's scalars.
#ifndef ASSIGNER_ALGEBRA_FIELDS_CURVE25519_SCALAR_FIELD_HPP
#define ASSIGNER_ALGEBRA_FIELDS_CURVE25519_SCALAR_FIELD_HPP

#include <assigner/zkllvm/crypto3.hpp>

namespace nil::crypto3::algebra::fields {

struct curve25519_scalar_field
    : assigner::zkllvm::field_description<__zkllvm_field_curve25519_scalar, 253> {};

using curve25519_fr = curve25519_scalar_field;

} // namespace nil::crypto3::algebra::fields

#endif
