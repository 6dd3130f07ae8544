// The Goldilocks field: integers modulo 2^64 - 2^32 + 1.
#ifndef ASSIGNER_ALGEBRA_FIELDS_GOLDILOCKS64_BASE_FIELD_HPP
#define ASSIGNER_ALGEBRA_FIELDS_GOLDILOCKS64_BASE_FIELD_HPP

#include <assigner/zkllvm/crypto3.hpp>

namespace nil::crypto3::algebra::fields {

struct goldilocks64_base_field
    : assigner::zkllvm::field_description<__zkllvm_field_goldilocks64_base, 64> {};

using goldilocks64_fq = goldilocks64_base_field;
using goldilocks64 = goldilocks64_base_field;

} // namespace nil::crypto3::algebra::fields

#endif
