// Strings, smart pointers and the other wrappers, holding private values.
// RUN: private [{"string": "zero-knowledge"}, 4] => 21 101 5 0 4 4008 180 5 2 4
// RUN: private [{"string": "short\u0000........"}, -3] => 12 116 -1 1 -1 100 3 0 1 -3
// RUN: private [{"string": "short\u0000........"}, 9] => exit 1 "std::out_of_range"
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>

using Results = std::array<long, 10>;

[[circuit]] Results wrap([[private_input]] const char *text, [[private_input]] int number) {
    std::string name = text;
    std::string greeting = "hello, " + name;
    std::optional<int> positive = number > 0 ? std::optional(number) : std::nullopt;
    std::variant<char, long> either = 'c';
    std::function<long(int)> scale = [](int value) { return -value; };
    std::unique_ptr<int> owned;
    auto shared = std::make_shared<int>(number);
    std::shared_ptr<int> sharer;
    if (positive) {
        either = 1000L * number;
        scale = [&name](int value) { return value * name.at(value); };
        owned = std::make_unique<int>(number + 1);
        sharer = shared;
    }
    return {static_cast<long>(greeting.size()),
            greeting.back(),
            static_cast<long>(name.find('k')),
            name == "short",
            positive.value_or(-1),
            std::visit([](auto value) -> long { return value + sizeof value; }, either),
            scale(number),
            owned ? *owned : 0,
            shared.use_count(),
            *shared};
}
