// The field of Pallas's coordinates.
#ifndef ASSIGNER_ALGEBRA_FIELDS_PALLAS_BASE_FIELD_HPP
#define ASSIGNER_ALGEBRA_FIELDS_PALLAS_BASE_FIELD_HPP

#include <assigner/zkllvm/crypto3.hpp>

namespace nil::crypto3::algebra::fields {

struct pallas_base_field : assigner::zkllvm::field_description<__zkllvm_field_pallas_base, 255> {};

using pallas_fq = pallas_base_field;

} // namespace nil::crypto3::algebra::fields

#endif
