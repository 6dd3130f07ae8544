// The curve Vesta.
#ifndef ASSIGNER_ALGEBRA_CURVES_VESTA_HPP
#define ASSIGNER_ALGEBRA_CURVES_VESTA_HPP

#include <nil/crypto3/algebra/fields/vesta/base_field.hpp>
#include <nil/crypto3/algebra/fields/vesta/scalar_field.hpp>

namespace nil::crypto3::algebra::curves {

struct vesta
    : assigner::zkllvm::curve_description<vesta, fields::vesta_base_field,
                                          fields::vesta_scalar_field, __zkllvm_curve_vesta> {};

} // namespace nil::crypto3::algebra::curves

#endif
