// The field of Vesta's coordinates.
#ifndef ASSIGNER_ALGEBRA_FIELDS_VESTA_BASE_FIELD_HPP
#define ASSIGNER_ALGEBRA_FIELDS_VESTA_BASE_FIELD_HPP

#include <assigner/zkllvm/crypto3.hpp>

namespace nil::crypto3::algebra::fields {

struct vesta_base_field : assigner::zkllvm::field_description<__zkllvm_field_vesta_base, 255> {};

using vesta_fq = vesta_base_field;

} // namespace nil::crypto3::algebra::fields

#endif
