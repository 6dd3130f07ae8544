// Maps whose keys are constants, with private values and private look-ups.
// RUN: private [14, 3] => 1216275179415330438 -1995741602039575565 39507 6 16 14 1
// RUN: private [-1, 50] => -3549476507433288605 -1995741602039575565 658450 -1 1 -1 0
#include <array>
#include <map>
#include <string>
#include <unordered_map>

using Results = std::array<long, 7>;

[[circuit]] Results look_up([[private_input]] int key, [[private_input]] int factor) {
    std::map<int, int> ordered;
    std::unordered_map<int, int> hashed;
    for (int i = 0; i < 40; i++) {
        ordered[i * 7 % 40] = hashed[i] = i * factor;
    }
    for (int i = 0; i < 40; i += 3) {
        ordered.erase(i);
        hashed.erase(i);
    }
    long forwards = 0, backwards = 0, unordered = 0;
    for (auto [at, value] : ordered) {
        forwards = forwards * 31 + at + value;
    }
    for (auto entry = ordered.rbegin(); entry != ordered.rend(); ++entry) {
        backwards = backwards * 31 + entry->first;
    }
    for (auto [at, value] : hashed) {
        unordered += at * value;
    }
    std::unordered_map<std::string, int> named = {{"one", factor}, {"two", key}};
    auto found = ordered.find(key);
    return {forwards,
            backwards,
            unordered,
            found == ordered.end() ? -1 : found->second,
            ordered.upper_bound(key)->first,
            named.at("two"),
            static_cast<long>(hashed.count(key))};
}
