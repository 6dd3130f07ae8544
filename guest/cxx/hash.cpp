// The hash of bytes, and the growth of std::unordered_map and std::unordered_set.
#include <unordered_map>

#include "../libc/scan.h"

namespace std {

// Sums and products are nearly free in a circuit; the shifts and xors of the usual hashes are not.
size_t _Hash_bytes(const void *block, size_t size, size_t seed) {
    const auto *bytes = static_cast<const unsigned char *>(block);
    size_t hash = seed;
    EACH_OFFSET_BELOW(i, bytes, size) {
        hash = hash * 1000003 + bytes[i];
    }
    return hash;
}

namespace __detail {

// Elements for each 256 buckets: after this, a private count never meets a float.
static size_t load_of(float factor) {
    return factor < 65536 ? static_cast<size_t>(factor * 256) + (factor * 256 < 1) : 1 << 24;
}

// The sizes are odd, and come from one ladder, so a private count has only a few to choose from.
size_t _Prime_rehash_policy::_M_next_bkt(size_t least) const {
    size_t buckets = 13;
    while (buckets < __assigner_bound(least) && buckets < size_t{1} << 32 &&
           opaque(buckets) < least) {
        buckets = 2 * buckets + 3;
    }
    _M_next_resize = buckets * load_of(_M_max_load_factor) / 256;
    return buckets;
}

pair<bool, size_t> _Prime_rehash_policy::_M_need_rehash(size_t buckets, size_t elements,
                                                        size_t added) const {
    if (elements + added <= _M_next_resize) {
        return {false, 0};
    }
    size_t load = load_of(_M_max_load_factor);
    size_t wanted = _M_next_bkt(((elements + added) * 256 + load - 1) / load);
    return {wanted > buckets, wanted};
}

} // namespace __detail
} // namespace std
