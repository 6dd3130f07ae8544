// SHA-256 of two blocks. A block is 32 bytes, as two big-endian numbers below 2^128.
#ifndef ASSIGNER_HASH_SHA2_HPP
#define ASSIGNER_HASH_SHA2_HPP

#include <nil/crypto3/algebra/curves/pallas.hpp>

namespace nil::crypto3::hashes {

template <std::size_t Version> struct sha2 {
    using block_type = __zkllvm_pallas2;

    struct process {
        static_assert(Version == 256, "blocks are hashed by SHA-256 only; see assigner/sha2.h");

        ASSIGNER_INLINE block_type operator()(const block_type &a, const block_type &b) const {
            return __builtin_assigner_sha2_256_pallas_base(a, b);
        }
    };
};

} // namespace nil::crypto3::hashes

#endif
