// std::sort and its relatives as a sorting network, or as Shell's sort. <algorithm> includes this.
#ifndef ASSIGNER_STD_SORT_HPP
#define ASSIGNER_STD_SORT_HPP

#include <assigner/network.h>

namespace assigner {

template <typename Iterator> assigner_network network_for(Iterator first, size_t count) {
    if constexpr (std::contiguous_iterator<Iterator>) {
        if (!__assigner_is_pooled()) {
            size_t room = __assigner_extent(std::to_address(first)) / sizeof *first;
            return assigner_network_start(count, room + 1);
        }
    }
    return assigner_network_start(count, SIZE_MAX);
}

// `order` puts two places in order, and says whether it swapped them.
template <typename Iterator, typename Order>
void order_pairs(Iterator first, size_t count, Order order) {
    if (assigner_shell_is_better(count)) {
        for (assigner_shell pair = assigner_shell_start(count); pair.high < count;) {
            assigner_shell_next(&pair, count, order(pair.high - pair.gap, pair.high));
        }
        return;
    }
    for (auto pair = assigner::network_for(first, count); assigner_network_next(&pair);) {
        if (pair.high < count) {
            order(pair.low, pair.high);
        }
    }
}

template <typename Iterator, typename Less>
constexpr void sort(Iterator first, Iterator last, Less less) {
    if (std::is_constant_evaluated()) {
        std::make_heap(first, last, less);
        std::sort_heap(first, last, less);
        return;
    }
    assigner::order_pairs(first, last - first, [&](size_t low, size_t high) {
        if (!less(first[high], first[low])) {
            return false;
        }
        std::iter_swap(first + low, first + high);
        return true;
    });
}

// The elements' first places travel with them, and break ties.
template <typename Iterator, typename Less>
void stable_sort(Iterator first, Iterator last, Less less) {
    size_t count = last - first;
    size_t places = __assigner_is_pooled() ? count : assigner::network_for(first, count).places;
    auto *ranks = new uint32_t[places];
    for (uint32_t i = 0; i < places; i++) {
        ranks[i] = i;
    }
    assigner::order_pairs(first, count, [&](size_t low, size_t high) {
        if (less(first[high], first[low]) ||
            (!less(first[low], first[high]) && ranks[high] < ranks[low])) {
            std::iter_swap(first + low, first + high);
            std::swap(ranks[low], ranks[high]);
            return true;
        }
        return false;
    });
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
