// No handler looks at its exception, so none is built. A call outside the `try` still fails.
// RUN: private [[1, 2, 0], 0] => 70
// RUN: private [[1, 3, -1], 2] => 1050
// RUN: private [[7, 5, 1], 1] => 51040
// RUN: private [[1, 2, 0], 3] => exit 1 "std::out_of_range"
// RUN: private [[1, 2, 0], -1] => exit 1 at "throw std::domain_error" "throws"
#include <array>
#include <stdexcept>

static const std::array<long, 3> table = {10, 20, 30};

static long look_up(int index) {
    if (index < 0) {
        throw std::domain_error("negative");
    }
    if (index == 7) {
        throw index;
    }
    return table.at(static_cast<size_t>(index));
}

[[circuit]] long run([[private_input]] const int *indices, [[private_input]] int last) {
    long sum = 0;
    for (int i = 0; i < 3; i++) {
        try {
            sum += look_up(indices[i]);
        } catch (const std::out_of_range &) {
            sum += 1000;
        } catch (const std::exception &) {
            break;
        } catch (...) {
            sum += 50000;
        }
    }
    return sum + look_up(last);
}
