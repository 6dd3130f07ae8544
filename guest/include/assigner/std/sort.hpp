// std::sort and its relatives as a sorting network. <algorithm> includes this.
#ifndef ASSIGNER_STD_SORT_HPP
#define ASSIGNER_STD_SORT_HPP

#include <assigner/network.h>

namespace assigner {

template <typename Iterator> assigner_network network_for(Iterator first, size_t count) {
    if constexpr (std::contiguous_iterator<Iterator>) {
        size_t room = __assigner_extent(std::to_address(first)) / sizeof *first;
        return assigner_network_start(count, room + 1);
    }
    return assigner_network_start(count, SIZE_MAX);
}

template <typename Iterator, typename Less>
constexpr void sort(Iterator first, Iterator last, Less less) {
    if (std::is_constant_evaluated()) {
        std::make_heap(first, last, less);
        std::sort_heap(first, last, less);
        return;
    }
    size_t count = last - first;
    for (auto pair = assigner::network_for(first, count); assigner_network_next(&pair);) {
        if (pair.high < count && less(first[pair.high], first[pair.low])) {
            std::iter_swap(first + pair.low, first + pair.high);
        }
    }
}

// The elements' first places travel with them, and break ties.
template <typename Iterator, typename Less>
void stable_sort(Iterator first, Iterator last, Less less) {
    size_t count = last - first;
    assigner_network pair = assigner::network_for(first, count);
    auto *ranks = new uint32_t[pair.places];
    for (uint32_t i = 0; i < pair.places; i++) {
        ranks[i] = i;
    }
    while (assigner_network_next(&pair)) {
        if (pair.high >= count) {
            continue;
        }
        Iterator low = first + pair.low;
        Iterator high = first + pair.high;
        if (less(*high, *low) || (!less(*low, *high) && ranks[pair.high] < ranks[pair.low])) {
            std::iter_swap(low, high);
            std::swap(ranks[pair.low], ranks[pair.high]);
        }
    }
    delete[] ranks;
}

} // namespace assigner

namespace std {

template <assigner::indexable It, typename Less> constexpr void sort(It first, It last, Less less) {
    assigner::sort(first, last, less);
}

template <assigner::indexable It> constexpr void sort(It first, It last) {
    assigner::sort(first, last, std::less<>());
}

template <assigner::indexable It, typename Less> void stable_sort(It first, It last, Less less) {
    assigner::stable_sort(first, last, less);
}

template <assigner::indexable It> void stable_sort(It first, It last) {
    assigner::stable_sort(first, last, std::less<>());
}

template <assigner::indexable It, typename Less>
constexpr void partial_sort(It first, It, It last, Less less) {
    assigner::sort(first, last, less);
}

template <assigner::indexable It> constexpr void partial_sort(It first, It, It last) {
    assigner::sort(first, last, std::less<>());
}

template <assigner::indexable It, typename Less>
constexpr void nth_element(It first, It, It last, Less less) {
    assigner::sort(first, last, less);
}

template <assigner::indexable It> constexpr void nth_element(It first, It, It last) {
    assigner::sort(first, last, std::less<>());
}

} // namespace std

#endif
