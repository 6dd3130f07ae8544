// Literals for field elements.
#ifndef ASSIGNER_MULTIPRECISION_CPP_INT_MODULAR_LITERALS_HPP
#define ASSIGNER_MULTIPRECISION_CPP_INT_MODULAR_LITERALS_HPP

#include <assigner/zkllvm/literals.hpp>

#endif
