// The field of Vesta's scalars.
#ifndef ASSIGNER_ALGEBRA_FIELDS_VESTA_SCALAR_FIELD_HPP
#define ASSIGNER_ALGEBRA_FIELDS_VESTA_SCALAR_FIELD_HPP

#include <assigner/zkllvm/crypto3.hpp>

namespace nil::crypto3::algebra::fields {

struct vesta_scalar_field : assigner::zkllvm::field_description<__zkllvm_field_vesta_scalar, 255> {
};

using vesta_fr = vesta_scalar_field;

} // namespace nil::crypto3::algebra::fields

#endif
