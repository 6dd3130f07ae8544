// In zkLLVM uint64_t is unsigned long long, and here it is unsigned long. So that sources for
// either compile, std::min, max and clamp also take a mixture of the two, or of their signed forms.
#pragma once
#pragma GCC system_header

#include_next <bits/stl_algobase.h>

#if defined __ASSIGNER__ && __cplusplus >= 201103L
namespace assigner {

// It has a type only where the system's templates deduce none.
template <typename A, typename B, typename C = A> struct twins {};

#define ASSIGNER_TWINS(A, B)                                                                       \
    template <> struct twins<A, B, A> {                                                            \
        using type = A;                                                                            \
    };                                                                                             \
    template <> struct twins<A, B, B> : twins<A, B, A> {};                                         \
    template <> struct twins<A, A, B> : twins<A, B, A> {};

ASSIGNER_TWINS(long, long long)
ASSIGNER_TWINS(long long, long)
ASSIGNER_TWINS(unsigned long, unsigned long long)
ASSIGNER_TWINS(unsigned long long, unsigned long)
#undef ASSIGNER_TWINS

} // namespace assigner

// The first parameter keeps these from calls that name a type, as std::min<long> does.
namespace std {

template <int = 0, typename A, typename B>
constexpr typename assigner::twins<A, B>::type min(const A &a, const B &b) {
    return std::min<A>(a, b);
}

template <int = 0, typename A, typename B>
constexpr typename assigner::twins<A, B>::type max(const A &a, const B &b) {
    return std::max<A>(a, b);
}

#if __cplusplus >= 201703L
template <int = 0, typename A, typename B, typename C>
constexpr typename assigner::twins<A, B, C>::type clamp(const A &a, const B &low, const C &high) {
    return std::min<A>(std::max<A>(a, low), high);
}
#endif

} // namespace std
#endif
