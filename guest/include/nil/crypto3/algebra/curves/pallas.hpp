// The curve Pallas.
#ifndef ASSIGNER_ALGEBRA_CURVES_PALLAS_HPP
#define ASSIGNER_ALGEBRA_CURVES_PALLAS_HPP

#include <nil/crypto3/algebra/fields/pallas/base_field.hpp>
#include <nil/crypto3/algebra/fields/pallas/scalar_field.hpp>

namespace nil::crypto3::algebra::curves {

struct pallas
    : assigner::zkllvm::curve_description<pallas, fields::pallas_base_field,
                                          fields::pallas_scalar_field, __zkllvm_curve_pallas> {};

} // namespace nil::crypto3::algebra::curves

#endif
