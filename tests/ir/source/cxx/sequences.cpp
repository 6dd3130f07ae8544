// Sequences and algorithms on private values, with no bound given.
// RUN: private [[9, -3, 7, 7, 0, 12, -8, 5, 1, 100, 2, 4, 4, 31, -9, 6, 8, 3], 7] \
//   => 8019020294793889749 9 1 3554181312 6337500683479365671 11 2 100 2 1301 4 5155382
// RUN: private [[18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1], 16] \
//   => -347301653194522259 2375 2 699174579443 -4967983634648944917 15 2 18 1 1140 17 5311010
#include <algorithm>
#include <array>
#include <list>
#include <numeric>
#include <vector>

using Results = std::array<long, 12>;

template <typename Range> static long digest(const Range &range) {
    return std::accumulate(range.begin(), range.end(), 0L,
                           [](long total, int item) { return total * 131 + item; });
}

static long spliced(int first, int second) {
    std::list<int> list = {1, first, 3};
    std::list<int> other = {second, 5};
    list.splice(std::next(list.begin()), other, other.begin());
    list.reverse();
    list.swap(other);
    other.pop_front();
    return digest(list) * 1000003 + digest(other);
}

[[circuit]] Results arrange([[private_input]] std::array<int, 18> items,
                            [[private_input]] int key) {
    std::vector<int> sorted(items.begin(), items.end());
    std::sort(sorted.begin(), sorted.end());
    std::vector<int> large;
    for (int i = 0; i < 3; i++) {
        if (items[i] > key) {
            large.push_back(items[i]);
        }
    }
    std::array<int, 6> by_parity;
    std::copy_n(items.begin(), 6, by_parity.begin());
    std::ranges::stable_sort(by_parity, {}, [](int item) { return item & 1; });
    std::array<int, 18> sums;
    std::partial_sum(items.begin(), items.end(), sums.begin());
    std::reverse(sums.begin(), sums.end());
    return {digest(sorted),
            digest(large),
            static_cast<long>(large.size()),
            digest(by_parity),
            digest(sums),
            std::lower_bound(sorted.begin(), sorted.end(), key) - sorted.begin(),
            std::find(items.begin(), items.end(), key) - items.begin(),
            *std::max_element(items.begin(), items.end()),
            std::count(items.begin(), items.end(), key),
            std::inner_product(items.begin(), items.end(), sorted.begin(), 0L),
            sorted.at(key),
            spliced(items[0], key)};
}
