// Proves the price in a second-price auction, without showing the bids. It fails if none of them
// meets the reserve.
#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>

[[circuit]] uint32_t price(uint32_t reserve, [[private_input]] std::array<uint32_t, 4> bids) {
    std::sort(bids.begin(), bids.end());
    assert(bids[3] >= reserve);
    return std::max(bids[2], reserve);
}
