// Trees and hash tables whose shape is private.
// FLAGS: --max-iterations 4
// RUN: private [[5, 2, 9, 2]] => 22051091 3 3 0 14
// RUN: private [[1, 14, 27, 30]] => 11141271301 4 4 1 2
#include <array>
#include <map>
#include <set>
#include <unordered_set>

using Results = std::array<long, 5>;

[[circuit]] Results count([[private_input]] std::array<int, 4> keys) {
    std::map<int, int> counts;
    std::unordered_set<int> hashed;
    for (int key : keys) {
        counts[key]++;
        hashed.insert(key);
    }
    long in_order = 0;
    for (auto [key, times] : counts) {
        in_order = in_order * 1000 + key * 10 + times;
    }
    std::set<int> others = {2, 14};
    others.erase(keys[1]);
    return {in_order, static_cast<long>(counts.size()), static_cast<long>(hashed.size()),
            hashed.contains(27), *others.begin()};
}
