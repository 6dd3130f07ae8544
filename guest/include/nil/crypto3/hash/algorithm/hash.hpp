// The hash of two blocks, as in a Merkle tree.
#ifndef ASSIGNER_HASH_ALGORITHM_HASH_HPP
#define ASSIGNER_HASH_ALGORITHM_HASH_HPP

#include <assigner/zkllvm/crypto3.hpp>

namespace nil::crypto3 {

template <typename Hash>
ASSIGNER_INLINE typename Hash::block_type hash(const typename Hash::block_type &a,
                                               const typename Hash::block_type &b) {
    return typename Hash::process()(a, b);
}

} // namespace nil::crypto3

#endif
