// Proves the quartiles of private salaries.
#include <algorithm>
#include <array>
#include <cstdint>

[[circuit]] std::array<uint32_t, 3> quartiles([[private_input]] std::array<uint32_t, 31> salaries) {
    std::sort(salaries.begin(), salaries.end());
    return {salaries[7], salaries[15], salaries[23]};
}
