// BLS12-381's pairing.
#ifndef ASSIGNER_ALGEBRA_PAIRING_BLS12_HPP
#define ASSIGNER_ALGEBRA_PAIRING_BLS12_HPP

#include <nil/crypto3/algebra/algorithms/pair.hpp>

#endif
