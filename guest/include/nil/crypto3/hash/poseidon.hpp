// Poseidon over Pallas's base field: the last element of the permutation of (0, a, b).
#ifndef ASSIGNER_HASH_POSEIDON_HPP
#define ASSIGNER_HASH_POSEIDON_HPP

#include <nil/crypto3/algebra/curves/pallas.hpp>

namespace nil::crypto3::hashes {

struct poseidon {
    using block_type = __zkllvm_pallas;

    struct process {
        ASSIGNER_INLINE block_type operator()(const block_type &a, const block_type &b) const {
            block_type hash;
            assigner_poseidon_pallas_pair(&hash.value, &a.value, &b.value);
            return hash;
        }
    };
};

} // namespace nil::crypto3::hashes

#endif
