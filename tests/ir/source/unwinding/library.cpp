// The standard library's exceptions, with their messages.
// RUN: private [0] => 1 0
// RUN: private [1] => 2 92770
// RUN: private [2] => 5 18876
// RUN: private [3] => 5 54295
// RUN: private [4] => 5 16021
// RUN: private [5] => 5 3634
// RUN: private [6] => 5 9036
// RUN: private [7] => 3 109501
// RUN: private [8] => 4 10374
// RUN: private [9] => 3 1054
#include <array>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <variant>
#include <vector>

struct Results {
    long handler;
    long message;
};

struct ParseError : std::runtime_error {
    ParseError() : runtime_error(std::string("no ") + "digit") {
    }
};

static volatile size_t huge = size_t{1} << 60;

static long attempt(int x) {
    switch (x) {
    case 1:
        return std::array<int, 3>{}.at(1234);
    case 2:
        return std::optional<int>().value();
    case 3:
        return std::get<int>(std::variant<char, int>());
    case 4:
        return std::function<int()>()();
    case 5:
        throw ParseError();
    case 6:
        return *dynamic_cast<const std::logic_error &>(
                    static_cast<const std::exception &>(std::range_error("other")))
                    .what();
    case 7:
        return static_cast<long>(std::vector<long>(huge * 4).size());
    case 8:
        return operator new(huge) != nullptr;
    case 9:
        throw std::invalid_argument("nine");
    }
    return 1;
}

static long digest(const std::exception &error) {
    const char *text = error.what();
    long sum = 0;
    for (int i = 0; i < 60 && text[i]; i++) {
        sum += (i + 1) * text[i];
    }
    return sum;
}

[[circuit]] Results run([[private_input]] int x) {
    try {
        return {attempt(x), 0};
    } catch (const std::out_of_range &error) {
        return {2, digest(error)};
    } catch (std::logic_error copy) {
        return {3, digest(copy)};
    } catch (const std::bad_alloc &error) {
        return {4, digest(error)};
    } catch (const std::exception &error) {
        return {5, digest(error)};
    }
}
