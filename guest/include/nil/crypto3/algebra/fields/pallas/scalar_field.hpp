// The field of Pallas's scalars.
#ifndef ASSIGNER_ALGEBRA_FIELDS_PALLAS_SCALAR_FIELD_HPP
#define ASSIGNER_ALGEBRA_FIELDS_PALLAS_SCALAR_FIELD_HPP

#include <assigner/zkllvm/crypto3.hpp>

namespace nil::crypto3::algebra::fields {

struct pallas_scalar_field
    : assigner::zkllvm::field_description<__zkllvm_field_pallas_scalar, 255> {};

using pallas_fr = pallas_scalar_field;

} // namespace nil::crypto3::algebra::fields

#endif
