// The base of a program's own exception classes. Defining its destructor emits its virtual table.
#include <exception>

std::exception::~exception() noexcept = default;

const char *std::exception::what() const noexcept {
    return "std::exception";
}
