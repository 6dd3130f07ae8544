"""Integer and field types that zkLLVM's sources count on."""
from running import LEVELS, FolderTest, printed_numbers

GOLDILOCKS = 2**64 - 2**32 + 1

FIELD = """#include <nil/crypto3/algebra/fields/goldilocks64/base_field.hpp>
using F = nil::crypto3::algebra::fields::goldilocks64::value_type;
static_assert(F(~0ULL) == F(0xfffffffeU) && F(-1L) + 1 == 0 && F(3) / 3 == 1);
[[circuit]] std::array<F, 7> f(F a, [[private_input]] F b, uint64_t c, int64_t d, int e) {
    return {a * b + 0xffffffff00000003_cppui_modular64, a - b, a / b, c, d, e, __int128(d) << 60};
}
"""

MIXED = """#include <algorithm>
#include <array>
#include <cstdint>
static_assert(std::is_same_v<decltype(std::min(1UL, 2UL)), const unsigned long &>);
static_assert(std::is_same_v<decltype(std::min<uint64_t>(1UL, 2ULL)), const uint64_t &>);
template <typename A, typename B> concept mixable = requires(A a, B b) { std::min(a, b); };
static_assert(!mixable<int, long> && !mixable<unsigned long, long long>);
[[circuit]] std::array<int64_t, 5> f([[private_input]] uint64_t a, int64_t b) {
    return {int64_t(std::min(a, 100ULL)), int64_t(std::max(7ULL, a)), std::min(b, -9LL),
            int64_t(std::clamp(a, 10ULL, 20ULL)), int64_t(std::min(a, sizeof a))};
}
"""


class TypesTest(FolderTest):
    def test_goldilocks(self):
        self.write("a.cpp", FIELD)
        a, b, c, d, e = GOLDILOCKS - 5, 2**63 + 9, 2**64 - 1, -2**63, -7
        expected = [value % GOLDILOCKS for value in
                    (a * b + 2, a - b, a * pow(b, -1, GOLDILOCKS), c, d, e, d << 60)]
        for flags in ("-O0",), ("-O2", "--r1cs", "a.r1cs"):
            inputs = self.input_flags([{"field": a}, c, d, e], [{"field": b}])
            done = self.assigner("-b", "a.cpp", "--check", *flags, *inputs)
            self.assertEqual(printed_numbers(done), expected)

    def test_uint64_t_mixes_with_unsigned_long_long(self):
        self.write("a.cpp", MIXED)
        for level, a in zip(LEVELS, (3, 500)):
            done = self.assigner("-b", "a.cpp", level, *self.input_flags([-4], [a]))
            self.assertEqual(printed_numbers(done),
                             [min(a, 100), max(7, a), -9, min(max(a, 10), 20), min(a, 8)])
