// Proves that a sealed bid is over the reserve price and covered by the bidder's funds. Only the
// reserve and the deposit, a tenth of the bid in whole hundreds, become known.
#include <assert.h>
#include <stdint.h>

[[circuit]] uint32_t deposit(uint32_t reserve, [[private_input]] uint32_t bid,
                             [[private_input]] uint32_t funds) {
    assert(bid > reserve);
    assert(bid <= funds);
    return bid / 1000 * 100;
}
