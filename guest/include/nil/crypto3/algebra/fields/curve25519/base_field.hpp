// The field of Ed25519's coordinates.
#ifndef ASSIGNER_ALGEBRA_FIELDS_CURVE25519_BASE_FIELD_HPP
#define ASSIGNER_ALGEBRA_FIELDS_CURVE25519_BASE_FIELD_HPP

#include <assigner/zkllvm/crypto3.hpp>

namespace nil::crypto3::algebra::fields {

struct curve25519_base_field
    : assigner::zkllvm::field_description<__zkllvm_field_curve25519_base, 255> {};

using curve25519_fq = curve25519_base_field;
using ed25519 = curve25519_base_field;

} // namespace nil::crypto3::algebra::fields

#endif
