// Binary searches in which a known length stays known. <algorithm> includes this.
#ifndef ASSIGNER_STD_SEARCH_HPP
#define ASSIGNER_STD_SEARCH_HPP

#include <assigner/known.h>

namespace assigner {

// The first element that does not come before the place sought.
template <typename Iterator, typename ComesBefore>
constexpr Iterator bisect(Iterator first, Iterator last, ComesBefore comes_before) {
    size_t count = last - first;
    size_t at = 0;
    if (!count) {
        return first;
    }
    size_t room = SIZE_MAX;
    if constexpr (std::contiguous_iterator<Iterator>) {
        if (!std::is_constant_evaluated() && !__assigner_is_pooled()) {
            room = __assigner_extent(std::to_address(first));
        }
    }
    for (; room && count > 1; room /= 2) {
        size_t half = count / 2;
        at += comes_before(first + (at + half)) ? half : 0;
        count -= half;
    }
    return first + (at + (comes_before(first + at) ? 1 : 0));
}

} // namespace assigner

namespace std {

template <assigner::indexable It, typename T, typename Less>
constexpr It lower_bound(It first, It last, const T &value, Less less) {
    return assigner::bisect(first, last, [&](It at) { return bool(less(*at, value)); });
}

template <assigner::indexable It, typename T, typename Less>
constexpr It upper_bound(It first, It last, const T &value, Less less) {
    return assigner::bisect(first, last, [&](It at) { return !less(value, *at); });
}

template <assigner::indexable It, typename T, typename Less>
constexpr pair<It, It> equal_range(It first, It last, const T &value, Less less) {
    return {std::lower_bound(first, last, value, less), std::upper_bound(first, last, value, less)};
}

template <assigner::indexable It, typename T, typename Less>
constexpr bool binary_search(It first, It last, const T &value, Less less) {
    It found = std::lower_bound(first, last, value, less);
    return found != last && !less(value, *found);
}

template <assigner::indexable It, typename T>
constexpr It lower_bound(It first, It last, const T &value) {
    return std::lower_bound(first, last, value, std::less<>());
}

template <assigner::indexable It, typename T>
constexpr It upper_bound(It first, It last, const T &value) {
    return std::upper_bound(first, last, value, std::less<>());
}

template <assigner::indexable It, typename T>
constexpr pair<It, It> equal_range(It first, It last, const T &value) {
    return std::equal_range(first, last, value, std::less<>());
}

template <assigner::indexable It, typename T>
constexpr bool binary_search(It first, It last, const T &value) {
    return std::binary_search(first, last, value, std::less<>());
}

} // namespace std

#endif
