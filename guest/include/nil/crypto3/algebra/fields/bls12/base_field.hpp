// The field of BLS12-381's coordinates.
#ifndef ASSIGNER_ALGEBRA_FIELDS_BLS12_BASE_FIELD_HPP
#define ASSIGNER_ALGEBRA_FIELDS_BLS12_BASE_FIELD_HPP

#include <assigner/zkllvm/crypto3.hpp>

namespace nil::crypto3::algebra::fields {

template <std::size_t Version>
struct bls12_base_field : assigner::zkllvm::field_description<__zkllvm_field_bls12381_base, 381> {
    static_assert(Version == 381, "only BLS12-381 is available");
};

template <std::size_t Version> using bls12_fq = bls12_base_field<Version>;
template <std::size_t Version> using bls12 = bls12_base_field<Version>;

} // namespace nil::crypto3::algebra::fields

#endif
