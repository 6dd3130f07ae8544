#include <nil/crypto3/algebra/curves/pallas.hpp>
#include <optional>
#include <set>
#include <stdexcept>
#include <unordered_set>

using Element = nil::crypto3::algebra::curves::pallas::base_field_type::value_type;

struct Answer {
    std::optional<int> half;
    Element square;
    int order;
};

static const std::unordered_set<int> KEYS{5, 70, 18, 31, 44, 2};

static int halve(int number) {
    if (number % 2) {
        throw std::invalid_argument("odd");
    }
    return number / 2;
}

// Zero, if each form of `new` gives zeros.
template <size_t ALIGNMENT> static int recycled() {
    struct alignas(ALIGNMENT) Block {
        volatile int words[16];
    };
    int sum = 0;
    for (int i = 0; i < 8; i++) {
        Block *one = i % 2 ? new Block : new (std::nothrow) Block;
        Block *many = i % 2 ? new Block[1] : new (std::nothrow) Block[1];
        sum += one->words[9] + many->words[9]; // NOLINT: unset on purpose
        one->words[9] = many->words[9] = 1;
        delete one;
        delete[] many;
    }
    return sum;
}

[[circuit]] Answer answer(Element x, [[private_input]] int number) {
    Answer answer{{}, x * x, *std::set<int>{4, 1}.begin() + recycled<8>() + recycled<32>()};
    for (int key : KEYS) {
        answer.order = answer.order * 7 + key;
    }
    try {
        answer.half = halve(number);
    } catch (const std::invalid_argument &) {
        if (number < 0) {
            throw;
        }
    }
    return answer;
}
